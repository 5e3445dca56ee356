"""The errors and the warning that nnctrl raises."""

import inspect
import warnings
from types import FrameType
from typing import Any

# Between our own frames stand those of the decorators and the solvers that we use.
_LIBRARIES = {"nnctrl", "numpy", "scipy", "joblib", "contextlib", "functools"}


class NnctrlError(Exception):
    """Base of nnctrl's errors. The message starts with the public function that was called."""

    function: str | None = None

    def __str__(self) -> str:
        message = super().__str__()
        return f"{self.function}: {message}" if self.function else message


class ArgumentError(NnctrlError, ValueError):
    """An argument is not what the function expects."""


class FileFormatError(NnctrlError, ValueError):
    """A file is damaged, ambiguous, or holds something that cannot be represented."""


class TooLargeError(NnctrlError, MemoryError):
    """The job cannot fit in this machine's memory."""


class MissingToolError(NnctrlError, ImportError):
    """An optional library or program is not installed."""


class OriginalFailedError(NnctrlError, RuntimeError):
    """The original crashed or ran out of time, so there is nothing to compare with."""


class DivergenceError(NnctrlError, ArithmeticError):
    """A computation left the finite numbers."""


class LoopDivergenceError(DivergenceError):
    """A simulated control loop diverged. ``signals`` holds what it had logged until then."""

    def __init__(self, message: str, signals: Any = None) -> None:
        super().__init__(message)
        self.signals = signals


class NnctrlWarning(UserWarning):
    """A result is valid, but probably not what the caller meant."""


def _is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in _LIBRARIES


def warn(message: str) -> None:
    """Warn at the caller's own line, so that Python shows the warning once for that line."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and _is_library(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, NnctrlWarning, stacklevel=level)
