"""Calls that look like mistakes, but that MATLAB accepts and scripts make."""

from contextvars import copy_context

import numpy as np
import pytest

import nnctrl as nn
from nnctrl.errors import ArgumentError
from nnctrl.matlab.habits import IN_SCRIPT

X = np.random.default_rng(0).uniform(-1, 1, (3, 12))
T = np.array([X[0] > 0, X[0] <= 0], float)
NO_INPUTS, NO_TARGETS = X[:, :0], T[:, :0]


@pytest.mark.parametrize("make", [nn.newgrnn, nn.newpnn, lambda x, t: nn.newelm(x, t, 2)])
def test_no_samples_give_no_outputs(make):
    net = make(X, T)
    assert nn.sim(net, NO_INPUTS, nargout=3)[0].shape == (2, 0)
    with pytest.raises(ArgumentError, match="must have 3 rows"):
        nn.sim(net, NO_TARGETS)


def test_no_samples_cannot_train():
    with pytest.raises(ArgumentError, match="is empty"):
        nn.train(nn.newff(X, T, 2), NO_INPUTS, NO_TARGETS)


def test_scores_of_no_samples():
    fraction, counts = nn.confusion(NO_TARGETS, NO_TARGETS, nargout=2)
    assert np.isnan(fraction)
    assert counts.tolist() == [[0, 0], [0, 0]]
    assert np.isnan(nn.regression(NO_TARGETS, NO_TARGETS)).all()
    assert np.isnan(nn.perform(nn.patternnet(), NO_TARGETS, NO_TARGETS))
    assert np.isnan(nn.mse(NO_TARGETS))
    assert nn.sse(NO_TARGETS) == 0


@pytest.mark.parametrize("step", [nn.mapminmax, nn.mapstd, nn.processpca, nn.removeconstantrows])
@pytest.mark.parametrize("form", ["apply", "reverse"])
def test_processing_of_no_samples(step, form):
    assert step(form, NO_INPUTS, step(X)[1]).shape == (3, 0)


def test_targets_of_sim_are_zero_by_default():
    y, _, _, errors, performance = nn.sim(nn.newff(X, T, 2), X, nargout=5)
    np.testing.assert_array_equal(errors, -y)
    assert performance == pytest.approx(np.mean(y**2))


def test_surplus_transfer_functions_are_left_out():
    with pytest.warns(UserWarning, match="only the first 2 are used"):
        net = nn.newff(X, T, 2, ["logsig", "tansig", "purelin"])
    assert [layer.transferFcn for layer in net.layers] == ["logsig", "tansig"]


def test_target_connections_change_nothing():
    with pytest.warns(UserWarning, match="targetConnect is obsolete"):
        net = nn.network(1, 2, [1, 1], [1, 0], [[0, 0], [1, 0]], [0, 1], [1, 0])
    assert net.outputConnect.tolist() == [False, True]


def test_processing_is_set_as_a_whole():
    net = nn.configure(nn.fitnet(2), X, T)
    net.inputs[0].processParams[1] = {"ymin": 0}
    np.testing.assert_allclose(net.inputs[0].processedRange, [[0, 1]] * 3)
    net.inputs[0].processParams = [{}, {"ymax": 3}]
    np.testing.assert_allclose(net.inputs[0].processedRange, [[-1, 3]] * 3)
    with pytest.raises(ArgumentError, match="a struct for each"):
        net.inputs[0].processParams = [{}]
    net.inputs[0].processFcns = ""
    assert net.inputs[0].processFcns == []


def test_a_series_may_fill_just_the_delays():
    Xs, Xi, _, Ts, *_ = nn.preparets(nn.narnet([1, 2]), [], [], nn.con2seq([5, 7]))
    assert Xs.shape == Ts.shape == (1, 0)
    assert nn.cell2mat(Xi).tolist() == [[5, 7]]


def test_a_radial_network_takes_sequences():
    net = nn.newrbe(nn.con2seq(X), nn.con2seq(T))
    np.testing.assert_allclose(net(X), T, atol=1e-9)


def test_a_perceptron_without_sizes_has_no_boundary():
    net = nn.perceptron()
    assert nn.plotpc(net.IW[0, 0], net.b[0]) == []


@pytest.mark.parametrize("make", [nn.fitnet, nn.patternnet])
def test_constant_targets_are_returned(make):
    with pytest.warns(UserWarning, match="every row of T is constant"):
        net = nn.train(make(2), X, np.ones((2, 12)))
    np.testing.assert_array_equal(net(X[:, :3] + 5), np.ones((2, 3)))


def test_constant_inputs_give_the_mean():
    net = nn.fitnet(2)
    net.divideFcn = ""
    with pytest.warns(UserWarning, match="every row of X is constant"):
        net = nn.train(net, np.ones((2, 12)), X[:1])
    np.testing.assert_allclose(net([[1], [1]]), X[0].mean(), atol=1e-6)


def test_two_columns_are_not_trained_as_one_sample():
    with pytest.raises(ArgumentError, match="it may be transposed"):
        nn.train(nn.fitnet(2), X[:1].T, X[1:2].T)


@pytest.fixture
def script():
    context = copy_context()
    context.run(IN_SCRIPT.set, True)
    return context


def test_a_script_may_run_a_network_without_sizes(script):
    with pytest.warns(UserWarning, match="no sizes yet"):
        assert script.run(nn.sim, nn.fitnet(2), X).shape == (0, 12)


def test_a_script_goes_on_with_one_sample(script):
    with pytest.warns(UserWarning, match="it may be transposed"):
        net = script.run(nn.newff, X, X[:1].T, 2)
    assert net.layers[1].size == 0


def test_postreg_can_hide_its_plot():
    assert nn.postreg([3, 5, 7], [1, 2, 3], "hide") == pytest.approx((2, 1, 1))
