"""A trial run of the port, which shows how Python holds the values that come from outside it.

These are results of nnctrl's functions, loaded variables, and the contents of cells and structs.
Asking Python replaces a table of every function's ranks.
"""

import json
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nnctrl.legacy.port.running import Copy, temporary_folder
from nnctrl.legacy.verify import conditions
from nnctrl.matlab.habits import IN_SCRIPT, TOLERATED

PROBE = "_nnctrl_probe"
"""The trial port passes each such value through ``PROBE(key, value)``."""
HABITS = "habits"
"""The key under which the trial lists what only `allow_matlab_habits` lets pass."""


class Holder(NamedTuple):
    """What held a value."""

    kind: str
    """``array``, ``number``, or the name of the type."""
    rank: int = 0
    dtype: str = ""


Holders = dict[str, set[Holder]]


def try_port(code: str, script: Path, seed: int, timeout: float) -> Holders:
    """Run the trial port in a copy of the script's folder. If it fails, keep what it showed."""
    with temporary_folder() as folder, temporary_folder() as temporary:
        port, log = folder / "trial_port.py", temporary / "holders.json"
        port.write_text(code, encoding="utf-8")
        copy = Copy(script, temporary, port)
        variables = conditions.environment(seed) | {"MPLBACKEND": "Agg"}
        copy.run_module([__name__, copy.of(port), log], variables, timeout)
        found = json.loads(log.read_text()) if log.exists() else {}
    return {key: {Holder(*holder) for holder in found[key]} for key in found}


def _holder(value: Any) -> Holder:
    if isinstance(value, np.ndarray):
        return Holder("array", value.ndim, value.dtype.name)
    if isinstance(value, bool | int | float | complex | np.number | np.bool):
        return Holder("number", 0, np.result_type(value).name)
    return Holder("str" if isinstance(value, str) else type(value).__name__)


def _run(port: str, log: Path) -> None:
    holders: Holders = defaultdict(set)

    def probe(key: str, value: Any) -> Any:
        holders[key].add(_holder(value))
        return value

    conditions.impose()
    IN_SCRIPT.set(True)
    try:
        runpy.run_path(port, {PROBE: probe}, "__main__")
    finally:
        holders[HABITS] = {Holder(habit) for habit in TOLERATED}
        log.write_text(json.dumps({key: list(holders[key]) for key in holders}))


if __name__ == "__main__":
    _run(sys.argv[1], Path(sys.argv[2]))
