"""Splitting the records, and judging a model by free runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array
from nnctrl.identification.dynamics import Dynamics, Record
from nnctrl.identification.noise_model import LEAST_ERROR, correlation_times
from nnctrl.identification.simulation_error import Estimate
from nnctrl.identification.training import fitted_state, overall_error

WINDOW = 20
"""The samples from which a run is restarted."""
FIRST_SAMPLES = 2500
"""The first round of the race trains on about this many."""
_MOST_VALIDATION_SAMPLES = 10_000
_SHORT = 4000  # samples
_SEGMENTS = 4
_RESTARTS = 3
_MOST_RESTARTED_RECORDS = 8
_LARGER_INPUT = 1.5
_RUNAWAY_OUTPUT = 100.0  # standard deviations


class Member(NamedTuple):
    """A finished model. Its state is whitened."""

    dynamics: Dynamics
    noise: Array
    """For each output, the standard deviation of the residual's white part."""
    window_error: Array
    """For each output, how far the residual moves within a window."""

    def simulate(self, inputs: Array, first_outputs: Array) -> Array:
        """Return a free run from the state that fits the first measured outputs."""
        window = Record(inputs[:, : first_outputs.shape[1]], first_outputs)
        state = fitted_state(self.dynamics, window, self.window_error)
        return self.dynamics.simulate(inputs, state)[1]


def finished(estimate: Estimate, records: Sequence[Record]) -> Member | None:
    """Measure a model on the records that it was fitted to. Return None if it diverges there."""
    states, residuals = estimate.simulate(records)
    if not np.isfinite(np.sum(states**2)):
        return None

    def deviation(lag: int) -> Array:
        changes = np.hstack([residual[:, lag:] - residual[:, :-lag] for residual in residuals])
        return np.asarray(np.sqrt(np.mean(changes**2, axis=1) / 2) + LEAST_ERROR)

    dynamics, _ = estimate.dynamics.whitened(states, estimate.initial_states)
    return Member(dynamics, deviation(1), deviation(WINDOW // 2))


def restart_errors(member: Member | None, records: Sequence[Record]) -> list[float]:
    """Return the errors of free runs that start from a window, at several times in each record."""
    if member is None:
        return [np.inf]
    chosen = records[:: -(-len(records) // _MOST_RESTARTED_RECORDS)]
    errors = []
    for restart in range(_RESTARTS):
        runs = [r.cut((r.length - WINDOW) * restart // (_RESTARTS + 1)) for r in chosen]
        residuals = [r.outputs - member.simulate(r.inputs, r.outputs[:, :WINDOW]) for r in runs]
        errors.append(overall_error([residual[:, WINDOW:] for residual in residuals]))
    return errors


def is_bounded(outputs: Array) -> bool:
    """Tell whether a run of scaled outputs has not run away."""
    return bool(np.abs(outputs).max() < _RUNAWAY_OUTPUT)


def runs_away(member: Member, records: Sequence[Record]) -> bool:
    """Tell whether the model diverges when the inputs swing wider than those of the records.

    Saturated tanh units leave only the linear part, which no fit has forced to be stable.
    """
    mean_state = np.zeros(member.dynamics.order)
    runs = (member.dynamics.simulate(_LARGER_INPUT * r.inputs, mean_state)[1] for r in records)
    return not all(map(is_bounded, runs))


class Split:
    """The end of each record validates. The rest trains, in segments with their own states.

    The early rounds use only the beginning of each segment. A long record has several segments,
    so that those rounds still see all its operating points.
    """

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.samples = sum(record.length for record in records)
        self.is_short = self.samples < _SHORT
        held_out = min(0.25, _MOST_VALIDATION_SAMPLES / self.samples)
        self._ends = [record.length - max(1, int(held_out * record.length)) for record in records]
        self._segments: list[Record] = []
        self.first_segments: list[int] = []
        self._last_segments: list[tuple[int, int]] = []  # the segment's number, and its start
        for record, end in zip(records, self._ends):
            count = 1
            if sum(self._ends) > FIRST_SAMPLES:
                count = max(1, round(_SEGMENTS * record.length / self.samples))
            bounds = [end * index // count for index in range(count + 1)]
            self.first_segments.append(len(self._segments))
            self._segments += map(record.cut, bounds, bounds[1:])
            self._last_segments.append((len(self._segments) - 1, bounds[-2]))

    def segments(self, samples: int) -> list[Record]:
        """Return the beginning of each segment: about this many samples in all, or every one."""
        share = samples / sum(self._ends)
        return [part.cut(0, max(2 * WINDOW, int(share * part.length))) for part in self._segments]

    def _continued_residuals(self, estimate: Estimate) -> list[Array]:
        residuals = []
        for record, end, (segment, start) in zip(self.records, self._ends, self._last_segments):
            state = estimate.initial_states[segment]
            _, outputs = estimate.dynamics.simulate(record.inputs[:, start:], state)
            residuals.append(record.outputs[:, end:] - outputs[:, end - start :])
        return residuals

    def continued_error(self, estimate: Estimate) -> float:
        """Return the validation error of a run that goes on from the training data."""
        return overall_error(self._continued_residuals(estimate))

    def independent_samples(self, estimate: Estimate) -> float:
        """Return how many independent values the errors of that run are worth; at least 1."""
        residuals = np.hstack(self._continued_residuals(estimate))
        count = np.sum(residuals.shape[1] / correlation_times(residuals, power=2))
        return float(np.fmax(count, 1.0))

    def validation_error(self, estimate: Estimate, segments: Sequence[Record]) -> float:
        """Return the mean error of the continued run and of the restarted ones.

        The restarts expose a model that works only from the initial state that was fitted with it.
        """
        ends = [record.cut(end - WINDOW) for record, end in zip(self.records, self._ends)]
        restarted = restart_errors(finished(estimate, segments), ends)
        return float(np.mean([self.continued_error(estimate), *restarted]))
