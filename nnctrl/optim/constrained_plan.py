"""The best plan of future inputs for a `StateSpace`, within hard limits on u and on its rate.

Row m of a plan is u(k + m), and the last row holds from then on. The plan minimises::

    J = Σ_j Σ_outputs q_j·(y(k + j) − r(k + j))² + Σ_m Σ_inputs ρ·(u(k + m) − u(k + m − 1))²
        + Σ_outputs w·e²

The limits on y are soft: the slack e is the most by which an output exceeds them in the horizon.

Each Gauss-Newton step solves a quadratic program, and an Armijo search shortens it. Every plan
that is tried is first clipped to the hard limits, so they hold whatever the solver does.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Indices
from nnctrl.core.compiled import allocating_kernel, inner_kernel, kernel
from nnctrl.core.memory import aligned
from nnctrl.core.vectors import padded
from nnctrl.optim.quadratic_program import solve_quadratic_program
from nnctrl.optim.state_space import StateSpace, advance, apply_jacobian, variable_count
from nnctrl.optim.vectors import add_scaled, dot

_ITERATIONS = 30
_TRIAL_ITERATIONS = 2
"""A second start is given up if it is not ahead of the first after this many iterations."""
_HALVINGS = 30
_SUFFICIENT_DECREASE = 1e-4
_TOLERANCE = 1e-8
"""The search ends when the predicted decrease is less than this fraction of the cost."""
_ROUNDING = 1e-28
"""Or less than this fraction of the sum of the squared outputs, which is their rounding error."""
_RIDGE = 1e-12
"""The fraction by which the Hessian's diagonal is raised, since it may be singular if ρ is 0."""


class Status(IntEnum):
    """How the search for a plan ended."""

    OPTIMAL = 0
    SECOND_START = 1
    ITERATION_LIMIT = 2
    NO_PROGRESS = 3


class Problem(NamedTuple):
    """What to minimise, and the predictions for the last plan that was evaluated."""

    references: Array
    """Steps × outputs, from r(k + 1) on."""
    error_weights: Array
    """q: steps × outputs."""
    slack_weights: Array
    """w. This and the next three have an entry for each output."""
    delays: Indices
    """The first step at which the plan can change the output."""
    output_limits: Array
    """The lowest and the highest values, in two rows."""
    slacks: Array
    move_weights: Array
    """ρ. This and the next two have an entry for each input of the plan."""
    input_limits: Array
    """The lowest and the highest values, in two rows."""
    rates: Array
    applied: Array
    """All inputs at k − 1: those of the plan, and then the measured disturbances."""
    measured: Array
    """Steps × measured disturbances, from time k on."""
    predictions: Array
    """Steps × outputs."""
    sensitivities: Array
    """Columns × outputs × steps: the derivatives of the predictions with respect to each entry
    of the plan, and then with respect to each integrating disturbance."""
    slopes: Array
    """Steps × variables. This and the next two are buffers for `advance` and `apply_jacobian`."""
    variables: Array
    changes: Array


def new_problem(model: StateSpace, steps: int, moves: int, inputs: int) -> Problem:
    """Return a problem with unit weights and no limits, whose plan sets the first `inputs`."""
    outputs = model.output_count
    columns = moves * inputs + outputs
    return Problem(
        references=np.zeros((steps, outputs)),
        error_weights=np.ones((steps, outputs)),
        slack_weights=np.ones(outputs),
        delays=np.zeros(outputs, np.intp),
        output_limits=np.outer([-np.inf, np.inf], np.ones(outputs)),
        slacks=np.zeros(outputs),
        move_weights=np.ones(inputs),
        input_limits=np.outer([-np.inf, np.inf], np.ones(inputs)),
        rates=np.full(inputs, np.inf),
        applied=np.zeros(model.input_count),
        measured=np.zeros((steps, model.input_count - inputs)),
        predictions=np.zeros((steps, outputs)),
        sensitivities=np.zeros((columns, outputs, steps)),
        slopes=aligned(steps, variable_count(model)),
        variables=aligned(variable_count(model)),
        changes=aligned(variable_count(model), padded(columns)),
    )


@inner_kernel
def _input_before(problem: Problem, plan: Array, move: int, i: int) -> float:
    return plan[move - 1, i] if move else problem.applied[i]


@inner_kernel
def _clip(problem: Problem, plan: Array) -> None:
    """Bring a plan within the limits. Where the two conflict, the bounds win over the rate."""
    for move in range(len(plan)):
        for i in range(plan.shape[1]):
            before, rate = _input_before(problem, plan, move, i), problem.rates[i]
            reachable = min(max(plan[move, i], before - rate), before + rate)
            plan[move, i] = min(
                max(reachable, problem.input_limits[0, i]), problem.input_limits[1, i]
            )


