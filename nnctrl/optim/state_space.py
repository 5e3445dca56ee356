"""A dynamic model as the estimator and the planner see it: x⁺ = f(x, u).

The state x starts with the outputs y, and then an integrating disturbance for each of them. All
variables stand in one vector::

    x, u, the units

Each unit is a function of a weighted sum of earlier variables. Each entry of x⁺ is a copy of a
variable. So a delay line costs one copy for each sample of delay, and no product of matrices.

Units with the same sources and activation form a layer, and are computed together. Each layer has
a slot of one whole vector among the variables, so that no store overlaps another.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Indices
from nnctrl.core.activations import Kind
from nnctrl.core.compiled import inner_kernel, kernel
from nnctrl.core.memory import WIDEST_VECTOR, aligned
from nnctrl.core.sample import activate, tanh_unit
from nnctrl.core.vectors import (
    LANES,
    broadcast,
    load,
    multiply,
    multiply_add,
    padded,
    pointer,
    store,
)

SQUARE = -1
"""The kind of a unit that squares its sum. A product is the difference of two squares."""
_SLOT = WIDEST_VECTOR
_FIRST_VARIABLE, _UNIT_COUNT, _FIRST_TERM, _STOP_TERM, _KIND = range(5)


class Neuron(NamedTuple):
    """One unit: an activation of the bias plus the weighted variables."""

    sources: Sequence[int]
    weights: Sequence[float]
    bias: float
    kind: int


class StateSpace(NamedTuple):
    """The layers, as the kernels read them. `state_space` makes one."""

    layers: Indices
    """For each layer: its first variable, its number of units, its range of terms, and its kind."""
    sources: Indices
    """The variable of each term."""
    weights: Array
    """Terms × the slot."""
    biases: Array
    """Layers × the slot."""
    successors: Indices
    """The variable that each entry of x⁺ copies. It is never an earlier entry of x."""
    input_count: int
    output_count: int


def state_space(
    units: Sequence[Neuron], successors: Sequence[int], inputs: int, outputs: int
) -> StateSpace:
    """Gather units into layers. In the arguments, the units are numbered on from x and u."""
    given = len(successors) + inputs
    alike = defaultdict(list)
    for number, unit in enumerate(units):
        alike[tuple(unit.sources), unit.kind].append(number)
    groups = [each[at : at + _SLOT] for each in alike.values() for at in range(0, len(each), _SLOT)]
    sources = [source for group in groups for source in units[group[0]].sources]
    weights, biases = aligned(len(sources), _SLOT), aligned(len(groups), _SLOT)
    places = np.arange(given + len(units))
    layers = np.empty((len(groups), 5), np.intp)
    term = 0
    for layer, group in enumerate(groups):
        first, stop_term = padded(given) + layer * _SLOT, term + len(units[group[0]].sources)
        layers[layer] = first, len(group), term, stop_term, units[group[0]].kind
        for lane, number in enumerate(group):
            places[given + number] = first + lane
            weights[term:stop_term, lane] = units[number].weights
            biases[layer, lane] = units[number].bias
        term = stop_term
    copied = places[list(successors)]
    return StateSpace(layers, places[sources], weights, biases, copied, inputs, outputs)


def neurons(model: StateSpace) -> Iterator[tuple[int, Neuron]]:
    """Yield each unit with its place among the variables, in order of evaluation."""
    for (first, count, first_term, stop_term, kind), biases in zip(model.layers, model.biases):
        sources, weights = model.sources[first_term:stop_term], model.weights[first_term:stop_term]
        for lane in range(count):
            yield (
                first + lane,
                Neuron(sources.tolist(), weights[:, lane].tolist(), biases[lane], kind),
            )


@inner_kernel
def variable_count(model: StateSpace) -> int:
    return int(model.layers[-1, _FIRST_VARIABLE]) + _SLOT


@kernel
def advance(model: StateSpace, variables: Array, slopes: Array) -> None:
    """Replace x by f(x, u). `slopes` is laid out like `variables`, and gets each unit's f′."""
    values, derivatives = pointer(variables.ctypes.data), pointer(slopes.ctypes.data)
    weights, biases = pointer(model.weights.ctypes.data), pointer(model.biases.ctypes.data)
    for layer in range(len(model.layers)):
        first, count = model.layers[layer, _FIRST_VARIABLE], model.layers[layer, _UNIT_COUNT]
        for lane in range(0, count, LANES):
            total = load(biases, layer * _SLOT + lane)
            for term in range(model.layers[layer, _FIRST_TERM], model.layers[layer, _STOP_TERM]):
                source = broadcast(values[model.sources[np.uintp(term)]])
                total = multiply_add(source, load(weights, term * _SLOT + lane), total)
            store(values, first + lane, total)
            store(derivatives, first + lane, broadcast(1.0))
        kind = model.layers[layer, _KIND]
        if kind == Kind.TANH:  # with the kind known to the compiler, the loop is vectorised
            for unit in range(first, first + count):
                values[unit], derivatives[unit] = tanh_unit(values[unit])
        elif kind == SQUARE:
            for unit in range(first, first + count):
                derivatives[unit] = 2 * values[unit]
                values[unit] *= values[unit]
        elif kind != Kind.LINEAR:
            for unit in range(first, first + count):
                values[unit], derivatives[unit] = activate(kind, values[unit])
    for i in range(len(model.successors)):
        values[i] = values[model.successors[i]]


