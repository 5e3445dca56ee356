"""The calling forms that `mapminmax`, `premnmx` and their relatives have in common."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, cast

import numpy as np

from nnctrl.core import Array
from nnctrl.errors import ArgumentError
from nnctrl.matlab.arguments import as_choice, as_struct, as_vector, is_empty, size_of
from nnctrl.matlab.face import face, leading
from nnctrl.matlab.habits import tolerates
from nnctrl.matlab.options import parse_options, split_pairs
from nnctrl.matlab.orientation import check_orientation
from nnctrl.matlab.struct import Struct
from nnctrl.nnet.data.cells import MatrixOrCell, as_signals, by_columns, flat, is_cell, shaped_like
from nnctrl.nnet.functions.methods import F, with_methods
from nnctrl.nnet.functions.processing import STEPS

Form = Literal["apply", "reverse"]
Processed = tuple[MatrixOrCell, Struct]
"""The processed data, and the settings that repeat or undo the processing."""

_STATISTICS = {"mapminmax": ("xmin", "xmax"), "mapstd": ("xmean", "xstd")}
_CREATORS = {"mapminmax": "premnmx", "mapstd": "prestd"}


_METHODS = ("apply", "reverse", "create", "name")


def processing_face(function: F) -> F:
    """Apply `face`, and add the methods ``apply``, ``reverse``, ``create`` and ``name``."""
    return cast(F, with_methods(face(function), _METHODS))


def _as_signal(X: Any, name: str) -> Array:
    (signal,) = as_signals(X, name, [0])
    if not signal.size:
        raise ArgumentError(f"{name} is empty")
    return signal


def _needs_expansion(X: Any, rows: int) -> bool:
    """Tell whether either the data or the settings have one row, and the other has many."""
    if not isinstance(X, np.ndarray | np.number | float | int) or is_cell(X) or np.ndim(X) > 2:
        return False
    counts = {len(np.atleast_2d(X)), rows}
    return rows > 0 and len(counts) == 2 and 1 in counts


def _use(name: str, form: str, X: Any, settings: Mapping[str, Any], argument: str = "X") -> Any:
    rows = int(settings["xrows" if form == "apply" else "yrows"])
    if name in _STATISTICS and _needs_expansion(X, rows) and tolerates("one row that scales many"):
        data = np.atleast_2d(X)
        if rows > 1:
            return _use(name, form, np.repeat(data, rows, axis=0), settings)
        return np.reshape(_use(name, form, data.reshape(1, data.size), settings), data.shape)
    (signal,) = as_signals(X, argument, [rows])
    function = partial(getattr(STEPS[name], form), settings=settings)
    return shaped_like([by_columns(function, signal)], X)


def _create(
    name: str, X: Any, parameters: Mapping[str, Any], argument: str = "X"
) -> tuple[Any, Struct]:
    step = STEPS[name]
    values = [parameters.get(key, default) for key, default in step.parameters.items()]
    settings = Struct(step.create(flat(_as_signal(X, argument)), *values))
    check_orientation(**{argument: X})
    return _use(name, "apply", X, settings), settings


def call_step(
    name: str, X: Any, arguments: tuple[Any, ...], options: Mapping[str, Any], nargout: int | None
) -> Any:
    """Run any of the calling forms that `mapminmax` and the other processing functions have."""
    if isinstance(X, str):
        form = as_choice(X, "the first argument", [*_METHODS, "pdefaults", "pcheck"])
        if form == "name":
            return name
        if form == "pdefaults":
            return Struct(STEPS[name].parameters)
        if form == "pcheck":
            given = STEPS[name].parameters | as_struct(arguments[0] if arguments else None, "FP")
            STEPS[name].create(np.zeros((0, 2)), *(given[key] for key in STEPS[name].parameters))
            return None
        if form == "create":
            if not arguments:
                raise ArgumentError("'create' must be followed by the data")
            return call_step(name, arguments[0], arguments[1:], options, nargout)
        settings = as_struct(arguments[1], "PS") if len(arguments) == 2 else Struct()
        if "xrows" not in settings or settings.get("name", name) != name:
            raise ArgumentError(
                f"{form!r} must be followed by the data and the settings from {name}"
            )
        return leading([_use(name, form, arguments[0], settings)], nargout or 1)
    names = list(STEPS[name].parameters)
    values, pairs = split_pairs(arguments)
    if len(values) == 1 and isinstance(values[0], Mapping):
        parameters = {key: values[0][key] for key in names if key in values[0]}
    elif len(values) > len(names):
        raise ArgumentError(f"X may be followed only by {', '.join(names) or 'nothing'}")
    else:
        parameters = dict(zip(names, values))
    parameters |= parse_options(pairs, options, names)
    return leading(_create(name, X, parameters), nargout)


def scale_and_measure(name: str, p: Any, t: Any, nargout: int | None) -> Any:
    """Scale p, and t if it is given. Return each, followed by its two statistics."""
    given = {"p": p} if is_empty(t) else {"p": p, "t": t}
    results: list[Any] = []
    for argument, data in given.items():
        scaled, settings = _create(name, data, {}, argument)
        results += [scaled, *(settings[key] for key in _STATISTICS[name])]
    return leading(results, nargout)


def use_statistics(name: str, form: str, arguments: tuple[Any, ...], nargout: int | None) -> Any:
    """Apply or reverse a scaling, for one or two sets of (data, statistic, statistic)."""
    if len(arguments) not in (3, 6):
        raise ArgumentError(f"x must be followed by its two statistics from {_CREATORS[name]}")
    results = []
    for start in range(0, len(arguments), 3):
        data, *statistics = arguments[start : start + 3]
        first, second = (as_vector(value, "the statistics") for value in statistics)
        if len(first) != len(second):
            raise ArgumentError(f"the statistics are {size_of(first)} and {size_of(second)}")
        settings = STEPS[name].parameters | dict(zip(_STATISTICS[name], [first, second]))
        settings["xrows"] = settings["yrows"] = len(first)
        results.append(_use(name, form, data, settings, "x"))
    return leading(results, nargout or len(results))
