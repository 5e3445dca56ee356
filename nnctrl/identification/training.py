"""Fitting a model to its simulation error.

The criterion is::

    Σⱼ |Fⱼeⱼ|² + α(|V|² + |W|²) + 0.1·|x₀|²

Fⱼ filters the errors eⱼ of output j, so that they count about as independent samples of variance 1;
see `noise_model`. The filters come from the residuals, and are renewed every few steps.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Mask
from nnctrl.identification.dynamics import Dynamics, Record
from nnctrl.identification.noise_model import LEAST_ERROR, whitening_filters
from nnctrl.identification.simulation_error import Estimate, SimulationError
from nnctrl.optim.levenberg_marquardt import Trial, levenberg_marquardt, penalised_cost
from nnctrl.optim.scaled_damping import GeodesicDamping, ScaledDamping

STEPS_PER_STAGE = 5
FIRST_DAMPING, NEAR_MINIMUM_DAMPING = 1e-3, 1e-7
_MOST_DAMPING = 1e10
_STATE_DECAY = 0.1
_NEGLIGIBLE_DECREASE = 1e-3  # the criterion is a log-likelihood, so this has no unit
_STATE_STEPS = 15


class Prior(NamedTuple):
    """What is assumed of the hidden units."""

    decay: float = 0.0
    input_affine: bool = False
    """They do not see u. Then the model stays linear in u, also outside the training range."""

    def free(self, dynamics: Dynamics) -> Mask:
        marks = dynamics.with_weights(np.ones(dynamics.weights.size))
        if self.input_affine:
            marks.V[:, dynamics.order : -1] = 0.0
        return marks.weights != 0


def _steps(
    rule: ScaledDamping, parameters: Array, decay: Array, damping: float
) -> Iterator[tuple[Trial, float]]:
    """Yield each accepted step with the next damping, until no step can be found."""
    cost = penalised_cost(rule, parameters, decay)
    bend = rule.bend if isinstance(rule, GeodesicDamping) else None
    trials = levenberg_marquardt(
        rule,
        parameters,
        cost,
        decay=decay,
        damping=damping,
        rule=rule,
        shift=rule.shift,
        project=bend,
    )
    hopeful = takewhile(lambda pair: pair[1] < _MOST_DAMPING, trials)
    return (pair for pair in hopeful if pair[0].improved)


def stages(
    start: Estimate, records: Sequence[Record], prior: Prior, damping: float
) -> Iterator[Estimate]:
    """Yield the estimate after every `STEPS_PER_STAGE` steps, until it has converged."""
    dynamics, free = start.dynamics, prior.free(start.dynamics)
    weight_decay = np.where(np.arange(len(free)) < dynamics.M.size, 0.0, prior.decay)
    decay = np.append(weight_decay[free], np.full(start.initial_states.size, _STATE_DECAY))
    problem = SimulationError(start, records, free)
    rule, parameters = GeodesicDamping(problem), problem.start
    _, residuals = problem.evaluate(parameters)
    while True:
        # The residual of a linear model is mostly its own error.
        problem.filters = whitening_filters(residuals, only_gains=not len(dynamics.V))
        steps = list(islice(_steps(rule, parameters, decay, damping), STEPS_PER_STAGE))
        if not steps:
            return
        last, damping = steps[-1]
        parameters = last.parameters
        estimate, residuals = problem.evaluate(parameters)
        yield estimate
        if sum(trial.decrease for trial, _ in steps) < _NEGLIGIBLE_DECREASE:
            return


def overall_error(residuals: Sequence[Array]) -> float:
    """Return the geometric mean of the outputs' RMS errors, which is infinite after divergence."""
    errors = np.sqrt(np.mean(np.hstack(residuals) ** 2, axis=1)) + LEAST_ERROR
    return float(np.nan_to_num(np.exp(np.mean(np.log(errors))), nan=np.inf, posinf=np.inf))


def trained(
    start: Estimate, records: Sequence[Record], prior: Prior, count: int, damping: float
) -> Estimate:
    """Return the best estimate of at most `count` stages. Through a filter, the error may rise."""
    estimates = islice(stages(start, records, prior, damping), count)
    return min(estimates, key=lambda each: overall_error(each.simulate(records)[1]), default=start)


def fitted_state(dynamics: Dynamics, window: Record, deviations: Array) -> Array:
    """Return the most probable initial state, given a few samples and the size of their errors.

    The model's state must be whitened, because the prior is N(0, I).
    """
    start = Estimate(dynamics, np.zeros((1, dynamics.order)))
    problem = SimulationError(start, [window], np.zeros(dynamics.weights.size, bool))
    problem.filters = list(1 / deviations[:, None])
    state = problem.start
    steps = _steps(ScaledDamping(problem), state, np.ones(dynamics.order), 1e-6)
    for trial, _ in islice(steps, _STATE_STEPS):
        state = trial.parameters
        if trial.decrease < _NEGLIGIBLE_DECREASE:
            break
    return state