@kernel
def apply_jacobian(model: StateSpace, slopes: Array, changes: Array) -> None:
    """Replace δx by ∂f/∂x·δx + ∂f/∂u·δu, at the point where `advance` gave these slopes.

    Each column of `changes` is laid out like the variables. Their number must be `padded`.
    """
    rows, width = pointer(changes.ctypes.data), changes.shape[1]
    weights, derivatives = pointer(model.weights.ctypes.data), pointer(slopes.ctypes.data)
    for column in range(0, width, LANES):
        for layer in range(len(model.layers)):
            terms = range(model.layers[layer, _FIRST_TERM], model.layers[layer, _STOP_TERM])
            # Two sums at a time share their loads, and do not wait for each other.
            for lane in range(0, model.layers[layer, _UNIT_COUNT], 2):
                even = odd = broadcast(0.0)
                for term in terms:
                    change = load(rows, model.sources[np.uintp(term)] * width + column)
                    even = multiply_add(broadcast(weights[term * _SLOT + lane]), change, even)
                    odd = multiply_add(broadcast(weights[term * _SLOT + lane + 1]), change, odd)
                unit = model.layers[layer, _FIRST_VARIABLE] + lane
                at = unit * width + column
                store(rows, at, multiply(broadcast(derivatives[unit]), even))
                store(rows, at + width, multiply(broadcast(derivatives[unit + 1]), odd))
        for i in range(len(model.successors)):
            store(rows, i * width + column, load(rows, model.successors[i] * width + column))


def _variables(model: StateSpace, state: Array, inputs: Array) -> Array:
    given = np.append(state, inputs)
    return np.pad(given, (0, variable_count(model) - len(given)))


def simulate(model: StateSpace, state: Array, inputs: Array, samples: int = 1) -> Array:
    """Return the state after the inputs were held for this many samples."""
    variables, slopes = _variables(model, state, inputs), np.empty(variable_count(model))
    for _ in range(samples):
        advance(model, variables, slopes)
    return variables[: len(state)]


def linearise(model: StateSpace, state: Array, inputs: Array) -> tuple[Array, Array]:
    """Return A = ∂f/∂x and B = ∂f/∂u."""
    slopes, size = np.empty(variable_count(model)), len(state)
    advance(model, _variables(model, state, inputs), slopes)
    changes = np.eye(variable_count(model), padded(size + len(inputs)))
    apply_jacobian(model, slopes, changes)
    return changes[:size, :size], changes[:size, size : size + len(inputs)]