@kernel
def plan_cost(model: StateSpace, problem: Problem, state: Array, plan: Array) -> float:
    """Return J, and fill in the predictions and the slacks."""
    variables, states, inputs = problem.variables, len(state), plan.shape[1]
    for i in range(states):
        variables[i] = state[i]
    for output in range(model.output_count):
        problem.slacks[output] = 0.0

    cost = 0.0
    for step in range(len(problem.references)):
        if step < len(plan):
            for i in range(inputs):
                change = plan[step, i] - _input_before(problem, plan, step, i)
                cost += problem.move_weights[i] * change * change
                variables[states + i] = plan[step, i]
        for i in range(problem.measured.shape[1]):
            variables[states + inputs + i] = problem.measured[step, i]
        advance(model, variables, problem.slopes[step])
        for output in range(model.output_count):
            prediction = variables[output]
            problem.predictions[step, output] = prediction
            error = prediction - problem.references[step, output]
            cost += problem.error_weights[step, output] * error * error
            if step >= problem.delays[output]:
                below = problem.output_limits[0, output] - prediction
                above = prediction - problem.output_limits[1, output]
                problem.slacks[output] = max(problem.slacks[output], max(below, above))
    for output in range(model.output_count):
        cost += problem.slack_weights[output] * problem.slacks[output] * problem.slacks[output]
    return cost


@inner_kernel
def differentiate(model: StateSpace, problem: Problem, plan: Array) -> None:
    """Fill in the sensitivities of the predictions of the last `plan_cost`."""
    changes, states, inputs = problem.changes, len(model.successors), plan.shape[1]
    for row in range(states + model.input_count):
        for column in range(changes.shape[1]):
            changes[row, column] = 0.0
    for output in range(model.output_count):
        changes[model.output_count + output, plan.size + output] = 1.0
    for step in range(len(problem.references)):
        if step < len(plan):
            for i in range(inputs):
                for column in range(plan.size):
                    changes[states + i, column] = 1.0 if column == step * inputs + i else 0.0
        apply_jacobian(model, problem.slopes[step], changes)
        for output in range(model.output_count):
            for column in range(len(problem.sensitivities)):
                problem.sensitivities[column, output, step] = changes[output, column]


@allocating_kernel
def gauss_newton_terms(problem: Problem, plan: Array, gradient: Array, hessian: Array) -> None:
    """Fill in half the gradient of J, and the lower triangle of half its Gauss-Newton Hessian.

    The unknowns are the entries of the plan, and then the slacks.
    """
    inputs = plan.shape[1]
    for a in range(len(gradient)):
        gradient[a] = 0.0
        for b in range(a + 1):
            hessian[a, b] = 0.0
    for output in range(len(problem.slacks)):
        a = plan.size + output
        gradient[a] = problem.slack_weights[output] * problem.slacks[output]
        hessian[a, a] = problem.slack_weights[output]
    for move in range(len(plan)):
        for i in range(inputs):
            a, weight = move * inputs + i, problem.move_weights[i]
            change = plan[move, i] - _input_before(problem, plan, move, i)
            gradient[a] += weight * change
            hessian[a, a] += weight
            if move:
                gradient[a - inputs] -= weight * change
                hessian[a - inputs, a - inputs] += weight
                hessian[a, a - inputs] -= weight
    steps = len(problem.references)
    errors, weighted = np.empty(steps), np.empty(steps)
    for output in range(len(problem.slacks)):
        for step in range(steps):
            errors[step] = problem.predictions[step, output] - problem.references[step, output]
        for a in range(plan.size):
            for step in range(steps):
                weight = problem.error_weights[step, output]
                weighted[step] = weight * problem.sensitivities[a, output, step]
            gradient[a] += dot(weighted, errors)
            for b in range(a + 1):
                hessian[a, b] += dot(weighted, problem.sensitivities[b, output])


