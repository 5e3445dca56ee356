"""How sample-by-sample loops are compiled. Import this lazily: loading Numba is slow."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from nnctrl.core.interrupts import ctrl_c_deferred
from nnctrl.core.kernel_cache import remove_stale_files, source_digest

# An interrupted import would leave Numba broken until the process ends.
with ctrl_c_deferred():
    import numba
    from numba.core import event
    from numba.core.registry import cpu_target
    from numba.extending import register_jitable

    cpu_target.target_context.refresh()  # it imports the rest of Numba

# Here LLVM calls back into Python. An interrupt in that callback is lost, or crashes the process.
_ENGINE = cpu_target.target_context.codegen()._engine
_ENGINE.finalize_object = ctrl_c_deferred()(_ENGINE.finalize_object)

P = ParamSpec("P")
R = TypeVar("R")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
# Kernels allocate nothing, so they need no reference counting, which doubles a recurrence's time.
# `_engine`, `_nrt` and the `no_..._wrapper` options are not public: pyproject.toml bounds Numba.
_LEAN = {"_nrt": False, "forceinline": True}
_REORDER = {"reassoc", "contract"}


class _CacheMissListener(event.Listener):  # type: ignore[misc]
    """When a kernel must be compiled: explains the pause once, and removes stale cache files."""

    has_printed = False

    def on_start(self, started: Any) -> None:
        dispatcher = started.data["dispatcher"]
        if dispatcher not in _KERNELS:
            return
        if not self.has_printed:
            self.has_printed = True
            message = "nnctrl: Compiling. This takes a few seconds, the first time only."
            print(message, file=sys.stderr)
        if dispatcher.stats.cache_path:
            remove_stale_files(dispatcher.__module__, Path(dispatcher.stats.cache_path))

    def on_end(self, ended: Any) -> None:
        """Numba requires this method."""


_KERNELS: set[object] = set()
event.register("numba:compile", _CacheMissListener())


def _compiled(function: Callable[P, R], **options: Any) -> Callable[P, R]:
    """Numba caches beside the source or, if that is read-only, in the user's cache folder."""
    try:
        # Numba names the cache files after the function.
        function.__qualname__ = f"{source_digest(function.__module__)}.{function.__name__}"
        compiled = numba.njit(function, cache=True, **_OPTIONS, **options)
    except (OSError, RuntimeError):  # there is no source file, or no folder can be written to
        compiled = numba.njit(function, **_OPTIONS, **options)
    _KERNELS.add(compiled)
    return compiled


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a scalar loop on first use. Sums may be reordered; NaN and Inf keep their rules."""
    return _compiled(function, fastmath=_REORDER, **_LEAN)


def inner_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. It compiles faster than a `kernel`, as part of them.

    Called from Python, it runs as ordinary Python.
    """
    register = register_jitable(fastmath=_REORDER, no_cpython_wrapper=True, **_OPTIONS, **_LEAN)
    return register(function)


def ordered_inner_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Mark an `inner_kernel` whose sums must keep their order. A product may fuse with a sum."""
    register = register_jitable(fastmath={"contract"}, no_cpython_wrapper=True, **_OPTIONS, **_LEAN)
    return register(function)


def exact_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a scalar loop whose arithmetic must be done exactly as written."""
    return _compiled(function, fastmath=False, **_LEAN)


def allocating_kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a function that needs Numba's runtime, as a call of BLAS does."""
    return _compiled(function, _nrt=True)


class FixedTypes:
    """A kernel that always gets arguments of the same types and layouts as in its first call.

    Numba would look up their types in every call, which takes 0.1 µs for each array.
    """

    def __init__(self, compiled: Any) -> None:
        self._kernel = compiled
        self._entry: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self._entry is None:
            self._entry = self._kernel.compile(tuple(map(numba.typeof, arguments)))
        return self._entry(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return FixedTypes, (self._kernel,)


def uninterrupted_spans(count: int, work_each: float) -> Iterator[slice]:
    """Cut a loop into spans of about a tenth of a second, since Ctrl-C cannot stop a kernel.

    `work_each` is the number of multiply-adds in one iteration of the loop.
    """
    length = max(1, int(5e7 / (work_each + 50)))
    return (slice(start, min(start + length, count)) for start in range(0, count, length))
