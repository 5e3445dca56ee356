"""The estimator and the planner against the textbook, with two inputs and two outputs."""

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, minimize, nnls

from nnctrl.core.activations import Kind
from nnctrl.core.vectors import padded
from nnctrl.optim import kalman
from nnctrl.optim.constrained_plan import (
    differentiate,
    gauss_newton_terms,
    improve,
    new_problem,
    plan_cost,
)
from nnctrl.optim.quadratic_program import solve_quadratic_program
from nnctrl.optim.state_space import Neuron, linearise, simulate, state_space
from tests.support import assert_close, central_differences

_random = np.random.default_rng(0)
W1, W2 = _random.normal(0, 0.5, (3, 5)), _random.normal(0, 0.5, (2, 4))
C = np.eye(2, 5)
STATE = _random.normal(0, 0.3, 5)


def jacobian_of(function, point):
    return central_differences(function, point).T


def f(x, u):
    """Two states from the network, a delayed input, and two disturbances."""
    hidden = np.tanh(W1 @ [x[0], x[1], x[4], u[1] + x[3], 1])
    outputs = W2 @ [*hidden, 1]
    return np.array([outputs[0] + x[2], outputs[1], x[2], x[3], u[0]])


@pytest.fixture
def model():
    units = [Neuron([0, 1, 4, 6, 3], row[[0, 1, 2, 3, 3]], row[4], Kind.TANH) for row in W1]
    units.append(Neuron([7, 8, 9, 2], [*W2[0, :3], 1], W2[0, 3], Kind.LINEAR))
    units.append(Neuron([7, 8, 9], W2[1, :3], W2[1, 3], Kind.LINEAR))
    return state_space(units, [10, 11, 2, 3, 5], 2, 2)


@pytest.fixture
def problem(model):
    random = np.random.default_rng(1)
    problem = new_problem(model, 6, 3, 2)
    problem.error_weights[:] = random.random((6, 2))
    problem.move_weights[:] = 0.1, 0.3
    problem.references[:] = random.standard_normal((6, 2))
    problem.applied[:] = 0.1, -0.1
    return problem


def predictions(plan, x=STATE):
    outputs = []
    for step in range(6):
        x = f(x, plan.reshape(3, 2)[min(step, 2)])
        outputs.append(C @ x)
    return np.ravel(outputs)


def residuals(problem, plan):
    errors = predictions(plan).reshape(6, 2) - problem.references
    moves = np.diff(plan.reshape(3, 2), axis=0, prepend=[problem.applied])
    return np.append(np.sqrt(problem.error_weights) * errors, np.sqrt(problem.move_weights) * moves)


@pytest.mark.parametrize(("states", "hidden"), [(1, 1), (3, 9), (17, 16), (20, 35)])
def test_layers_that_are_wider_than_a_vector(states, hidden):
    random = np.random.default_rng(5)
    V, W = random.normal(0, 0.3, (hidden, states + 2)), random.normal(0, 0.3, (states, hidden + 1))
    given, outputs = range(states + 1), range(states + 1, states + 1 + hidden)
    units = [Neuron(given, row[:-1], row[-1], Kind.TANH) for row in V]
    units += [Neuron(outputs, row[:-1], row[-1], Kind.LINEAR) for row in W]
    model = state_space(units, range(outputs.stop, outputs.stop + states), 1, 1)

    def successor(z):
        return W @ [*np.tanh(V @ [*z, 1]), 1]

    z = random.standard_normal(states + 1)
    assert_close(simulate(model, z[:-1], z[-1:]), successor(z), 0, 1e-14)
    assert_close(np.hstack(linearise(model, z[:-1], z[-1:])), jacobian_of(successor, z), 0, 1e-8)


