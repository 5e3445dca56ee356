"""A `Model` in state-space form, for the estimator and the planner. Importing this loads Numba.

A controller measures y(k), and then sets u(k). So a unit that does not depend on the present input
is computed one sample early: the step from k to k + 1 computes it for the time k + 1. The other
units are computed for the time k. The state holds the older values that some unit reads.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Indices
from nnctrl.core.activations import Kind
from nnctrl.core.memory import require_memory
from nnctrl.core.model import (
    FlagUnknowns,
    Model,
    Processing,
    Project,
    RestoreUnknowns,
    Scale,
    Select,
    Source,
    Tap,
)
from nnctrl.errors import ArgumentError
from nnctrl.optim.state_space import (
    SQUARE,
    Neuron,
    StateSpace,
    neurons,
    state_space,
    variable_count,
)

_KINDS = {
    "purelin": Kind.LINEAR,
    "tansig": Kind.TANH,
    "logsig": Kind.SIGMOID,
    "poslin": Kind.RELU,
    "lrelu": Kind.LEAKY_RELU,
    "elu": Kind.ELU,
    "gelu": Kind.GELU,
    "satlin": Kind.CLIP_UNIT,
    "satlins": Kind.CLIP_SYMMETRIC,
    "radbas": Kind.GAUSSIAN,
    "tribas": Kind.TRIANGLE,
    "elliotsig": Kind.SOFTSIGN,
    "elliot2sig": Kind.SQUARE_SIGMOID,
    "netinv": Kind.RECIPROCAL,
}


class Signal(NamedTuple):
    """One row of an input or of a layer; or, with another `kind`, a variable of the controller."""

    kind: str
    number: int
    row: int = 0


class Term(NamedTuple):
    """A weight times a delayed signal."""

    weight: float
    signal: Signal
    delay: int = 0


class Unit(NamedTuple):
    """An activation of a sum of terms."""

    terms: list[Term]
    bias: float = 0.0
    kind: int = Kind.LINEAR


class Realisation(NamedTuple):
    """The state-space form, and what its state means."""

    system: StateSpace
    input_lines: Indices
    """For each state, the input that it is an old value of, or −1."""
    levels: Array
    """States × outputs: the change that raises an output by 1, now and in the past."""
    origin: Array
    """The state for which all outputs, now and in the past, are 0."""
    hidden: Indices
    """The states that are neither inputs nor outputs, old or new, nor disturbances."""


def affine_map(steps: Sequence[Processing], size: int) -> tuple[Array, Array]:
    """Return the matrix and the offset that do the processing of `size` signals."""
    matrix, offset = np.eye(size), np.zeros(size)

    def extended(constants: Array) -> tuple[Array, Array]:
        return np.vstack([matrix, np.zeros((len(constants), size))]), np.append(offset, constants)

    for step in steps:
        match step:
            case Scale(centre, gain, shift):
                matrix, offset = gain[:, None] * matrix, (offset - centre) * gain + shift
            case Project(projection):
                matrix, offset = projection @ matrix, projection @ offset
            case Select(rows, constants):
                matrix, offset = (part[rows] for part in extended(constants))
            case FlagUnknowns():  # the controller knows all of its inputs
                matrix, offset = extended(np.ones(len(offset)))
            case RestoreUnknowns(count):
                matrix, offset = matrix[:count], offset[:count]
            case _:
                raise ArgumentError("a controller's model may process its signals only linearly")
    return matrix, offset


def _tapped(model: Model, taps: Sequence[Tap], weights: Array, bias: Array) -> list[Unit]:
    """Return the weighted sums of these taps, with the inputs' processing in the weights."""
    terms: list[list[Term]] = [[] for _ in weights]
    start = 0
    for source, delays in taps:
        steps = model.inputs[source.number].processing if source.kind == "input" else ()
        matrix, offset = affine_map(steps, model.size_of(source))
        for delay in delays:
            block = weights[:, start : start + len(matrix)]
            start += len(matrix)
            bias = bias + block @ offset
            block = block @ matrix
            for unit, row in np.argwhere(block).tolist():
                terms[unit].append(Term(block[unit, row], Signal(*source, row), delay))
    return [Unit(*parts) for parts in zip(terms, bias)]


def _layer_units(model: Model, number: int) -> Iterator[tuple[Signal, Unit]]:
    layer = model.layers[number]
    if layer.combination != "sum":
        raise ArgumentError(f"layer {number + 1} of a controller's model must use weighted sums")
    names = np.broadcast_to(layer.activation, layer.size).tolist()
    for row, unit in enumerate(_tapped(model, layer.taps, layer.weights, layer.bias)):
        if names[row] not in _KINDS:
            raise ArgumentError(
                f"a controller's model cannot use '{names[row]}'; use one of {', '.join(_KINDS)}"
            )
        signal = Signal("layer", number, row)
        unit = unit._replace(kind=_KINDS[names[row]])
        if layer.factor is None:
            yield signal, unit
            continue
        # a·b = ((b + a)² − (b − a)²)/4
        plain, plus, minus = (signal._replace(kind=kind) for kind in ["plain", "plus", "minus"])
        (factor,) = _tapped(model, [layer.factor], np.eye(layer.size)[[row]], np.zeros(1))
        yield plain, unit
        yield plus, Unit([*factor.terms, Term(1.0, plain)], factor.bias, SQUARE)
        yield minus, Unit([*factor.terms, Term(-1.0, plain)], factor.bias, SQUARE)
        yield signal, Unit([Term(0.25, plus), Term(-0.25, minus)])


