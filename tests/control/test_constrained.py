"""The constrained predictive controller in closed loop."""

import pickle

import numpy as np
import pytest

import nnctrl as nn

LIMITS = {"ulim_min": -1, "ulim_max": 1}
LONG = {"N2": 40, "Nu": 3, "rho": 1}


def linear(a, b, nk=1):
    return {"NN": [len(a), len(b), nk], "NetDef": ["L", "L"], "W1": [*a, *b, 0], "W2": [1, 0]}


def dynamics(model):
    """Return y(k) of a linear model, from lists of past outputs and inputs, oldest first."""
    na, nb, nk = model["NN"]
    a, b = model["W1"][:na], model["W1"][na:-1]
    return lambda y, u: np.dot(a, y[: -na - 1 : -1]) + np.dot(b, u[-nk : -nk - nb : -1])


def close_loop(controller, plant, reference=0.8, noise=0.02, load=0.0, lost=0.0, samples=1200):
    random = np.random.default_rng(0)
    errors = random.normal(0, noise, samples)
    errors[random.random(samples) < lost] = np.nan
    outputs, inputs, controls = [0.0] * 3, [0.0] * 20, []
    for k, error in enumerate(errors):
        outputs.append(plant(outputs, inputs))
        controls.append(controller.step(outputs[-1] + error, reference))
        inputs.append(controls[-1] + (load if k > 200 else 0))
    return np.array(outputs[3:]), np.array(controls)


SLOW = linear([1.9, -0.9025], [0.0025])
TANH = {"NN": [1, 1, 1], "NetDef": ["H", "L"], "W1": [0.8, 0.4, 0], "W2": [1, 0]}
PLANTS = {  # the model, the settings, and the plant if it is not the model
    "slow": (SLOW, LONG, None),
    "slow, default horizon": (SLOW, {}, None),
    "slow, rate limit": (SLOW, LONG | {"dulim": 0.02}, None),
    "twice the gain": (SLOW, LONG, dynamics(linear([1.9, -0.9025], [0.005]))),
    "other poles, more delay": (SLOW, LONG, dynamics(linear([1.8, -0.81], [0.01], 4))),
    "non-minimum phase": (linear([1.5, -0.56], [-0.1, 0.16]), {"N2": 25}, None),
    "delayed": (linear([0.9], [0.1], 12), {"N2": 20}, None),
    "integrating": (linear([1], [0.05]), {}, None),
    "double integrator": (linear([2, -1], [0.005, 0.005]), {"N2": 20}, None),
    "unstable": (linear([1.1], [0.2]), LONG, dynamics(linear([1.13], [0.22]))),
    "no past outputs": (linear([], [0.5, 0.5]), {}, None),
    "no weight on moves": (linear([0.9], [0.1]), {"rho": 0, "Nu": 7}, None),
    "nonlinear": (TANH, {}, lambda y, u: np.tanh(0.8 * y[-1] + 0.6 * u[-1])),
    "beyond the model's range": (TANH | {"W2": [0.7, 0]}, {}, dynamics(linear([0.7], [0.45]))),
}


@pytest.mark.parametrize("load", [0, 0.3])
@pytest.mark.parametrize("name", PLANTS)
def test_noise_and_a_load_leave_no_offset_and_break_no_limit(name, load):
    model, settings, plant = PLANTS[name]
    controller = nn.ConstrainedPredictiveController(model, **settings, **LIMITS)
    y, u = close_loop(controller, plant or dynamics(model), load=load)
    assert abs(y[600:].mean() - 0.8) < 0.004
    assert y[600:].std() < 0.02  # the sensor's noise
    assert np.abs(u).max() <= 1
    assert np.abs(np.diff(u, prepend=0)).max() <= settings.get("dulim", 2) + 1e-15


@pytest.mark.parametrize(("y_unit", "u_unit"), [(1e6, 1e-3), (1e-7, 1e5)])
def test_the_units_do_not_matter(y_unit, u_unit):
    def run(y_unit, u_unit):
        gain = y_unit / u_unit
        model = linear([1.9, -0.9025], [0.0025 * gain])
        controller = nn.ConstrainedPredictiveController(
            model, 40, 3, gain**2, 0.1 * u_unit, ulim_min=-u_unit, ulim_max=u_unit
        )
        signals = 0.8 * y_unit, 0.02 * y_unit, 0.3 * u_unit
        return close_loop(controller, dynamics(model), *signals, samples=300)[0] / y_unit

    np.testing.assert_allclose(run(y_unit, u_unit), run(1, 1), atol=1e-6)


def test_it_goes_on_through_lost_measurements():
    controller = nn.ConstrainedPredictiveController(SLOW, **LONG, **LIMITS)
    assert controller.step(np.nan, 0) == 0
    y, _ = close_loop(controller, dynamics(SLOW), load=0.3, lost=0.5)
    assert abs(y[600:].mean() - 0.8) < 0.004
    with pytest.raises(nn.ArgumentError, match="y must be a finite number, or NaN if it is lost"):
        controller.step(np.inf, 0.8)


def test_a_script_goes_on_through_lost_measurements():
    losses = iter(np.resize([0, 0, np.nan], 200))
    plant = {"mat_model": lambda t, x, u: u - x, "model_out": lambda x: x + next(losses), "x0": 0}
    run = nn.npccon1(
        **plant, nnfile=linear([0.8], [0.25]), refty=1, samples=150, constrained=True, plot=False
    )
    assert np.isnan(run.y_data).sum() == 50
    assert abs(run.u_data[-1] - 1) < 1e-3


def test_a_copy_goes_on_as_the_original_does():
    controller = nn.ConstrainedPredictiveController(TANH, **LIMITS)
    controller.step(0.1, 0.5)
    copied = pickle.loads(pickle.dumps(controller))
    assert [copied.step(y, 0.5) for y in (0.2, 1)] == [controller.step(y, 0.5) for y in (0.2, 1)]


def test_the_first_measurement_overrules_y_0():
    controller = nn.ConstrainedPredictiveController(SLOW, **LONG, u_0=300)
    assert max(abs(controller.step(300, 300) - 300) for _ in range(20)) < 1e-3


def test_a_limit_that_is_assigned_overrules_the_rate():
    controller = nn.ConstrainedPredictiveController(SLOW, **LONG, dulim=0.1, u_0=2)
    controller.ulim_max = 1
    assert controller.step(0, -5) == 1
    np.testing.assert_allclose(controller.plan, [1, 0.9, 0.8])


def test_a_soft_limit_holds_the_output_below_its_reference():
    controller = nn.ConstrainedPredictiveController(SLOW, **LONG, **LIMITS, ylim_max=0.5)
    y, _ = close_loop(controller, dynamics(SLOW), noise=0, samples=400)
    assert y.max() < 0.505
    assert abs(y[-1] - 0.5) < 0.005
