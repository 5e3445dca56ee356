"""Every public function and class, held to the calling rules of the porting guide."""

import copy
import inspect
import re
import signal
import threading
import time
from functools import cache
from itertools import pairwise, takewhile

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import nnctrl as nn
from nnctrl.catalog import INIT_FILES
from nnctrl.legacy.compare.case import leaves
from nnctrl.matlab.values import cell
from nnctrl.nnet.functions.registry import TRANSFERS
from nnctrl.stats.read_only import ReadOnlyObject
from tools.calls import CALLS, Data, call, family_of, public

pytestmark = pytest.mark.filterwarnings("ignore::nnctrl.errors.NnctrlWarning")
SAMPLES = 41
NOT_CONSTRUCTED = {
    "an error or a warning": """
        NnctrlError ArgumentError DivergenceError FileFormatError LoopDivergenceError
        MissingToolError OriginalFailedError TooLargeError NnctrlWarning""",
    "made by compact": "CompactClassificationNeuralNetwork CompactRegressionNeuralNetwork",
    "made by crossval": """
        ClassificationPartitionedModel RegressionPartitionedModel
        RegressionPartitionedNeuralNetwork""",
    "made by identify": "NeuralStateSpace",
    "made by compare": "Comparison",
    "made by train": "TrainingRecord EpochState TrainingProblem",
    "made by DistanceNetwork": "Neuron",
    "an abstract base class": "Controller",
    "a dict, which holds any value as it is": "Struct",
}
ELEMENTWISE = {
    *TRANSFERS, "pmntanh", "sumsqr", "meansqr", "sumabs", "meanabs", "gadd", "gsubtract",
    "gmultiply", "gdivide", "dtansig", "dlogsig", "dpurelin", "dposlin", "dradbas", "dtribas",
    "dsatlin", "dsatlins", "dhardlim", "dhardlms", "gnegate", "gsqrt", "quant", "numfinite",
    "numnan",
}  # fmt: skip
# They store or pick values, and compute nothing with them. Text is a value too.
TAKE_ANY_VALUE = {"save", "writematrix", "xlswrite", "datasample"}
# Only the order of the scores counts, and MATLAB documents no limit on their range.
MAY_BE_INFINITE = {("rocmetrics", 1)}
REARRANGING = {
    "combvec",
    "nncopy",
    "num2cell",
    "tonndata",
    "vec2ind",
    "ind2vec",
    "catsamples",
    "shift",
    "concur",
    "cell2mat",
    "nncell2mat",
    "prunedata",
}
MAY_BE_EMPTY = {
    "adapt": "T", "adaptwb": "T", "configure": "T", "plotpc": "W B", "sim": "X", "tramnmx": "x",
    "postmnmx": "x", "trastd": "x", "poststd": "x", "encode": "X", "ploterrhist": "e",
    "network": "biasConnect", "save": "", "writematrix": "A",
}  # fmt: skip
# MATLAB documents the old constructors' P and T with Q1 and Q2 columns.
HAVE_OWN_SAMPLES = {
    "catsamples", "newff", "newcf", "newfit", "newpr", "newelm", "newlrn", "newfftd", "newdtdnn",
    "newnarx",
}  # fmt: skip


@cache
def data():
    return Data(SAMPLES)


def arguments_of(name):
    nn.rng(0)
    return list(CALLS[name](data()))


def parameters(name):
    return inspect.signature(public(name)).parameters


def parameter(name, place):
    """Return the name of an argument, unless it is one of ``*arguments``."""
    known = list(parameters(name).values())[: place + 1]
    return None if any(p.kind == p.VAR_POSITIONAL for p in known) else known[place].name


def label_of(name, path):
    """Return what an error must call an array: its key in a dict, or else its argument."""
    keys = [key for key in path if isinstance(key, str)]
    return keys[-1] if keys else parameter(name, path[0]) or ""


def is_cell(value):
    return type(value) is np.ndarray and value.dtype == object


def arrays_in(value, path=()):
    """Return the float arrays by their paths through lists, cells and dicts."""
    if type(value) is np.ndarray and value.dtype == float:
        return {path: value}
    if type(value) is dict:
        items = value.items()
    elif type(value) is list or is_cell(value):
        items = enumerate(value.flat if is_cell(value) else value)
    else:
        return {}
    return {at: a for key, item in items for at, a in arrays_in(item, (*path, key)).items()}


