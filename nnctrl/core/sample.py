"""The forward and the backward pass for one sample, compiled.

Recurrences and on-line training cannot be batched. They work on one column of the signal
table of `nnctrl.core.network`, described by a `Wiring`.
"""

import math
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from nnctrl.core import Array, Indices
from nnctrl.core.activations import LEAK, Activation, Kind
from nnctrl.core.combinations import biased_nearness
from nnctrl.core.compiled import inner_kernel, kernel
from nnctrl.core.elementary import exp, tanh
from nnctrl.core.network import Network
from nnctrl.errors import ArgumentError

Wiring = NDArray[np.uint64]
"""A row for each group of units, in order of evaluation. Unsigned, so indexing needs no sign test.

A group is a layer, or the neighbouring units of a mixed layer that have the same activation.
"""
FIRST_ROW, STOP_ROW, FIRST_SOURCE, SOURCE_COUNT, FIRST_WEIGHT = range(5)
KIND, BY_DISTANCE, STRAIGHT_THROUGH = range(5, 8)


def wire(network: Network, *, for_learning_rules: bool = False) -> Wiring:
    """Describe a network to the kernels.

    The classic learning rules need no exact gradient. For them a layer may measure distances,
    and a competition passes the gradient straight through, as if it were linear.
    """
    groups = []
    for layer in network.layers:
        _require_compiled(layer.activation, for_learning_rules)
        by_distance = layer.activation.combine is biased_nearness
        source_count = layer.sources.stop - layer.sources.start
        row = layer.units.start
        weight = layer.weights.start
        for kind, units in groupby(layer.kinds.tolist()):
            size = len(list(units))
            layout = row, row + size, layer.sources.start, source_count, weight
            groups.append((*layout, Kind(kind), by_distance, for_learning_rules))
            row += size
            weight += size * source_count
    return np.array(groups, np.uint64)


def _require_compiled(activation: Activation, for_learning_rules: bool) -> None:
    if activation.kinds == Kind.NOT_COMPILED:
        raise ArgumentError(
            f"the transfer function '{activation.name}' is not compiled, so it cannot be "
            "used in a network with feedback, or to learn sample by sample"
        )
    if activation.combine is np.dot:
        return
    if not for_learning_rules:
        raise ArgumentError(
            f"the '{activation.name}' layer uses distances or normalised sums, so it cannot be "
            "used in a network with feedback"
        )
    if activation.combine is not biased_nearness:
        raise ArgumentError("a radial or normalised layer cannot learn sample by sample")


def weight_factors(network: Network) -> Indices:
    """Return, for each weight, the row of its unit and the row of the signal that it multiplies."""
    grids = [np.mgrid[layer.units, layer.sources] for layer in network.layers]
    return np.concatenate([grid.reshape(2, -1).T for grid in grids])


@kernel
def forward(wiring: Wiring, weights: Array, signals: Array, derivatives: Array) -> None:
    """Compute each unit's output, and the derivative of its activation.

    `signals` comes with the inputs and the ones.
    """
    for group in range(len(wiring)):
        first, stop = wiring[group, FIRST_ROW], wiring[group, STOP_ROW]
        source, count = wiring[group, FIRST_SOURCE], wiring[group, SOURCE_COUNT]
        weight = wiring[group, FIRST_WEIGHT]
        kind = np.int64(wiring[group, KIND])
        by_distance = wiring[group, BY_DISTANCE]
        for row in range(first, stop):
            if by_distance:
                z = _bias_minus_distance(weights[weight : weight + count], signals[source:])
            else:
                z = 0.0
                for i in range(count):
                    z += weights[weight + i] * signals[source + i]
            signals[row] = z
            weight += count
        # With the kind known to the compiler, the loop has no branch and is vectorised.
        if kind == Kind.TANH:
            for row in range(first, stop):
                signals[row], derivatives[row] = tanh_unit(signals[row])
        elif kind == Kind.SIGMOID:
            for row in range(first, stop):
                signals[row], derivatives[row] = _sigmoid_unit(signals[row])
        elif kind == Kind.LINEAR:
            for row in range(first, stop):
                derivatives[row] = 1.0
        else:
            for row in range(first, stop):
                signals[row], derivatives[row] = activate(kind, signals[row])
        if _is_normalised(kind):
            _softmax(signals[first:stop])
        elif kind == Kind.WINNER:
            _compete(signals[first:stop])
            for row in range(first, stop):
                derivatives[row] = 1.0 if wiring[group, STRAIGHT_THROUGH] else 0.0


@kernel
def backward(
    wiring: Wiring, weights: Array, signals: Array, derivatives: Array, deltas: Array, row: int
) -> None:
    """Differentiate the signal in this row with respect to each net input and each input."""
    for i in range(len(deltas)):
        deltas[i] = 0.0
    deltas[row] = 1.0
    propagate(wiring, weights, signals, derivatives, deltas, to_inputs=True)


