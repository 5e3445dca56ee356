"""Calling, from Python, the functions that ``nnctrl run`` gives to scripts."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from nnctrl.errors import ArgumentError
from nnctrl.legacy.counterparts.curves import fit
from nnctrl.legacy.counterparts.learners import MAKERS
from nnctrl.legacy.counterparts.linear_model import LinearModel
from nnctrl.legacy.counterparts.scanning import textread, textscan
from nnctrl.legacy.run import library
from nnctrl.matlab.arguments import suggestion
from nnctrl.matlab.face import leading

_NOT_COMPUTING = {
    "caxis", "clim", "colormap", "ignore", "nnctrl_fit_curve", "nnctrl_package_advice",
    "nnctrl_solver",
}  # fmt: skip
_ON_FILES = {"dir": "files.folders.nnctrl_listing", "importdata": "files.importing.nnctrl_import"}
_COUNTERPARTS: dict[str, Any] = {
    **MAKERS,
    "fit": fit,
    "fitlm": LinearModel,
    "textread": textread,
    "textscan": textscan,
}


@cache
def computing_functions() -> dict[str, str]:
    """Return the qualified name of each function that needs neither Octave nor its figures."""
    names = {name.rpartition(".")[2]: name for name in library.qualified_names()}
    return _ON_FILES | {
        name: qualified
        for name, qualified in names.items()
        if qualified.startswith(("toolboxes.", "samples.", "graphics.colormaps."))
        and name not in _NOT_COMPUTING
    }


def script_function(name: str) -> Callable[..., Any]:
    """Return a function of MATLAB's toolboxes that nnctrl has for scripts, such as ``kmeans``.

    ``nnctrl port`` uses it where SciPy has no function with the same results.

    Parameters
    ----------
    name : str
        The name in MATLAB.

    Returns
    -------
    function : callable
        It takes MATLAB's arguments, with every array in two dimensions, and gives the first
        output. With ``nargout=2`` or more it gives a tuple. Indices start at 1.

    Notes
    -----
    Evidence: from documentation only. It is the code that ``nnctrl run`` uses.

    Examples
    --------
    >>> script_function("smooth")([[1.0], [5.0], [3.0]], 3).ravel()
    array([1., 3., 3.])
    """
    known = computing_functions() | _COUNTERPARTS
    if name not in known:
        raise ArgumentError(f"there is no script function {name!r}; {suggestion(str(name), known)}")
    function = _COUNTERPARTS.get(name) or library.function(computing_functions()[name])
    takes_nargout = "nargout" in inspect.signature(function).parameters

    def call(*arguments: Any, nargout: int = 1) -> Any:
        result = function(*arguments, nargout=nargout) if takes_nargout else function(*arguments)
        return leading(result if isinstance(result, tuple) else [result], nargout)

    return call
