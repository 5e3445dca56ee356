"""Choosing a model: many candidates start, and after each round the better half goes on.

Work is counted in operations, not in seconds, and each candidate has its own seed. So the result
depends neither on the load of the machine nor on the number of workers.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from nnctrl.identification import starts
from nnctrl.identification.dynamics import Dynamics, Record, weight_count
from nnctrl.identification.members import Evidence, Finalist, choose_members
from nnctrl.identification.simulation_error import Estimate
from nnctrl.identification.training import (
    FIRST_DAMPING,
    NEAR_MINIMUM_DAMPING,
    STEPS_PER_STAGE,
    Prior,
    stages,
    trained,
)
from nnctrl.identification.validation import FIRST_SAMPLES, Split, finished, restart_errors
from nnctrl.matlab.parallel import map_jobs
from nnctrl.matlab.progress import progress
from nnctrl.matlab.random.stream import Stream

_ROUNDS = 4
_MOST_TIED, _MOST_TIED_IF_FINAL = 13, 7  # fewer on the longest records, where each costs most
_LEADERS = 5  # their residuals tell how much the validation is worth
_DECAYS = (0.01, 0.1, 1.0)
_HORIZONS = (10, 20, 40)
_SHARE_OF_RANDOM_STARTS = 0.25
_SHARE_OF_INPUT_AFFINE = 0.25
_LINEAR_STAGES, _MOST_STAGES = 5, 30
_FINAL_SAMPLES = 30_000  # with this many or more, the survivors get one more round
_REFIT_STAGES, _LONG_REFIT_STAGES = 4, 10
_FULL_WORK, _FULL_WORK_VALUES = 1.3e11, 50_000
_WORK_PER_CALL = 4e5  # Python's share of one step on one record
_WORTH_WORKERS = 1e10  # less work than this is done before the workers have started


class Size(NamedTuple):
    """The numbers of states and of tanh units."""

    order: int
    hidden_units: int


class Design(NamedTuple):
    """What is drawn for a candidate."""

    size: Size
    prior: Prior
    horizon: int
    """Of the subspace estimate; 0 for random poles."""
    seed: int


class Candidate(NamedTuple):
    """A model in the race. Training goes on from `latest`, and `best` is what competes."""

    prior: Prior
    latest: Estimate
    best: Estimate
    error: float


class Round(NamedTuple):
    """The least number of candidates that go into a round, and how they train."""

    places: int
    samples: int
    work: float
    most_stages: int = _MOST_STAGES
    damping: float = FIRST_DAMPING

    def shared_by(self, field: Sequence[Candidate]) -> "Round":
        """Return the round with the work of one candidate."""
        return self._replace(work=self.work / len(field))


def race(
    records: Sequence[Record], sizes: Sequence[Size], effort: float, stream: Stream, workers: Any
) -> list[Finalist]:
    """Return the models that predict together, the best first. None for `workers` chooses."""
    split = Split(records)
    count = max(2, round((48 if split.is_short else 24) * math.sqrt(effort)))
    values = sum(record.outputs.size for record in records)
    work = effort * _FULL_WORK * math.sqrt(min(1.0, values / _FULL_WORK_VALUES))
    workers = work > _WORTH_WORKERS if workers is None else workers
    designs = _draw_designs(sizes, count, stream)
    rounds, refit = _schedule(split, count, work)
    most_tied = _MOST_TIED if split.samples < _FINAL_SAMPLES else _MOST_TIED_IF_FINAL

    with progress("identify", len(rounds) + 2) as advance:
        started = map_jobs(partial(_start, split), designs, workers, "starts")
        linear = min((pair[0] for pair in started), key=_error)
        field = [pair[1] for pair in started]
        advance()
        for each, following in pairwise([*rounds, refit]):
            run = partial(_run_round, split, each.shared_by(field))
            field = map_jobs(run, field, workers, "round")
            evidence = _evidence(split, field)
            field = _survivors(field, following.places, most_tied, evidence)
            advance()
        finish = partial(_refit, split, refit.shared_by(field))
        *finalists, best_linear = map_jobs(finish, [*field, linear], workers, "refit")
        advance()
    return choose_members(finalists, best_linear, split, evidence)


def _schedule(split: Split, count: int, work: float) -> tuple[list[Round], Round]:
    """Return the rounds of the race, and the refit to all the data."""
    work /= _ROUNDS
    rounds = [
        Round(max(2, math.ceil(count / 2**number)), FIRST_SAMPLES << number, work)
        for number in range(_ROUNDS)
    ]
    if split.is_short:
        return rounds, Round(6, split.samples, 6 * work, _REFIT_STAGES)
    if split.samples < _FINAL_SAMPLES:
        return rounds, Round(2, split.samples, 2 * work, _LONG_REFIT_STAGES)
    # Here the work allows few steps on all the data, and many steps on a part gain more.
    final = Round(2, _FINAL_SAMPLES, 2 * work, _MOST_STAGES, NEAR_MINIMUM_DAMPING)
    refit = Round(2, split.samples, work * 4 / 3, _LONG_REFIT_STAGES, NEAR_MINIMUM_DAMPING)
    return [*rounds, final], refit


def _evidence(split: Split, field: Sequence[Candidate]) -> Evidence:
    leaders = sorted(field, key=_error)[:_LEADERS]
    return Evidence(float(np.median([split.independent_samples(each.best) for each in leaders])))


def _survivors(
    field: list[Candidate], places: int, most_tied: int, evidence: Evidence
) -> list[Candidate]:
    """Fill the places. Those that tie with the leader stay too, since they may predict with it."""

    def score(candidate: Candidate) -> float:
        return evidence.score(candidate.error, candidate.best.dynamics)

    ranked = sorted(field, key=score)
    tied = sum(score(each) <= evidence.tie * score(ranked[0]) for each in ranked[:most_tied])
    return ranked[: max(places, most_tied if evidence.is_weak else tied)]


def _error(candidate: Candidate) -> float:
    return candidate.error


def _draw_designs(sizes: Sequence[Size], count: int, stream: Stream) -> list[Design]:
    """Give every size its turn, in random order, and draw the rest."""
    shuffled = [sizes[index] for index in np.argsort(stream.uniform(len(sizes)))]
    designs = []
    for number in range(count):
        decay, affine, start, horizon, seed = stream.uniform(5)
        prior = Prior(_DECAYS[int(decay * len(_DECAYS))], affine < _SHARE_OF_INPUT_AFFINE)
        is_random = number > 0 and start < _SHARE_OF_RANDOM_STARTS
        length = 0 if is_random else _HORIZONS[int(horizon * len(_HORIZONS))]
        designs.append(Design(shuffled[number % len(sizes)], prior, length, int(seed * 2**31)))
    return designs


def _start(split: Split, design: Design) -> tuple[Candidate, Candidate]:
    """Fit a linear model. Return it as a candidate, and again with hidden units."""
    segments, stream = split.segments(FIRST_SAMPLES), Stream(design.seed)
    order, hidden_units = design.size
    inputs, outputs = len(segments[0].inputs), len(segments[0].outputs)
    samples = sum(segment.length for segment in segments)
    shortest = min(segment.length for segment in segments)
    horizon = min(design.horizon, shortest // 4, samples // (8 * (2 * inputs + outputs)))
    if horizon * outputs >= order:
        dynamics = starts.subspace_model(segments, order, horizon)
    else:
        dynamics = starts.random_model(order, inputs, outputs, stream)
    linear = Estimate(dynamics, np.zeros((len(segments), order)))
    linear = trained(linear, segments, Prior(), _LINEAR_STAGES, FIRST_DAMPING)
    states, _ = linear.simulate(segments)
    linear = Estimate(*linear.dynamics.whitened(states, linear.initial_states))
    error = split.validation_error(linear, segments)

    affine = design.prior.input_affine
    dynamics = starts.with_hidden_units(linear.dynamics, hidden_units, affine, stream)
    neural = Estimate(dynamics, linear.initial_states)
    return Candidate(Prior(), linear, linear, error), Candidate(design.prior, neural, neural, error)


def _stage_work(dynamics: Dynamics, records: Sequence[Record]) -> float:
    """Estimate the operations of one stage: the sensitivities, JᵀJ, and its factorisation."""
    weights, rows = dynamics.weights.size, len(dynamics.M)
    sensitivities = rows * (100 + weights * (3 + dynamics.order / 4))
    products = (rows - dynamics.order) * weights**2 / 16
    passes = 500 + 4 * weights  # the trial, and the acceleration
    samples = sum(record.length for record in records)
    step = (
        samples * (sensitivities + products + passes)
        + weights**3 / 16
        + _WORK_PER_CALL * len(records)
    )
    return STEPS_PER_STAGE * step


def _run_round(split: Split, training: Round, candidate: Candidate) -> Candidate:
    """Train for one round, and keep the iterate that validates best."""
    segments, latest = split.segments(training.samples), candidate.latest
    affordable = training.work / _stage_work(latest.dynamics, segments)
    count = int(np.clip(affordable, 1, training.most_stages))
    best, least = latest, math.inf
    estimates = stages(latest, segments, candidate.prior, training.damping)
    for latest in islice(estimates, count):
        error = split.continued_error(latest)
        if error < least:
            best, least = latest, error
    error = split.validation_error(best, segments)
    if error < candidate.error:
        return Candidate(candidate.prior, latest, best, error)
    return candidate._replace(latest=latest)


def _refit(split: Split, training: Round, candidate: Candidate) -> Finalist | None:
    """Fit to all the data, unless that makes the runs from estimated states worse."""
    records, (dynamics, states) = split.records, candidate.best
    before = Estimate(dynamics, states[split.first_segments])
    # Only a neural model overfits in more steps.
    most = training.most_stages if len(dynamics.V) else _LONG_REFIT_STAGES
    count = int(np.clip(training.work / _stage_work(dynamics, records), 1, most))
    after = trained(before, records, candidate.prior, count, training.damping)
    finalists = [
        Finalist(member, candidate.error, float(np.mean(restart_errors(member, records))))
        for member in (finished(after, records), finished(before, records))
        if member is not None
    ]
    return min(finalists, key=lambda finalist: finalist.restart_error, default=None)


def affordable_sizes(
    orders: Sequence[int], hidden_units: Sequence[int], inputs: int, outputs: int, samples: int
) -> list[Size]:
    """Return the sizes that have few enough weights for the data, or else the smallest."""
    sizes = [Size(order, units) for order in orders for units in hidden_units]
    most = max(320, weight_count(max(orders), min(hidden_units), inputs, outputs))
    most = min(most, samples * outputs // 8)
    affordable = [size for size in sizes if weight_count(*size, inputs, outputs) <= most]
    return affordable or [min(sizes)]