@inner_kernel
def propagate(
    wiring: Wiring,
    weights: Array,
    signals: Array,
    derivatives: Array,
    deltas: Array,
    to_inputs: bool,
) -> None:
    """Back-propagate the `deltas` of the outputs to each net input, and if asked to the inputs.

    The other deltas start at zero.
    """
    for group in range(len(wiring) - 1, -1, -1):
        first, stop = wiring[group, FIRST_ROW], wiring[group, STOP_ROW]
        source, count = wiring[group, FIRST_SOURCE], wiring[group, SOURCE_COUNT]
        weight = wiring[group, FIRST_WEIGHT]
        if _is_normalised(np.int64(wiring[group, KIND])):
            _softmax_backward(signals[first:stop], deltas[first:stop])
        is_first_layer = source + count == wiring[0, FIRST_ROW]
        for row in range(first, stop):
            delta = deltas[row] * derivatives[row]
            deltas[row] = delta
            if to_inputs or not is_first_layer:
                for i in range(count):
                    deltas[source + i] += delta * weights[weight + i]
            weight += count


@inner_kernel
def activate(kind: np.int64, z: float) -> tuple[float, float]:
    """Return f(z) and f′(z). For a whole-layer activation, this is the part within one unit."""
    if kind == Kind.TANH:
        return tanh_unit(z)
    if kind == Kind.LINEAR or kind == Kind.SOFTMAX or kind == Kind.WINNER:
        return z, 1.0
    if kind == Kind.SIGMOID:
        return _sigmoid_unit(z)
    if kind == Kind.RELU:
        return (0.0, 0.0) if z <= 0.0 else (z, 1.0)
    if kind == Kind.LEAKY_RELU:
        return (LEAK * z, LEAK) if z < 0.0 else (z, 1.0)
    if kind == Kind.ELU:
        return (math.expm1(z), math.exp(z)) if z < 0.0 else (z, 1.0)
    if kind == Kind.GELU:
        cdf = 0.5 * math.erfc(-z / math.sqrt(2.0))
        return z * cdf, cdf + z * math.exp(-0.5 * z * z) / math.sqrt(2.0 * math.pi)
    if kind == Kind.CLIP_UNIT:
        return _clip(z, 0.0)
    if kind == Kind.CLIP_SYMMETRIC:
        return _clip(z, -1.0)
    if kind == Kind.STEP:
        return _step(z, 0.0), 0.0
    if kind == Kind.SIGN:
        return _step(z, -1.0), 0.0
    if kind == Kind.GAUSSIAN:
        a = math.exp(-z * z)
        return a, -2.0 * z * a
    if kind == Kind.NORMALISED_GAUSSIAN:
        return -z * z, -2.0 * z
    if kind == Kind.TRIANGLE:
        return (0.0, 0.0) if abs(z) >= 1.0 else (1.0 - abs(z), -np.sign(z))
    if kind == Kind.SOFTSIGN:
        return z / (1.0 + abs(z)), 1.0 / (1.0 + abs(z)) ** 2
    if kind == Kind.SQUARE_SIGMOID:
        rest = 1.0 / (1.0 + z * z)
        return math.copysign(1.0 - rest, z), 2.0 * abs(z) * rest * rest
    if kind == Kind.RECIPROCAL:
        return 1.0 / z, -1.0 / (z * z)
    return math.nan, math.nan  # `wire` refuses any other kind


@inner_kernel
def tanh_unit(z: float) -> tuple[float, float]:
    """Return tanh z and its derivative."""
    a = tanh(z)
    return a, 1.0 - a * a


@inner_kernel
def _sigmoid_unit(z: float) -> tuple[float, float]:
    a = 1.0 / (1.0 + exp(-z))
    return a, a * (1.0 - a)


@inner_kernel
def _clip(z: float, lower: float) -> tuple[float, float]:
    if z < lower:
        return lower, 0.0
    if z > 1.0:
        return 1.0, 0.0
    return z, 1.0


@inner_kernel
def _step(z: float, lower: float) -> float:
    if math.isnan(z):
        return z
    return lower if z < 0.0 else 1.0


@inner_kernel
def _bias_minus_distance(weights: Array, sources: Array) -> float:
    """The net input of a competitive unit. The last of its weights is the bias."""
    bias = len(weights) - 1
    total = 0.0
    for i in range(bias):
        total += (weights[i] - sources[i]) ** 2
    return weights[bias] - math.sqrt(total)


@inner_kernel
def _is_normalised(kind: np.int64) -> bool:
    """Tell whether a softmax over the whole layer follows `activate`."""
    return bool(kind == Kind.SOFTMAX or kind == Kind.NORMALISED_GAUSSIAN)


@inner_kernel
def _softmax(values: Array) -> None:
    largest = values[0]
    for i in range(len(values)):
        largest = max(largest, values[i])
    total = 0.0
    for i in range(len(values)):
        values[i] = math.exp(values[i] - largest)
        total += values[i]
    for i in range(len(values)):
        values[i] /= total


@inner_kernel
def _softmax_backward(probabilities: Array, deltas: Array) -> None:
    mean = 0.0
    for i in range(len(deltas)):
        mean += probabilities[i] * deltas[i]
    for i in range(len(deltas)):
        deltas[i] = probabilities[i] * (deltas[i] - mean)


@inner_kernel
def _compete(values: Array) -> None:
    """Put 1 for the first of the largest values and 0 for the others; NaN for all if one is NaN."""
    winner = 0
    has_nan = False
    for i in range(len(values)):
        has_nan |= math.isnan(values[i])
        if values[i] > values[winner]:
            winner = i
    for i in range(len(values)):
        values[i] = math.nan if has_nan else 0.0
    values[winner] += 1.0
