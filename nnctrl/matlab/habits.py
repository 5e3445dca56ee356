"""What MATLAB lets a script do, although it is usually a mistake."""

from contextvars import ContextVar

from nnctrl.errors import NnctrlError, warn

IN_SCRIPT = ContextVar("in_script", default=False)
"""Whether the caller is an unchanged MATLAB script, which must go on where MATLAB does."""
TOLERATED: set[str] = set()
"""The habits that `tolerates` has let pass."""


def tolerates(habit: str) -> bool:
    """Tell whether to go on with something that MATLAB accepts, and Python code may not do."""
    if IN_SCRIPT.get():
        TOLERATED.add(habit)
    return IN_SCRIPT.get()


def refuse_unless_in_script(error: NnctrlError, habit: str) -> None:
    """Raise an error where MATLAB has none. A script gets it as a warning."""
    if not tolerates(habit):
        raise error
    warn(str(error))


def allow_matlab_habits(allowed: bool = True) -> None:
    """Go on where MATLAB does, and where nnctrl otherwise raises an error.

    ``nnctrl port`` starts a port with this call if the script needs it. It holds for the calling
    thread. `mapminmax`, `mapstd`, `postmnmx` and related functions then expand one row to many, in
    the data or in the settings. These errors become warnings: a training that diverges, a network
    built from data that looks transposed, and a simulation of a network that has no sizes.

    Parameters
    ----------
    allowed : bool, optional
        False brings the errors back.

    Notes
    -----
    Evidence: new in nnctrl. The habits are known from public scripts, not from a run of MATLAB.

    Examples
    --------
    >>> import numpy as np
    >>> from nnctrl import allow_matlab_habits, postmnmx
    >>> allow_matlab_habits()
    >>> postmnmx(np.array([[-1], [1]]), 0, 10)
    array([[ 0.],
           [10.]])
    >>> allow_matlab_habits(False)
    """
    IN_SCRIPT.set(bool(allowed))
