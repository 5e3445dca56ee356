"""`identify` and its model, as a user meets them."""

import runpy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import dlsim, lfilter

import nnctrl as nn
from nnctrl.core.model_step import evaluate
from nnctrl.errors import ArgumentError, FileFormatError, NnctrlWarning
from nnctrl.matlab.struct import Struct
from nnctrl.stats.read_only import from_properties, properties


def plant(u, start=0.0):
    """A saturating input before a lag, far from zero. Its static curve is 50 + 10·tanh(u − 3)."""
    return 50 + lfilter([0, 2], [1, -0.8], np.tanh(u - 3), zi=[start])[0]


def steps(seed, length=400):
    return np.repeat(np.random.default_rng(seed).uniform(1, 5, length // 4), 4)


U, NEW = steps(0), steps(1, 200).clip(1.1, 4.9)
Y = plant(U) + 0.02 * np.random.default_rng(2).normal(size=len(U))


def fit(*arguments, **options):
    nn.rng(1)
    return nn.identify(*arguments, **{"order": 1, "hidden_units": 4, "effort": 0.02} | options)


@pytest.fixture(scope="module")
def model():
    return fit(U, Y, 0.5, input_names="valve", output_names="level", output_units="cm")


@pytest.fixture(scope="module")
def two_by_two():
    """A linear plant with feedthrough, from two tables of unequal length."""
    random, tables = np.random.default_rng(3), []
    for length in (150, 90):
        u = random.normal(size=(length, 2))
        y = dlsim((*MATRICES, 1), u, x0=3 * random.normal(size=2))[1]
        tables.append(pd.DataFrame(np.hstack([u, y]), columns=["a", "b", "p", "q"]))
    u, y = [t[["a", "b"]] for t in tables], [t[["p", "q"]] for t in tables]
    return fit(u, y, order=2, hidden_units=0), tables


MATRICES = np.array([[[0.7, 0.2], [0, 0.4]], [[1, 0], [1, 2]], [[1, 0], [0, 30]], [[1, 0], [0, 0]]])


def test_a_new_record_is_simulated_from_its_first_outputs(model):
    y = plant(NEW, start=-7.0)
    simulated = model.simulate(NEW, y[:20])
    assert simulated.shape == y.shape
    assert np.abs(simulated - y).max() < 0.2
    rmse = np.sqrt(np.mean((simulated - y)[20:] ** 2))
    assert_allclose(model.score(NEW, y), [[rmse], [100 * (1 - rmse / y[20:].std())]])
    assert not model.feedthrough
    assert_allclose(model.noise, 0.02, rtol=0.2)


def test_without_measurements_it_starts_at_rest(model):
    assert_allclose(model.simulate(np.full((1, 9), 4.0)), [[50 + 10 * np.tanh(1)] * 9], atol=0.1)


def test_equilibrium_and_linearisation_are_the_plants(model):
    assert_allclose(model.equilibrium(3.5).y, 50 + 10 * np.tanh(0.5), atol=0.1)
    A, B, C, D = model.linearize(3.5)
    assert_allclose(sorted(np.linalg.eigvals(A)), [0, 0.8], atol=0.01)
    gain = C @ np.linalg.solve(np.eye(2) - A, B) + D
    slope = (model.equilibrium(3.5001).y - model.equilibrium(3.4999).y) / 2e-4
    assert_allclose(gain[0], slope, rtol=1e-5)
    assert_allclose(gain, 10 / np.cosh(0.5) ** 2, rtol=0.05)


def test_several_signals_and_records_from_tables(two_by_two):
    model, tables = two_by_two
    assert (model.input_names, model.output_names) == (["a", "b"], ["p", "q"])
    assert model.feedthrough
    (A, B, C, D), (A0, B0, C0, D0) = model.linearize(), MATRICES
    assert_allclose([D, C @ B, C @ A @ B], [D0, C0 @ B0, C0 @ A0 @ B0], atol=1e-4)
    shuffled = [table[["q", "b", "p", "a"]] for table in tables]
    assert_allclose(model.score(shuffled, shuffled).fit, 100, atol=1e-3)


def test_the_lowered_model_simulates_the_same(model, two_by_two):
    for each, u in [(model, NEW[None]), (two_by_two[0], np.sin(np.arange(40.0)).reshape(2, 20))]:
        outputs, _ = evaluate(each.__model__(), u, each.equilibrium(u[:, 0]).x)
        assert_allclose(outputs, each.best_member().simulate(u), rtol=1e-7, atol=1e-7)


def test_the_result_repeats_on_any_number_of_workers(model):
    again = fit(U, Y, use_parallel=2)
    assert_array_equal(again.simulate(NEW), model.simulate(NEW))
    other = nn.identify(U, Y, order=1, hidden_units=4, effort=0.02)
    assert not np.array_equal(other.simulate(NEW), model.simulate(NEW))


def test_saving_and_loading(model, two_by_two, tmp_path):
    linear, tables = two_by_two
    model.save(tmp_path / "one")
    nn.save(tmp_path / "both", first=model, second=linear)
    both = nn.load(tmp_path / "both")
    for loaded in (nn.loadmodel(tmp_path / "one"), both.first):
        assert repr(loaded) == repr(model)
        assert_array_equal(loaded.simulate(U, Y[:20]), model.simulate(U, Y[:20]))
        assert_array_equal(loaded.simulate(U), model.simulate(U))
    assert_array_equal(both.second.simulate(tables[0]), linear.simulate(tables[0]))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"FormatVersion": 99}, "format version 99"), ({"input_scale": [[np.nan, 1]]}, "damaged")],
)
def test_a_damaged_or_newer_file_is_refused(model, tmp_path, change, message):
    model.save(tmp_path / "model")
    nn.save(tmp_path / "model", "-append", change)
    with pytest.raises(FileFormatError, match=message):
        nn.loadmodel(tmp_path / "model")