@inner_kernel
def _input_constraints(problem: Problem, plan: Array, normals: Array, bounds: Array) -> int:
    """Write the finite limits on u as step·normals ≤ bounds; return how many there are."""
    inputs, count = plan.shape[1], 0
    for move in range(len(plan)):
        for i in range(inputs):
            value, column = plan[move, i], move * inputs + i
            change = value - _input_before(problem, plan, move, i)
            for sign, room, is_rate in (
                (1.0, problem.input_limits[1, i] - value, False),
                (-1.0, value - problem.input_limits[0, i], False),
                (1.0, problem.rates[i] - change, True),
                (-1.0, problem.rates[i] + change, True),
            ):
                if room == math.inf:
                    continue
                normals[column, count] = sign
                if is_rate and move:
                    normals[column - inputs, count] = -sign
                bounds[count] = max(room, 0.0)  # negative where a bound has overruled the rate
                count += 1
    return count


@inner_kernel
def _output_constraints(problem: Problem, normals: Array, bounds: Array, count: int) -> int:
    """Add columns for the finite limits on y, after the first `count`; return the new count."""
    size = len(normals) - len(problem.slacks)
    for output in range(len(problem.slacks)):
        for side in range(2):
            sign, limit = 2.0 * side - 1.0, problem.output_limits[side, output]
            if sign * limit == math.inf:
                continue
            first = problem.delays[output]
            for column in range(size):
                sensitivities = problem.sensitivities[column, output, first:]
                add_scaled(normals[column, count : count + len(sensitivities)], sign, sensitivities)
            for step in range(first, len(problem.predictions)):
                normals[size + output, count] = -1.0
                room = sign * (limit - problem.predictions[step, output])
                bounds[count] = room + problem.slacks[output]
                count += 1
    return count


@inner_kernel
def rounding_error(problem: Problem) -> float:
    """Return the least decrease of the cost that can be told from rounding."""
    total = 0.0
    for step in range(len(problem.predictions)):
        for output in range(problem.predictions.shape[1]):
            prediction = problem.predictions[step, output]
            total += problem.error_weights[step, output] * prediction * prediction
    return _ROUNDING * total


@inner_kernel
def _quadratic_form(lower: Array, vector: Array) -> float:
    """Return vᵀHv, from the lower triangle of H."""
    total = 0.0
    for a in range(len(vector)):
        total += vector[a] * (2 * dot(vector[:a], lower[a]) + lower[a, a] * vector[a])
    return total


@allocating_kernel
def improve(
    model: StateSpace, problem: Problem, state: Array, plan: Array, rival_cost: float
) -> tuple[float, Status]:
    """Improve a plan in place; return its cost. Stop early if it stays above `rival_cost`."""
    moves, inputs = plan.shape
    size = plan.size + model.output_count
    constraints = padded(4 * plan.size + 2 * problem.predictions.size)
    gradient, step, hessian = np.empty(size), np.empty(size), np.empty((size, size))
    normals, bounds = np.empty((size, constraints)), np.empty(constraints)
    trial = np.empty((moves, inputs))
    _clip(problem, plan)
    cost = plan_cost(model, problem, state, plan)
    for iteration in range(_ITERATIONS):
        if iteration == _TRIAL_ITERATIONS and cost > rival_cost:
            break
        differentiate(model, problem, plan)
        gauss_newton_terms(problem, plan, gradient, hessian)
        for a in range(size):
            # A move with no effect and no weight has no gradient either, so it stays as it is.
            hessian[a, a] = hessian[a, a] * (1 + _RIDGE) if hessian[a, a] else 1.0
        normals.fill(0.0)
        count = _input_constraints(problem, plan, normals, bounds)
        count = _output_constraints(problem, normals, bounds, count)
        if not solve_quadratic_program(hessian, gradient, normals, bounds[:count], step):
            return cost, Status.NO_PROGRESS
        negligible = _TOLERANCE * cost + rounding_error(problem)
        predicted_decrease = -2 * dot(gradient, step) - _quadratic_form(hessian, step)
        if not predicted_decrease > negligible:
            return cost, Status.OPTIMAL

        length = 1.0
        for _ in range(_HALVINGS):
            for move in range(moves):
                for i in range(inputs):
                    trial[move, i] = plan[move, i] + length * step[move * inputs + i]
            _clip(problem, trial)
            trial_cost = plan_cost(model, problem, state, trial)
            if trial_cost < cost - _SUFFICIENT_DECREASE * length * predicted_decrease:
                break
            length /= 2
        else:
            return cost, Status.NO_PROGRESS
        misprediction = cost - trial_cost - predicted_decrease
        cost = trial_cost
        for move in range(moves):
            for i in range(inputs):
                plan[move, i] = trial[move, i]
        # The next step would gain about misprediction² / predicted_decrease.
        if misprediction * misprediction < negligible * predicted_decrease:
            return cost, Status.OPTIMAL
    return cost, Status.ITERATION_LIMIT
