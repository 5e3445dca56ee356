"""Kernels are safe to edit and to call."""

import os
import subprocess
import sys

import numpy as np
import pytest

from nnctrl.core import recurrent
from nnctrl.core.kernel_cache import dependencies
from nnctrl.core.polynomials import is_stable
from nnctrl.optim.vectors import dot

INNER = """
from nnctrl.core.compiled import inner_kernel
from toy import (
    constants,
)

@inner_kernel
def scale(x):
    return constants.FACTOR * x
"""
OUTER = """
from nnctrl.core.compiled import kernel
from toy.inner import scale

@kernel
def run(x):
    return scale(x)
"""


@pytest.fixture
def toy(tmp_path):
    """A package whose kernel calls one in a second file, which reads a constant from a third."""
    package = tmp_path / "toy"
    package.mkdir()
    sources = {"__init__": "", "constants": "FACTOR = 2", "inner": INNER, "outer": OUTER}
    for name, source in sources.items():
        (package / f"{name}.py").write_text(source)
    return package


def run(package, **settings):
    """Return the kernel's result in a new process, and whether it had to be compiled."""
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from toy.outer import run; print(run(1))"],
        cwd=package.parent,
        env=environment | settings,
        capture_output=True,
        text=True,
        check=True,
    )
    return int(done.stdout), "Compiling" in done.stderr


def test_an_edit_in_another_file_replaces_the_cached_kernel(toy):
    assert run(toy) == (2, True)
    assert run(toy) == (2, False)
    cache = toy / "__pycache__"
    (cache / "deleted.run-1.py311.nbi").touch()
    old_files = set(cache.iterdir())

    (toy / "constants.py").write_text("FACTOR = 3")
    assert run(toy) == (3, True)
    assert not old_files & set(cache.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has XDG_CACHE_HOME")
def test_a_kernel_runs_where_no_cache_can_be_written(toy):
    blocked = toy / "__pycache__"
    blocked.touch()  # a file in place of the folder stops even an administrator
    assert run(toy, XDG_CACHE_HOME=str(blocked)) == (2, True)


def test_the_recurrence_depends_on_the_activations():
    assert {"nnctrl.core.sample", "nnctrl.core.activations"} <= dependencies(recurrent.__name__)


def test_an_inner_kernel_can_be_called_from_python():
    assert dot(np.array([1.0, 2.0]), np.array([3.0, 4.0])) == 11


def test_the_stability_test_agrees_with_the_roots():
    random = np.random.default_rng(0)
    for order in random.integers(1, 7, 200):
        coefficients = random.normal(0, 0.5, order)
        expected = np.abs(np.roots([1, *coefficients])).max() < 1
        assert is_stable(coefficients, np.empty(order)) == expected
    assert not is_stable(np.array([np.nan]), np.empty(1))


INTERRUPTED_CALL = """
import signal, sys
from nnctrl import lipschit, rand
{interruption}
signal.signal(signal.SIGINT, signal.default_int_handler)
arguments = rand(1, 50), rand(1, 50), 1, 1
try:
    lipschit(*arguments, plot=False)
except KeyboardInterrupt:
    print("interrupted")
lipschit(*arguments, plot=False)
"""
IN_THE_IMPORT = """
def interrupt(event, arguments):
    if event == "import" and arguments[0] in ("numba.core.errors", "numba.cpython.hashing"):
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(interrupt)
"""
IN_A_CALLBACK_OF_LLVM = """
def interrupt(frame, event, argument):
    if frame.f_code.co_name == "_object_getbuffer_hook":
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

import nnctrl.core.compiled
sys.setprofile(interrupt)
"""


@pytest.mark.parametrize(
    "interruption", [IN_THE_IMPORT, IN_A_CALLBACK_OF_LLVM], ids=["import", "llvm"]
)
def test_ctrl_c_while_numba_loads_is_heard_and_does_not_break_the_next_call(interruption):
    program = INTERRUPTED_CALL.format(interruption=interruption)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "interrupted\n"), done.stderr
