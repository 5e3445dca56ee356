"""The extended Kalman filter of a `StateSpace`. Both noise covariances are diagonal."""

import math
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array
from nnctrl.core.compiled import allocating_kernel
from nnctrl.core.vectors import padded
from nnctrl.optim.state_space import StateSpace, advance, apply_jacobian, variable_count


class Estimate(NamedTuple):
    """The filter's state. Its functions update the arrays in place."""

    state: Array
    covariance: Array
    process_variances: Array
    """The diagonal of Q."""
    sensor_variances: Array
    """The diagonal of R."""
    innovations: Array
    """The latest measurements minus their predictions; NaN for a lost one."""


@allocating_kernel
def predict(model: StateSpace, estimate: Estimate, inputs: Array) -> None:
    """Advance one sample, with the applied inputs: x ← f(x, u) and P ← A·P·Aᵀ + Q."""
    state, covariance, size = estimate.state, estimate.covariance, len(estimate.state)
    variables, slopes = np.empty(variable_count(model)), np.empty(variable_count(model))
    for i in range(size):
        variables[i] = state[i]
    for i in range(len(inputs)):
        variables[size + i] = inputs[i]
    advance(model, variables, slopes)

    changes = np.empty((len(variables), padded(size)))
    for _ in range(2):  # P ← (A·P)ᵀ, twice
        for a in range(size + len(inputs)):
            for b in range(changes.shape[1]):
                changes[a, b] = covariance[a, b] if a < size and b < size else 0.0
        apply_jacobian(model, slopes, changes)
        for a in range(size):
            for b in range(size):
                covariance[a, b] = changes[b, a]
    for a in range(size):
        state[a] = variables[a]
        covariance[a, a] += estimate.process_variances[a]


@allocating_kernel
def correct(estimate: Estimate, measurements: Array) -> None:
    """Use the measurements, one at a time. A NaN is a lost one, and is left out."""
    state, covariance, size = estimate.state, estimate.covariance, len(estimate.state)
    gain = np.empty(size)
    cross = np.empty(size)  # P·cᵀ, where the row c picks this output from the state
    for output in range(len(measurements)):
        noise = estimate.sensor_variances[output]
        innovation = measurements[output] - state[output]
        estimate.innovations[output] = innovation
        if math.isnan(innovation):
            continue
        for a in range(size):
            cross[a] = covariance[a, output]
        variance = cross[output] + noise
        for a in range(size):
            gain[a] = cross[a] / variance
            state[a] += gain[a] * innovation

        # Joseph's form, P ← (I − K·c)·P·(I − K·c)ᵀ + K·R·Kᵀ, stays positive under rounding.
        for a in range(size):
            for b in range(size):
                covariance[a, b] -= gain[a] * cross[b]
            remainder = gain[a] * noise - covariance[a, output]
            for b in range(size):
                covariance[a, b] += remainder * gain[b]
        for a in range(size):
            for b in range(a):
                covariance[a, b] = covariance[b, a] = (covariance[a, b] + covariance[b, a]) / 2
