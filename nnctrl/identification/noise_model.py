"""The filter through which training sees the simulation errors: the inverse of a noise model.

A plain sum of squares gives all frequencies the same weight, though the residual is far smaller at
some of them. A fit then misses what the quiet frequencies show, and does badly on new kinds of
input. So each output's errors are filtered, in one of three ways. Let τ be a residual's correlation
time, and g = (τ·MSE)^(−1/2) its gain.

- A fast residual on a long record is noise. The filter whitens an autoregressive model of it.
- A very slow residual, such as an integrator's drift, has few independent samples, but its
  differences Δe have many. The filter is g₀(1 + r₁Δ)(1 + r₂Δ), where gₖ is the gain of Δᵏe, and
  rₖ is about gₖ/gₖ₋₁. So the drift and the fast response both count.
- Any other residual is mostly the model's own error, which whitening would raise. The filter is g₀.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy import fft
from scipy.linalg import solve_toeplitz

from nnctrl.core import Array

LEAST_ERROR = 1e-7
"""Of a scaled output. It keeps the gains finite on data without noise."""
_LEAST_INDEPENDENT_SAMPLES = 50
_LONGEST_LEVEL_TIME = 50.0
"""The most τ for g₀. So a drift counts more on a longer record, where it does more harm."""
_DIFFERENCES = 2
_VERY_SLOW = 10.0  # the ratio of gains from which a difference counts
_LONG = 2000  # samples
_FAST = 10.0  # a correlation time, in samples
_LAGS = 12
_NOISE_FLOOR = 0.1  # of the variance: it limits the weight of the quietest frequencies


def _autocovariances(residuals: Array) -> Array:
    length = residuals.shape[-1]
    size = fft.next_fast_len(2 * length, real=True)
    return np.asarray(
        fft.irfft(np.abs(fft.rfft(residuals, size)) ** 2, size)[..., :length] / length
    )


def correlation_times(residuals: Array, power: int = 1) -> Array:
    """Return 1 + 2Σρᵖ for each row, where the autocorrelation ρ is summed up to its first zero.

    With p = 1, that many samples are worth one in a mean. With p = 2, in a mean square.
    """
    covariances = _autocovariances(residuals)
    correlations = covariances[..., 1:] / np.maximum(covariances[..., :1], np.finfo(float).tiny)
    before_zero = np.logical_and.accumulate(correlations > 0, axis=-1)
    return np.asarray(1 + 2 * np.sum(correlations**power, axis=-1, where=before_zero))


def _gain(residual: Array, longest_time: float = math.inf) -> float:
    longest_time = min(longest_time, max(1.0, len(residual) / _LEAST_INDEPENDENT_SAMPLES))
    time = np.minimum(correlation_times(residual), longest_time)
    return float((time * (np.mean(residual**2) + LEAST_ERROR**2)) ** -0.5)


def _differencing_taps(parts: Sequence[Array], differences: int) -> Array:
    gain = _gain(np.concatenate(parts), _LONGEST_LEVEL_TIME)
    taps = np.array([gain])
    for order in range(1, differences + 1):
        next_gain = _gain(np.concatenate([np.diff(part, order) for part in parts]))
        ratio = next_gain / gain - _VERY_SLOW
        if not ratio > 0:
            break
        taps = np.convolve(taps, [1 + ratio, -ratio])
        gain = next_gain
    return taps


def _autoregressive_taps(residual: Array) -> Array:
    covariances = _autocovariances(residual)[: _LAGS + 1]
    covariances[0] += _NOISE_FLOOR * covariances[0] + LEAST_ERROR**2
    taps = solve_toeplitz(covariances, np.eye(_LAGS + 1)[0], check_finite=False)
    return np.asarray(taps / np.sqrt(taps[0]))


def whitening_filters(residuals: Sequence[Array], only_gains: bool = False) -> list[Array]:
    """Return the taps for each output, given the residuals of each record."""
    filters = []
    for parts in zip(*residuals):
        residual = np.concatenate(parts)
        if only_gains:
            filters.append(_differencing_taps(parts, 0))
        elif len(residual) >= _LONG and correlation_times(residual) <= _FAST:
            filters.append(_autoregressive_taps(residual))
        else:
            filters.append(_differencing_taps(parts, _DIFFERENCES))
    return _balanced(filters, np.hstack(residuals))


def _balanced(filters: Sequence[Array], residuals: Array) -> list[Array]:
    """Give each output the same share of the criterion, so that none is given up for the others."""
    filtered = [np.convolve(row, taps)[: len(row)] for row, taps in zip(residuals, filters)]
    norms = np.maximum(np.linalg.norm(filtered, axis=1), 1.0)
    common = np.exp(np.mean(np.log(norms)))
    return [taps * (common / norm) for taps, norm in zip(filters, norms)]