def test_the_filter_is_the_textbooks(model):
    random = np.random.default_rng(2)
    x, P, Q, R = STATE, np.eye(5), np.diag([0, 0.1, 0, 0.02, 0.03]), np.diag([0.5, 0.2])
    estimate = kalman.Estimate(x.copy(), P.copy(), Q.diagonal().copy(), R @ [1, 1], np.zeros(2))
    for lost in [[], [], [0], [], [1], [0, 1], []]:
        u, y = random.standard_normal((2, 2))
        y[lost] = np.nan
        kalman.predict(model, estimate, u)
        kalman.correct(estimate, y)

        A = jacobian_of(lambda x, u=u: f(x, u), x)
        x, P = f(x, u), A @ P @ A.T + Q
        seen = ~np.isnan(y)
        H = C[seen]
        K = P @ H.T @ np.linalg.inv(H @ P @ H.T + R[seen][:, seen])
        x, P = x + K @ (y[seen] - H @ x), (np.eye(5) - K @ H) @ P
        assert_close(estimate.state, x, 0, 1e-8)
        assert_close(estimate.covariance, P, 0, 1e-8)


def test_a_plans_cost_and_derivatives(model, problem):
    plan = np.random.default_rng(3).standard_normal(6)
    errors = residuals(problem, plan)
    assert_close(plan_cost(model, problem, STATE, plan.reshape(3, 2)), errors @ errors, 1e-12)

    differentiate(model, problem, plan.reshape(3, 2))
    sensitivities = problem.sensitivities.T.reshape(12, 8)
    assert_close(sensitivities[:, :6], jacobian_of(predictions, plan), 0, 1e-8)
    by_state = jacobian_of(lambda x: predictions(plan, x), STATE)
    assert_close(sensitivities[:, 6:], by_state[:, 2:4], 0, 1e-8)

    gradient, hessian = np.zeros(8), np.zeros((8, 8))
    gauss_newton_terms(problem, plan.reshape(3, 2), gradient, hessian)
    jacobian = jacobian_of(lambda v: residuals(problem, v), plan)
    assert_close(gradient[:6], jacobian.T @ errors, 0, 1e-8)
    assert_close(hessian[:6, :6], np.tril(jacobian.T @ jacobian), 0, 1e-8)


@pytest.mark.parametrize(("bound", "rate"), [(9, 9), (0.15, 9), (9, 0.05), (0.2, 0.1)])
def test_the_plan_is_the_one_that_scipy_finds(model, problem, bound, rate):
    problem.input_limits[0], problem.input_limits[1], problem.rates[:] = -bound, bound, rate
    plan = np.zeros((3, 2))
    cost, _ = improve(model, problem, STATE, plan, np.inf)

    before = np.append(problem.applied, np.zeros(4))
    expected = minimize(
        lambda v: np.sum(residuals(problem, v) ** 2),
        np.zeros(6),
        method="SLSQP",
        bounds=[(-bound, bound)] * 6,
        constraints=LinearConstraint(np.eye(6) - np.eye(6, k=-2), before - rate, before + rate),
        tol=1e-13,
    )
    assert_close(cost, expected.fun, 1e-7)
    assert_close(plan.ravel(), expected.x, 0, 1e-3)


def as_columns(normals):
    columns = np.zeros((normals.shape[1], padded(len(normals))))
    columns[:, : len(normals)] = normals.T
    return columns


def test_quadratic_programs_meet_the_kkt_conditions_with_dependent_constraints():
    random = np.random.default_rng(4)
    for size in random.integers(1, 8, 300):
        root = random.standard_normal((size + 1, size))
        hessian, gradient = root.T @ root, 5 * random.standard_normal(size)
        normals = random.integers(-1, 2, (4 * size, size)).astype(float)
        bounds, solution = random.integers(0, 3, 4 * size) / 2, np.empty(size)
        assert solve_quadratic_program(
            hessian, gradient, as_columns(normals), bounds.copy(), solution
        )
        slack = bounds - normals @ solution
        assert slack.min() > -1e-9
        active = normals * (slack < 1e-9)[:, None]
        assert nnls(active.T, -hessian @ solution - gradient)[1] < 1e-8


def test_an_infeasible_program_is_reported():
    normals, bounds = as_columns(np.array([[1.0], [-1.0]])), np.array([-1.0, -1.0])
    assert not solve_quadratic_program(np.eye(1), np.ones(1), normals, bounds, np.empty(1))