def replaced(value, changes, path=()):
    """Return a copy of `value` with other things at the paths that `changes` has."""
    if path in changes:
        return changes[path]
    if type(value) is dict:
        return {key: replaced(item, changes, (*path, key)) for key, item in value.items()}
    if type(value) is list:
        return [replaced(item, changes, (*path, i)) for i, item in enumerate(value)]
    if is_cell(value):
        return cell(replaced(list(value.flat), changes, path), value.shape)
    return value


def numbers(value):
    if isinstance(value, ReadOnlyObject):
        return numbers([vars(value).get(key) for key in ("LayerWeights", "TestSetOfRow", "AUC")])
    if isinstance(value, nn.DistanceNetwork):
        return [value.Weights]
    parts = leaves(list(value) if isinstance(value, tuple) else value, "")
    return [part for _, part in parts if isinstance(part, np.ndarray | float | int)]


def result(name, arguments):
    if "." in name:  # a method may change its object
        arguments = [arguments_of(name)[0], *arguments[1:]]
    nn.rng(1)
    made = call(name, arguments)
    if isinstance(made, nn.Controller):
        return [made.step(y, 1) for y in (0.1, 0.2, 0.3)]
    return numbers(made)


def test_every_public_name_has_a_call_or_a_reason():
    listed = " ".join(NOT_CONSTRUCTED.values()).split()
    assert sorted([*listed, *(name for name in CALLS if "." not in name)]) == sorted(nn.__all__)
    assert all(inspect.isclass(public(name)) for name in listed)


def has_samples(value):
    return SAMPLES in getattr(value, "shape", ())


def read_only(array):
    frozen = array.copy()
    frozen.flags.writeable = False
    return frozen


@pytest.mark.parametrize("name", CALLS)
def test_the_form_of_an_array_does_not_matter_and_arguments_stay_unchanged(name):
    arguments = arguments_of(name)
    before, arrays = copy.deepcopy(numbers(arguments)), arrays_in(arguments)
    expected = result(name, arguments)
    np.testing.assert_equal(numbers(arguments), before)

    def each(change, paths=arrays):
        return result(name, replaced(arguments, {path: change(arrays[path]) for path in paths}))

    def check(got, wanted):
        for pair in zip(got, wanted, strict=True):
            np.testing.assert_allclose(*pair, rtol=1e-7, atol=1e-9)

    if arrays:
        for form in [np.ndarray.tolist, np.asfortranarray, read_only]:
            check(each(form), expected)
    long = [path for path in arrays if has_samples(arguments[path[0]])]
    # Rounded, lipschit's regressors all repeat. An image's type says what its white is.
    if long and name not in ("lipschit", "imresize", "graythresh", "imbinarize"):
        check(each(lambda a: np.ceil(a).astype(np.int16), long), each(np.ceil, long))


@pytest.mark.parametrize("name", CALLS)
def test_an_empty_list_stands_for_an_argument_that_is_left_out(name):
    arguments = arguments_of(name)
    rest = list(parameters(name).values())
    rest = [p for p in rest[len(arguments) :] if p.kind != p.KEYWORD_ONLY]
    padded = [[] if argument is None else argument for argument in arguments]
    padded += [[] for _ in takewhile(lambda p: p.default is None, rest)]
    np.testing.assert_equal(result(name, padded), result(name, arguments))


def may_be_empty(name, label):
    return name in MAY_BE_EMPTY and (label is None or label in MAY_BE_EMPTY[name].split())


def may_be_infinite(name, path):
    return name in ELEMENTWISE | TAKE_ANY_VALUE or (name, path[0]) in MAY_BE_INFINITE


def with_entry(array, value):
    spoilt = array.copy()
    spoilt.flat[min(1, array.size - 1)] = value
    return spoilt


def spoilings(name, arguments, path, array):
    """Yield the changes of one array that the function has to refuse."""
    label = parameter(name, path[0])
    is_verb = path == (0,) and label == "X" and "arguments" in parameters(name)  # as in mapminmax
    if not (is_verb or name in TAKE_ANY_VALUE):
        yield "abc"
    if name in ELEMENTWISE:
        return
    if not may_be_infinite(name, path):
        yield with_entry(array, np.inf)
    # Elsewhere NaN marks what is unknown.
    if family_of(name) in ("sysid", "control", "som"):
        yield with_entry(array, np.nan)
    is_start = label in ("W1", "W2") and "trparms" in parameters(name)
    if not (is_start or name in REARRANGING or may_be_empty(name, label)):
        yield array[..., :0]
    partners = [a for a in arguments if has_samples(a) and a is not array]
    if has_samples(array) and partners and name not in HAVE_OWN_SAMPLES:
        yield np.delete(array, 0, array.shape.index(SAMPLES))
        if min(array.shape) > 1 and array.ndim == 2:
            yield array.T