def test_inputs_outside_the_training_range_get_a_warning(model):
    with pytest.warns(NnctrlWarning, match="'valve' goes from 2 to 9.*trained from 1.0"):
        model.simulate([2, 9])


def test_outputs_that_the_inputs_do_not_explain_get_a_warning():
    with pytest.warns(NnctrlWarning, match="little better than the mean"):
        fit(U, np.random.default_rng(4).normal(size=len(U)), hidden_units=0)


def test_figures_and_repr(model, two_by_two, figures):
    linear, (table, _) = two_by_two
    model.plot(U, Y)
    model.plot_static_curve()
    linear.plot(table, table)
    run, curve, several = figures()
    assert [axes.get_ylabel() for axes in run.axes] == ["level (cm)", "error (cm)"]
    assert f"RMSE {model.score(U, Y).rmse[0]:.3g} cm" in run.axes[0].get_title("left")
    u, y = curve.axes[0].lines[0].get_data()
    assert_allclose(y, 50 + 10 * np.tanh(u - 3), atol=0.15)
    assert len(several.axes) == 4
    assert "order 1, 4 tanh units" in repr(model)
    assert "sample time: 0.5 s" in repr(model)


@pytest.mark.parametrize(
    ("u", "y", "message"),
    [
        (U, Y[:-1], "equally long, but have 400 and 399"),
        ([U, U[:100]], [Y, Y[:99]], r"u\[1\] and y\[1\] must be equally long"),
        ([U, U], Y, "same number of records.*vstack"),
        ([U, np.vstack([U, U])], [Y, Y], r"u\[1\] has 2 signals"),
        (U[:10], Y[:10], "too short: they have 10 samples"),
        (U[:45], Y[:45], "too short for a model of order 1 with 4 hidden units"),
        (np.ones(400), Y, "input 'u' in u is constant"),
        (U, {"level": Y, "flow": 0 * Y}, "output 'flow' in y is constant"),
        (U, np.where(np.arange(400) == 7, np.nan, Y), r"y must not hold NaN.*\[7\]"),
        (U, pd.DataFrame({"level": Y * np.nan}), "column 'level' of y must not hold NaN"),
        (U[:, None], Y[:, None], "looks transposed"),
    ],
)
def test_bad_records_are_refused(u, y, message):
    with pytest.raises(ArgumentError, match=f"^identify: .*{message}"):
        fit(u, y)


def test_bad_arguments_of_the_model_are_refused(model):
    for call, message in [
        (lambda: model.simulate(U[:5], Y[:6]), "y_start has 6 samples"),
        (lambda: model.simulate(U[:, None]), "looks transposed"),
        (lambda: model.simulate({"pump": U}), "no column 'valve'"),
        (lambda: model.score(U[:20], Y[:20]), "leaves none"),
        (lambda: model.equilibrium([1, 2]), "a number for each"),
    ]:
        with pytest.raises(ArgumentError, match=message):
            call()


def test_an_export_runs_without_the_model(model, tmp_path):
    nn.export(model, tmp_path / "tank.py")
    step = runpy.run_path(str(tmp_path / "tank.py"))["tank"]
    state, outputs = model.equilibrium(NEW[0]).x, []
    for u in NEW[:30]:
        y, state = step([u], state)
        outputs.append(y.item())
    assert_allclose(outputs, model.best_member().simulate(NEW[:30]))


def test_a_member_that_runs_away_is_left_out_of_the_median(model):
    best = model.members[0]
    runaway = Struct(best, M=best.M.copy())
    runaway.M[-1, -1] += 1e6
    both = from_properties(type(model), properties(model) | {"members": [best, runaway]})
    u = np.full(50, model.input_scale[0, 0])
    assert np.array_equal(both.simulate(u), model.best_member().simulate(u))
