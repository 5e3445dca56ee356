"""The loop over the epochs: early stopping, and the other stopping rules."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array
from nnctrl.errors import DivergenceError
from nnctrl.matlab.arguments import as_flag
from nnctrl.matlab.habits import refuse_unless_in_script
from nnctrl.matlab.progress import progress
from nnctrl.nnet.training.callback import Observer
from nnctrl.nnet.training.record import TrainingRecord, record_of_epochs
from nnctrl.nnet.training.trainer import Epoch, Parameters

GRADIENT_LIMIT = "Minimum gradient reached."
OVERFLOW = "Performance overflowed."
USER_STOP = "User stop."
TRAINER_FINISHED = "Training function finished."


class Limits(NamedTuple):
    """The stopping rules of ``trainParam``. One that the trainer lacks never holds."""

    goal: float = -math.inf
    epochs: float = math.inf
    time: float = math.inf
    min_grad: float = -math.inf
    max_fail: float = math.inf

    def reason_to_stop(self, row: Mapping[str, float]) -> str | None:
        if row["perf"] <= self.goal:
            return "Performance goal met."
        if row["epoch"] >= self.epochs:
            return "Maximum epoch reached."
        if row["time"] >= self.time:
            return "Maximum time elapsed."
        if row.get("gradient", math.inf) <= self.min_grad:
            return GRADIENT_LIMIT
        if row["val_fail"] >= max(self.max_fail, 1):
            return "Validation stop."
        return None


class BestEpoch:
    """Keeps the weights to return.

    They are the best on the validation set. Without one, or without `validates`, they are the last
    or, with `by_training_set`, the best on the training set.
    """

    weights: Array

    def __init__(self, by_training_set: bool = False, validates: bool = True) -> None:
        self._validates = validates
        self._by_training_set = by_training_set
        self._score = math.inf
        self.number = 0
        self.is_validated = False
        self.validation_failures = 0

    def consider(self, number: int, epoch: Epoch, validation_performance: float) -> None:
        if number == 0:
            self.weights = epoch.weights
            self.is_validated = self._validates and not math.isnan(validation_performance)
        if self.is_validated:
            score = validation_performance
        elif self._by_training_set:
            score = epoch.performance
        else:
            score = -number
        if score < self._score:
            self.number, self.weights, self._score = number, epoch.weights, score
            self.validation_failures = 0
        elif self.is_validated and score != self._score:
            self.validation_failures += 1


class Saver(NamedTuple):
    """Saves, now and then, what `run_epochs` would return if it stopped there."""

    is_due: Callable[[], bool]
    save: Callable[[Array, TrainingRecord], None]


def _report_overflow(epoch: int) -> None:
    """Only a script goes on, with the weights of the epoch before."""
    message = f"the performance overflows in epoch {epoch}"
    if epoch == 0:
        raise DivergenceError(f"{message}; scale the data")
    error = DivergenceError(f"{message}; lower trainParam.lr or learnParam.lr")
    refuse_unless_in_script(error, "a training that diverges")


def _no_samples(weights: Array) -> float:
    return math.nan


def run_epochs(
    epochs: Iterator[Epoch],
    parameters: Parameters,
    validation_performance: Callable[[Array], float] = _no_samples,
    test_performance: Callable[[Array], float] = _no_samples,
    *,
    best: BestEpoch | None = None,
    observer: Observer | None = None,
    saver: Saver | None = None,
) -> tuple[Array, TrainingRecord]:
    """Run until a rule stops it. Return the weights to keep, and the epochs' part of ``tr``."""
    values = parameters.values
    limits = Limits(**{name: parameters.number(name) for name in Limits._fields if name in values})
    prints = as_flag(values["showCommandLine"], "trainParam.showCommandLine")
    shows_bar = as_flag(values["showWindow"], "trainParam.showWindow") and not prints
    interval = float(np.nan_to_num(values["show"], nan=math.inf)) if prints else 0
    rows: list[Mapping[str, float]] = []
    best = best or BestEpoch()
    started = time.perf_counter()
    with progress("Training", limits.epochs, shows_bar) as advance:
        for number in count():
            try:
                epoch = next(epochs)
            except StopIteration as end:  # only a user's trainer ends, perhaps with a reason
                stop = end.value if isinstance(end.value, str) and end.value else TRAINER_FINISHED
                break
            vperf = validation_performance(epoch.weights)
            # With a validation set, there are earlier weights to go back to.
            if not math.isfinite(epoch.performance) and not best.is_validated:
                _report_overflow(number)
                stop = OVERFLOW
                break
            best.consider(number, epoch, vperf)
            row = {
                "epoch": number,
                "time": time.perf_counter() - started,
                "perf": epoch.performance,
                "vperf": vperf,
                "tperf": test_performance(epoch.weights),
                **epoch.states,
                "val_fail": best.validation_failures,
            }
            rows.append(row)
            stop = limits.reason_to_stop(row) or epoch.stop or ""
            if observer is not None and observer(row, epoch.weights):
                stop = USER_STOP
            if prints and (stop or (interval > 0 and number % interval == 0)):
                print(", ".join(f"{name} {value:.4g}" for name, value in row.items()), stop)
            if stop:
                break
            if saver is not None and saver.is_due():
                saver.save(best.weights, record_of_epochs(rows, best.number, "", limits.goal))
            advance()
    return best.weights, record_of_epochs(rows, best.number, stop, limits.goal)