def _output_units(model: Model) -> Iterator[Unit]:
    for port in model.outputs:
        source = Source("layer", port.layer)
        yield from _tapped(
            model, [Tap(source)], *affine_map(port.processing, model.size_of(source))
        )


class _Schedule:
    """The units that the outputs need, in order of evaluation, and the delay lines that they read.

    A variable is a signal with an age: the number of steps since it was computed or set.
    """

    def __init__(self, units: dict[Signal, Unit], outputs: list[Signal]) -> None:
        self.units = units
        self.leads: dict[Signal, int] = {}
        """1 for a unit that is computed one sample early, and else 0."""
        self.depths: dict[Signal, int] = {}
        self.order: dict[Signal, None] = {}
        self._waiting = list(outputs)
        while self._waiting:
            self._place(self._waiting.pop())

    def lead(self, signal: Signal) -> int:
        if signal not in self.units:
            return 1 if signal.kind == "disturbance" else 0
        if signal not in self.leads:
            present = [term.signal for term in self.units[signal].terms if not term.delay]
            self.leads[signal] = min(map(self.lead, present), default=1)
        return self.leads[signal]

    def age(self, reader: Signal, term: Term) -> int:
        if term.signal.kind == "disturbance":
            return 0
        return self.lead(term.signal) - self.lead(reader) + term.delay

    def _place(self, signal: Signal) -> None:
        if signal in self.order or signal not in self.units:
            return
        for term in self.units[signal].terms:
            age = self.age(signal, term)
            if age:
                self.depths[term.signal] = max(age, self.depths.get(term.signal, 0))
                self._waiting.append(term.signal)
            else:
                self._place(term.signal)
        self.order[signal] = None


def realise(model: Model, order: Sequence[int], directions: Array | None = None) -> Realisation:
    """Return the state-space form, whose inputs are the model's in this order.

    Each output gets a disturbance d. If the model feeds that output back, then y = F(…) + d is what
    it feeds back. There d can be observed in every model, also in one that integrates or saturates.
    With `directions`, the first inputs get directions·d added instead.
    """
    units = dict(pair for n in range(len(model.layers)) for pair in _layer_units(model, n))
    ports = [Signal("input", n, row) for n, p in enumerate(model.inputs) for row in range(p.size)]
    controls = [Signal("control", i) for i in range(len(order))]
    readings = list(_output_units(model))
    outputs = [Signal("output", j) for j in range(len(readings))]
    disturbances = [Signal("disturbance", j) for j in range(len(readings))]
    for i, position in enumerate(order):
        units[ports[position]] = Unit([Term(1.0, controls[i])])
        if directions is not None and i < len(directions):
            units[ports[position]].terms.extend(map(Term, directions[i], disturbances))

    delayed = {term.signal for unit in units.values() for term in unit.terms if term.delay}
    fed_back: dict[Signal, int] = {}
    for j, reading in enumerate(readings):
        units[outputs[j]] = reading
        if len(reading.terms) == 1 and reading.terms[0].signal in delayed:
            gain, signal, _ = reading.terms[0]
            fed_back[signal] = j
            if directions is None:
                inner = signal._replace(kind="undisturbed")
                units[inner] = units[signal]
                units[signal] = Unit([Term(1.0, inner), Term(1 / gain, disturbances[j])])
        elif directions is None:
            units[outputs[j]] = Unit([*reading.terms, Term(1.0, disturbances[j])], reading.bias)

    schedule = _Schedule(units, outputs)
    size = 2 * len(outputs) + sum(schedule.depths.values())
    require_memory(4 * size * size, "a state estimator for this many lags")
    # Each delay line starts with its oldest value, so that it can shift in place.
    lines = [(s, age) for s, depth in schedule.depths.items() for age in range(depth, 0, -1)]
    states = [*product(outputs, [1]), *product(disturbances, [0]), *lines]
    variables = [*states, *product([*controls, *schedule.order], [0])]
    index = {variable: i for i, variable in enumerate(variables)}
    placed = []
    for reader in schedule.order:
        terms, bias, kind = units[reader]
        sources = [index[term.signal, schedule.age(reader, term)] for term in terms]
        placed.append(Neuron(sources, [term.weight for term in terms], bias, kind))
    successors = [index[signal, max(age - 1, 0)] for signal, age in states]
    system = state_space(placed, successors, len(controls), len(outputs))

    input_lines, origin, hidden = np.full(size, -1), np.zeros(size), []
    levels = np.eye(size, len(outputs))
    for i, (signal, _) in enumerate(lines, 2 * len(outputs)):
        if signal.kind == "input":
            input_lines[i] = list(order).index(ports.index(signal))
        elif signal in fed_back:
            reading = readings[fed_back[signal]]
            levels[i, fed_back[signal]] = 1 / reading.terms[0].weight
            origin[i] = -reading.bias / reading.terms[0].weight
        else:
            hidden.append(i)
    return Realisation(system, input_lines, levels, origin, np.array(hidden, np.intp))


def output_delays(system: StateSpace, inputs: int) -> Indices:
    """Return the samples until one of the first inputs acts on each output; 1 if it never does."""
    size = len(system.successors)
    reached = np.zeros(variable_count(system), bool)
    reached[size : size + inputs] = True
    delays = np.zeros(system.output_count, np.intp)
    wiring = {place: list(unit.sources) for place, unit in neurons(system)}
    for sample in range(1, size + 1):
        for place, sources in wiring.items():
            reached[place] = reached[sources].any()
        reached[:size] = reached[system.successors]
        delays[reached[: len(delays)] & (delays == 0)] = sample
        if delays.all():
            break
    return np.maximum(delays, 1)
