"""One step of offset-free predictive control: estimate the state and the load, then plan.

The filter needs no tuning. Only the disturbances have process noise, of the variance::

    Q = R·(learning_rate / S)²·min(1, bias² / noise)

S is the output's largest response to a step in its disturbance within the horizon, but at most the
static gain. So the filter learns a load in about 1/learning_rate samples, whatever the units and
the plant's gain. The last factor lowers the filter's gain while the innovations are only noise.
Otherwise noise could drive the input into a limit on one side, and that would leave an offset.

The plan is a local minimum. When it does not bring the outputs nearer to their references, the
search is repeated from a constant input. These second starts spread evenly over the inputs' range.
"""

import math
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Indices
from nnctrl.core.compiled import allocating_kernel, inner_kernel
from nnctrl.optim.constrained_plan import Problem, Status, improve, plan_cost, rounding_error
from nnctrl.optim.kalman import Estimate, correct, predict
from nnctrl.optim.state_space import StateSpace, apply_jacobian

_WINDOW = 20
"""The running means cover about this many samples."""
_PAUSE = 5
"""Samples from one second start to the next, which keeps the mean time of a step low."""
_CLEARLY_BETTER = 0.99
"""A second start must lower the cost to this fraction, so that equal minima do not alternate."""


class Tuning(NamedTuple):
    """The filter's one setting, and running statistics of each output's innovations."""

    learning_rate: float
    least_ratios: Array
    """The least Q/R of each disturbance."""
    levels: Array
    """States × outputs: the change that raises an output by 1, now and in the past."""
    previous: Array
    """The last innovation."""
    bias: Array
    """Their mean."""
    noise: Array
    """Half the mean square of their differences, which estimates the sensor's variance."""


class Restarts(NamedTuple):
    """Where and when to start the search a second time."""

    usual_range: Array
    """The lowest and the highest inputs to try where there are no limits, in two rows."""
    strides: Array
    """For each input, the irrational fraction of its range from one start to the next."""
    counters: Indices
    """The starts made since the plan stalled, and the samples to wait until the next."""


def new_restarts(usual_range: Array) -> Restarts:
    inputs = usual_range.shape[1]
    # Powers of the root of xⁿ⁺¹ = x + 1, which for one input is the golden ratio.
    root = np.roots([1, *[0] * (inputs - 1), -1, -1]).real.max()
    return Restarts(usual_range.copy(), root ** -np.arange(1.0, inputs + 1), np.zeros(2, np.intp))


@inner_kernel
def _raise_levels(model: StateSpace, tuning: Tuning, problem: Problem) -> None:
    """Leave in `problem.changes` what is left of each raised output one sample later."""
    for row in range(len(tuning.levels) + model.input_count):
        for output in range(model.output_count):
            is_state = row < len(tuning.levels)
            problem.changes[row, output] = tuning.levels[row, output] if is_state else 0.0
    apply_jacobian(model, problem.slopes[-1], problem.changes)


@inner_kernel
def _noise_ratio(model: StateSpace, tuning: Tuning, problem: Problem, output: int) -> float:
    """Return Q/R for this output's disturbance, after `_raise_levels`."""
    if tuning.learning_rate == 0:
        return 0.0
    column = len(problem.sensitivities) - model.output_count + output
    response = 1.0  # the least, since a disturbance on a saturated input has no effect
    for sensitivity in problem.sensitivities[column, output]:
        response = max(response, abs(sensitivity))
    # The fraction by which a raised output grows in one sample. The static gain is −1/growth.
    growth = problem.changes[output, output] - 1
    ratio = (tuning.learning_rate / min(response, 1 / abs(growth))) ** 2
    if tuning.bias[output] ** 2 < tuning.noise[output]:
        ratio *= tuning.bias[output] ** 2 / tuning.noise[output]
    if growth > 0:  # learn a load twice as fast as an unstable plant runs away with it
        ratio = max(ratio, (2 * growth * growth) ** 2)
    return max(ratio, tuning.least_ratios[output])


@inner_kernel
def _record(tuning: Tuning, innovations: Array) -> None:
    for output in range(len(innovations)):
        innovation = innovations[output]
        if math.isnan(innovation):
            continue
        # The very first innovation only tells how wrong the initial state was.
        if math.isnan(tuning.previous[output]):
            tuning.previous[output] = 0.0
            continue
        difference = innovation - tuning.previous[output]
        tuning.previous[output] = innovation
        tuning.bias[output] += (innovation - tuning.bias[output]) / _WINDOW
        tuning.noise[output] += (difference * difference / 2 - tuning.noise[output]) / _WINDOW


@inner_kernel
def _is_stalled(problem: Problem) -> bool:
    """Tell whether the plan leaves most of the present error at the end of the horizon."""
    first = last = 0.0
    for output in range(len(problem.slacks)):
        weight, reference = problem.error_weights[-1, output], problem.references[-1, output]
        first += weight * (problem.predictions[0, output] - reference) ** 2
        last += weight * (problem.predictions[-1, output] - reference) ** 2
        last += problem.slack_weights[output] * problem.slacks[output] ** 2
    return last > first / 2 + rounding_error(problem)


@inner_kernel
def _next_start(problem: Problem, restarts: Restarts, plan: Array) -> None:
    """Fill in a constant plan. The first one is the middle of the range."""
    for i in range(plan.shape[1]):
        low, high = problem.input_limits[0, i], problem.input_limits[1, i]
        if high - low == math.inf:
            low, high = restarts.usual_range[0, i], restarts.usual_range[1, i]
        fraction = 0.5 + restarts.counters[0] * restarts.strides[i]
        for move in range(len(plan)):
            plan[move, i] = low + (fraction - math.floor(fraction)) * (high - low)


@inner_kernel
def _copy(source: Array, target: Array, shift: np.intp) -> None:
    """Copy a plan without its first `shift` moves. The last move is held."""
    for move in range(len(source)):
        for i in range(source.shape[1]):
            target[move, i] = source[min(move + int(shift), len(source) - 1), i]


@allocating_kernel
def control_step(
    model: StateSpace,
    estimate: Estimate,
    tuning: Tuning,
    restarts: Restarts,
    problem: Problem,
    measurements: Array,
    plan: Array,
    is_first: bool,
) -> tuple[float, int]:
    """Update the estimate and the plan in place; return the plan's cost, and a `Status`."""
    if not is_first:
        predict(model, estimate, problem.applied)
    correct(estimate, measurements)
    _copy(plan, plan, np.intp(1))
    cost, status = improve(model, problem, estimate.state, plan, math.inf)

    _record(tuning, estimate.innovations)
    _raise_levels(model, tuning, problem)
    for output in range(model.output_count):
        variance = _noise_ratio(model, tuning, problem, output) * estimate.sensor_variances[output]
        estimate.process_variances[model.output_count + output] = variance

    restarts.counters[1] -= 1
    if not _is_stalled(problem):
        restarts.counters[0] = 0
    elif restarts.counters[1] <= 0:
        other = np.empty((len(plan), plan.shape[1]))
        _next_start(problem, restarts, other)
        restarts.counters[0] += 1
        restarts.counters[1] = _PAUSE
        rival_cost = _CLEARLY_BETTER * cost - rounding_error(problem)
        other_cost, _ = improve(model, problem, estimate.state, other, rival_cost)
        if other_cost < rival_cost:
            _copy(other, plan, np.intp(0))
            status = Status.SECOND_START
        cost = plan_cost(model, problem, estimate.state, plan)
    return cost, status.value
