"""The numerics of `identify`."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import toeplitz
from scipy.signal import lfilter

from nnctrl.identification import race, starts
from nnctrl.identification.dynamics import Dynamics, Record
from nnctrl.identification.members import Evidence, Finalist, choose_members
from nnctrl.identification.noise_model import correlation_times, whitening_filters
from nnctrl.identification.simulation_error import Estimate, SimulationError
from nnctrl.identification.training import Prior, fitted_state
from nnctrl.identification.validation import Member, Split
from nnctrl.optim.levenberg_marquardt import levenberg_marquardt
from nnctrl.optim.scaled_damping import GeodesicDamping, ScaledDamping


def random_dynamics(hidden=3):
    """Three states, two inputs and two outputs."""
    random = np.random.default_rng(0)
    return Dynamics(3, *(0.3 * random.normal(size=s) for s in [(5, 6), (hidden, 6), (5, hidden)]))


def central_differences(function, point):
    steps = 1e-6 * np.eye(len(point))
    return np.array([(function(point + h) - function(point - h)) / 2e-6 for h in steps]).T


@pytest.mark.parametrize(("hidden", "input_affine"), [(3, False), (3, True), (0, False)])
def test_normal_equations_match_finite_differences(hidden, input_affine, monkeypatch):
    monkeypatch.setattr("nnctrl.core.recurrent.CACHE_NUMBERS", 0)  # so that blocks are short
    random, dynamics = np.random.default_rng(1), random_dynamics(hidden)
    records = [Record(*random.normal(size=(2, 2, length))) for length in (140, 9)]
    start = Estimate(dynamics, random.normal(size=(2, 3)))
    problem = SimulationError(start, records, Prior(0, input_affine).free(dynamics))
    problem.filters = [np.array([2.0]), random.normal(size=13)]
    assert_allclose(problem.evaluate(problem.start)[0].initial_states, start.initial_states)

    def errors(parameters):
        estimate, _ = problem.evaluate(parameters)
        rows = [pair for e in estimate.simulate(records)[1] for pair in zip(problem.filters, e)]
        return np.concatenate([lfilter(taps, 1, row) for taps, row in rows])

    point = problem.start + 0.01 * random.normal(size=len(problem.start))
    jacobian = -central_differences(errors, point)
    hessian, Jte = problem.normal_equations(point)
    assert_allclose(hessian, jacobian.T @ jacobian, rtol=1e-6, atol=1e-6)
    assert_allclose(Jte, jacobian.T @ errors(point), rtol=1e-6, atol=1e-6)
    moved = point + 0.01 * random.normal(size=len(point))
    expected = jacobian.T @ (errors(point) - errors(moved))
    assert_allclose(problem.projected_change(point, moved), expected, rtol=1e-6, atol=1e-6)
    assert problem.squared_error(point) == pytest.approx(np.sum(errors(point) ** 2))


def test_the_jacobian_of_a_step_matches_finite_differences():
    dynamics, point = random_dynamics(), np.linspace(-1, 1, 5)
    expected = central_differences(lambda z: dynamics.step(z[:3], z[3:])[0], point)
    values, jacobian = dynamics.step(point[:3], point[3:])
    assert_allclose(jacobian, expected, atol=1e-8)
    assert_allclose(values, dynamics.network().evaluate(point[:, None])[:, 0])


def test_whitening_keeps_the_outputs():
    dynamics, inputs = random_dynamics(), np.random.default_rng(2).normal(size=(2, 200))
    states, outputs = dynamics.simulate(inputs, np.ones(3))
    whitened, (state,) = dynamics.whitened(states, np.ones((1, 3)))
    new_states, new_outputs = whitened.simulate(inputs, state)
    assert_allclose(new_outputs, outputs, atol=1e-10)
    assert_allclose(np.cov(new_states), np.eye(3), atol=1e-10)
    assert_allclose(new_states.mean(axis=1), 0, atol=1e-10)


def test_a_window_gives_back_the_initial_state():
    dynamics, inputs = random_dynamics(), np.random.default_rng(3).normal(size=(2, 20))
    state = np.array([0.5, -1.0, 0.3])
    window = Record(inputs, dynamics.simulate(inputs, state)[1])
    assert_allclose(fitted_state(dynamics, window, np.full(2, 1e-6)), state, atol=1e-6)
    assert_allclose(fitted_state(dynamics, window, np.full(2, 1e3)), 0, atol=1e-3)


def test_the_subspace_estimate_finds_the_poles():
    u = np.random.default_rng(4).normal(size=(1, 400))
    records = [Record(u, lfilter([0, 1, 0.5], [1, -1.5, 0.7], u))]
    A = starts.subspace_model(records, 2, 10).M[:2, :2]
    assert_allclose(np.poly(A), [1, -1.5, 0.7], atol=1e-6)


@pytest.mark.parametrize("direct", [0.0, 0.3])
def test_feedthrough_is_found_where_there_is_some(direct):
    u, noise = np.random.default_rng(5).normal(size=(2, 1, 500))
    y = lfilter([direct, 1], [1, -0.7], np.tanh(u)) + 0.05 * noise
    assert starts.has_feedthrough([Record(u, y)]) == bool(direct)


def test_correlation_time_of_white_and_of_filtered_noise():
    noise = np.random.default_rng(6).normal(size=50_000)
    times = correlation_times(np.array([noise, lfilter([1], [1, -0.8], noise)]))
    assert_allclose(times, [1, (1 + 0.8) / (1 - 0.8)], rtol=0.1)
    time = correlation_times(lfilter([1], [1, -0.8], noise), power=2)
    assert time == pytest.approx((1 + 0.8**2) / (1 - 0.8**2), rel=0.1)


def coloured(denominator, length):
    return lfilter([1], denominator, np.random.default_rng(8).normal(size=(1, length)))


def test_resonant_noise_is_whitened_on_a_long_record_only():
    residual = coloured([1, -1.2, 0.8], 20_000)
    (taps,) = whitening_filters([residual])
    impulse_response = lfilter([1], [1, -1.2, 0.8], np.eye(300)[0])
    covariances = toeplitz(np.correlate(impulse_response, impulse_response, "full")[299:312])
    precision = np.linalg.inv(covariances + 0.1 * covariances[0, 0] * np.eye(13))
    assert_allclose(taps, precision[0] / np.sqrt(precision[0, 0]), atol=0.02)
    assert len(whitening_filters([residual[:, :1000]])[0]) == 1


def test_a_drift_keeps_its_gain_and_its_differences_count_too():
    drift = coloured([1, -1], 20_000)
    (taps,) = whitening_filters([drift])
    assert taps.sum() == pytest.approx((50 * np.mean(drift**2)) ** -0.5)
    assert_allclose(taps, [1, -1], atol=0.05)
    assert_allclose(whitening_filters([drift], only_gains=True), [[taps.sum()]])


def test_each_output_gets_the_same_share_of_the_criterion():
    residuals = np.vstack([1e-3 * coloured([1], 5000), coloured([1, -0.9], 5000)])
    filters = whitening_filters([residuals[:, :3000], residuals[:, 3000:]])
    first, second = (np.sum(lfilter(taps, 1, row) ** 2) for taps, row in zip(filters, residuals))
    assert first == pytest.approx(second)


@pytest.mark.parametrize("length", [100, 5000])
def test_a_residual_of_zero_gets_a_finite_filter(length):
    assert np.isfinite(whitening_filters([np.zeros((2, length))])).all()


class Linear:
    def __init__(self, matrix, targets):
        self.matrix, self.targets = matrix, targets

    def squared_error(self, parameters):
        return float(np.sum((self.targets - self.matrix @ parameters) ** 2))

    def normal_equations(self, parameters):
        errors = self.targets - self.matrix @ parameters
        return self.matrix.T @ self.matrix, self.matrix.T @ errors


def test_scaled_damping_takes_the_textbook_step_and_predicts_its_decrease():
    random = np.random.default_rng(7)
    J, targets = random.normal(size=(30, 3)) * [1e-2, 1, 1e3], random.normal(size=30)
    rule, decay = ScaledDamping(Linear(J, targets)), np.full(3, 0.2)
    trials = levenberg_marquardt(
        rule, np.zeros(3), targets @ targets, decay=decay, damping=3.0, rule=rule, shift=rule.shift
    )
    trial, damping = next(trials)
    diagonal = np.sum(J**2, axis=0)
    scales = diagonal + 1e-3 * np.median(diagonal)
    assert_allclose(trial.step, np.linalg.solve(J.T @ J + np.diag(0.2 + 3 * scales), J.T @ targets))
    assert rule.predicted_decrease(trial) == pytest.approx(trial.decrease)
    assert damping == pytest.approx(1.0)
    assert [next_damping for _, next_damping in islice(trials, 1)] == pytest.approx([1 / 3])


class Rosenbrock:
    """ŷ = [a, 10(b − a²)] has the target [1, 0]. It is quadratic, so one bent step is exact."""

    def outputs(self, p):
        return np.array([p[0], 10 * (p[1] - p[0] ** 2)])

    def squared_error(self, p):
        return float(np.sum(([1, 0] - self.outputs(p)) ** 2))

    def normal_equations(self, p):
        J = central_differences(self.outputs, p)
        return J.T @ J, J.T @ ([1, 0] - self.outputs(p))

    def projected_change(self, p, moved):
        return central_differences(self.outputs, p).T @ (self.outputs(moved) - self.outputs(p))


def test_a_bent_step_follows_a_curved_valley():
    rule, start = GeodesicDamping(Rosenbrock()), np.array([0.9, 0.81])
    options = {"decay": np.zeros(2), "damping": 1e-14, "rule": rule, "shift": rule.shift}
    bent, _ = next(levenberg_marquardt(rule, start, 0.01, **options, project=rule.bend))
    assert_allclose(bent.parameters, [1, 1], atol=1e-6)  # a straight one ends at b = 0.99


def finalist(validation_error, restart_error, pole=0.5, pull=0.0):
    """x⁺ = pole·x − pull·tanh(x) + u, and y = x."""
    M = np.array([[pole, 1, 0], [1, 0, 0]])
    dynamics = Dynamics(1, M, np.array([[1.0, 0, 0]]), np.array([[-pull], [0.0]]))
    return Finalist(Member(dynamics, None, None), validation_error, restart_error)


def chosen(neural, linear, samples, independent_samples=50):
    split = Split([Record(np.full((1, samples), 0.35), np.zeros((1, samples)))])
    members = choose_members(neural, linear, split, Evidence(independent_samples))
    return [each.validation_error for each in members]


def test_a_model_that_fails_from_an_estimated_state_is_not_chosen():
    leaning, second, linear = finalist(0.01, 5.0), finalist(0.02, 0.02), finalist(0.1, 0.1)
    assert chosen([leaning, second], linear, 100) == [0.02]
    assert chosen([leaning, None], linear, 100) == [0.1]


def test_those_that_tie_predict_together_and_a_long_record_judges_by_all_its_samples():
    neural = [finalist(1.4, 1.0), finalist(1.0, 3.0), finalist(3.0, 1.4)]
    assert chosen(neural, None, 100) == [1.0, 1.4]
    assert chosen(neural, None, 5000) == [1.4, 3.0]


def test_one_is_chosen_even_if_every_validation_diverged():
    assert chosen([finalist(np.inf, 1), finalist(np.inf, 2)], None, 100) == [np.inf]


def test_a_lucky_leader_gets_two_companions_unless_they_are_far_worse():
    assert chosen([finalist(e, 1) for e in (1, 1.8, 1.9, 2)], None, 100) == [1, 1.8, 1.9]
    assert chosen([finalist(e, 1) for e in (1, 1.8, 9)], None, 100) == [1]


@pytest.mark.parametrize(("steady_error", "best"), [(0.105, 2), (0.2, 1)])
def test_a_model_that_diverges_under_larger_inputs_must_be_clearly_better(steady_error, best):
    fragile = finalist(1, 0.1, pole=1.5, pull=1.2)
    assert fragile.member.dynamics.simulate(np.full((1, 100), 0.35), np.zeros(1))[1].max() < 1
    assert chosen([fragile, finalist(2, steady_error)], None, 5000, 5)[0] == best


@pytest.mark.parametrize(
    ("independent_samples", "survivors"),
    [(1e4, [1.0, 1.1]), (16, [1.1, 1.0, 1.6]), (4, [1.1, 1.6, 1.0, 9.0])],
)
def test_the_less_validation_tells_the_more_survive_and_small_ones_lead(
    independent_samples, survivors
):
    def candidate(error, hidden):
        estimate = Estimate(random_dynamics(hidden), None)
        return race.Candidate(Prior(), estimate, estimate, error)

    field = [candidate(9.0, 1), candidate(1.0, 15), candidate(1.1, 1), candidate(1.6, 1)]
    kept = race._survivors(field, 2, 13, Evidence(independent_samples))
    assert [each.error for each in kept] == survivors


@pytest.mark.parametrize(
    ("samples", "places"),
    [(1000, [24, 12, 6, 3, 6]), (10_000, [24, 12, 6, 3, 2]), (50_000, [24, 12, 6, 3, 2, 2])],
)
def test_only_a_long_record_gets_a_final_round(samples, places):
    rounds, refit = race._schedule(Split([Record(*np.zeros((2, 1, samples)))]), 24, 1e9)
    assert [each.places for each in (*rounds, refit)] == places