def arrays_to_spoil(arguments):
    """Of a cell with many time steps, take the last: a check of the first alone would miss it."""
    for place, argument in enumerate(arguments):
        arrays = arrays_in(argument, (place,)).items()
        if is_cell(argument):
            yield from [(path, array) for path, array in arrays if array.size][-1:]
        else:
            yield from [(path, array) for path, array in arrays if array.size > 1]


def bad_data(name, arguments):
    """Yield a path, and what the function has to refuse there."""
    for path, array in arrays_to_spoil(arguments):
        for spoilt in spoilings(name, arguments, path, array):
            yield path, spoilt
    sequences = [i for i, a in enumerate(arguments) if is_cell(a) and has_samples(a)]
    if len(sequences) > 1 and name != "cattimesteps":  # which joins sequences of any lengths
        for place in sequences:
            yield (place,), arguments[place][:, 1:]


@pytest.mark.parametrize("name", CALLS)
def test_bad_data_are_refused_by_name(name):
    arguments = arguments_of(name)
    for path, spoilt in bad_data(name, arguments):
        with pytest.raises(nn.ArgumentError) as caught:
            call(name, replaced(arguments, {path: spoilt}))
        function, _, message = str(caught.value).partition(": ")
        assert function.rpartition(".")[2] == name.rpartition(".")[2]
        assert re.search(rf"\b{label_of(name, path)}\b", message), message


@pytest.mark.parametrize(
    "name", sorted(ELEMENTWISE | TAKE_ANY_VALUE | {name for name, _ in MAY_BE_INFINITE})
)
def test_inf_is_accepted_where_it_has_a_meaning(name):
    arguments = arguments_of(name)
    spoilt = {
        path: with_entry(array, np.inf)
        for path, array in arrays_to_spoil(arguments)
        if may_be_infinite(name, path)
    }
    assert spoilt
    assert len(result(name, replaced(arguments, spoilt))) == len(result(name, arguments))


def prolonged(before, argument):
    if isinstance(before, str) and before in ("IterationLimit", "MaxEpochs"):
        return 10**7
    if isinstance(argument, dict) and "maxiter" in argument:
        endless = dict.fromkeys(["critterm", "gradterm", "paramterm"], 0)
        return nn.settrain(argument, maxiter=10**7, repeat=10**7, eta=1e-8, **endless)
    if isinstance(argument, nn.network) and argument.trainFcn:
        argument = argument.copy()
        argument.trainParam.epochs, argument.divideFcn = 10**7, ""
        argument.adaptParam.passes = 10**7
    return argument


LONG = [
    "marq", "marqlm", "batbp", "incbp", "rpe", "igls", "loo", "nnoe", "nnarmax1", "nnarmax2",
    "nnssif", "nniol", "nnrarx", "nnrarmx2", "general", "lipschit", "train", "trainbr", "trainscg",
    "traingdx", "trainbfg", "trainbu", "trainru", "adapt", "gabp", "tunegrnn", "foagrnn", "newrbe",
    "fitrnet", "fitcnet", "identify", "trainAutoencoder", "ElasticNetworkLearning.RunSchedule",
    *INIT_FILES,
]  # fmt: skip


@cache
def long_data():
    data = Data(300_000)
    call("sim", CALLS["sim"](data))  # compile the kernel of large jobs first
    return data


@pytest.mark.parametrize("name", LONG)
def test_ctrl_c_returns_within_a_second(name):
    call(name, arguments_of(name))  # compile first
    arguments = [prolonged(*pair) for pair in pairwise([None, *CALLS[name](long_data())])]
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    ctrl_c = threading.Timer(0.15, signal.raise_signal, [signal.SIGINT])
    again = threading.Timer(10, signal.raise_signal, [signal.SIGINT])  # fail, and do not hang
    again.start()
    started = time.process_time()  # not the clock's, which a busy machine would stretch
    ctrl_c.start()
    try:
        with pytest.raises(KeyboardInterrupt), threadpool_limits(1):
            call(name, arguments)
    finally:
        ctrl_c.cancel()
        again.cancel()
        signal.signal(signal.SIGINT, before)
    assert time.process_time() - started < 1.15
