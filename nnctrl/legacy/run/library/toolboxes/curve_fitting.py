"""The least squares behind ``fit``, for a curve of one variable."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

import nnctrl
from nnctrl.core import Array
from nnctrl.errors import ArgumentError
from nnctrl.matlab.struct import Struct

__all__ = ["nnctrl_fit_curve"]


def _flat(values: Any) -> Array:
    return np.ravel(values, order="F").astype(float)


def nnctrl_fit_curve(
    x: Any, y: Any, curve: Callable[..., Any], kind: str, count: float, options: Mapping[str, Any]
) -> tuple[Array, Struct]:
    """Return the `count` coefficients of least squares, and the goodness of the fit.

    `curve` takes the coefficients, and then x. `kind` is the name of a library model, if it is one.
    """
    x, y = _flat(x), _flat(y)
    if len(x) != len(y):
        raise ArgumentError("fit: x and y must be vectors of one length")
    given = {name.lower(): value for name, value in options.items() if np.size(value)}
    roots = np.sqrt(_flat(given.get("weights", np.ones_like(x))))

    def errors(values: Any) -> Array:
        return roots * (_flat(curve(*_flat(values), x[:, None])) - y)

    if kind == "poly" and not given.keys() & {"lower", "upper"}:
        powers = roots[:, None] * np.vander(x, int(count))
        scales = np.linalg.norm(powers, axis=0)
        values = np.linalg.lstsq(powers / scales, roots * y, rcond=None)[0] / scales
    else:
        if "startpoint" in given:
            start = _flat(given["startpoint"])
        else:
            start = _first_guess(kind, int(count), x, y)
        limits = given.get("lower"), given.get("upper")
        tolerances = Struct(TolFun=1e-12, TolX=1e-12)
        values = _flat(nnctrl.lsqnonlin(errors, start[None], *limits, options=tolerances))

    sse, dfe = np.sum(errors(values) ** 2), len(y) - len(values)
    unexplained = sse / np.sum((roots * (y - np.average(y, weights=roots**2))) ** 2)
    goodness = Struct(
        sse=sse,
        rsquare=1 - unexplained,
        dfe=float(dfe),
        adjrsquare=1 - unexplained * (len(y) - 1) / dfe,
        rmse=np.sqrt(sse / dfe),
    )
    return values, goodness


def _first_guess(kind: str, count: int, x: Array, y: Array) -> Array:
    """Fit a line to the logarithms, where that makes the curve straight."""
    eps = np.finfo(float).eps
    if kind == "gauss1":
        return np.array([y.max(), x[y.argmax()], np.ptp(x) / 4])
    if not kind.startswith(("exp", "power")):
        return np.ones(count)
    along = x if kind.startswith("exp") else np.log(abs(x) + eps)
    slope, intercept = np.polyfit(along, np.log(abs(y) + eps), 1)
    height = np.sign(y.mean()) * np.exp(intercept)
    return np.array([height, slope, y.mean() / 10, -slope / 10][:count])
