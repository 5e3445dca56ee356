"""Networks whose units feed back into their inputs, and their exact derivatives.

A link adds to an input a multiple of some unit's output of a few steps earlier. That covers
output-error and ARMAX predictors, state-space models, and Elman and closed-loop networks. Let ρ
be a unit's gradient with respect to the weights at fixed inputs. Its full gradient is then::

    ψ(t) = ρ(t) + Σ over links: ∂unit/∂input · gain · ψ of the link's source at (t − lag)
"""

import operator
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Indices
from nnctrl.core.compiled import inner_kernel, kernel, uninterrupted_spans
from nnctrl.core.gauss_newton import gram
from nnctrl.core.least_squares import require_gauss_newton_memory
from nnctrl.core.memory import CACHE_NUMBERS, aligned, require_memory
from nnctrl.core.network import Link, Network
from nnctrl.core.objective import Loss, part
from nnctrl.core.sample import Wiring, backward, forward, propagate, weight_factors, wire
from nnctrl.core.vectors import padded

INPUT, SOURCE, LAG, STATE = range(4)
SHORTEST_BLOCK = 64


class Trajectory(NamedTuple):
    """What the kernels need to run a network through time. Here a sample is a row."""

    wiring: Wiring
    links: Indices
    gains: Array
    inputs: Array
    """What the inputs would be without the links."""
    steps: int
    """The length of each of the sequences that the rows hold, one after another."""
    signals: Array
    derivatives: Array


class Sensitivities(NamedTuple):
    """What the kernels need to carry derivatives along a trajectory."""

    states: Indices
    """The rows of the units whose derivatives are kept: the observed ones, then other sources."""
    factors: Wiring
    """For each free weight, the row of its unit and the row of the signal that it multiplies."""
    recent: Array
    """ψ by time, state and weight. It is a ring buffer in time, padded after the last weight."""
    deltas: Array


@inner_kernel
def advance(trajectory: Trajectory, weights: Array, t: int) -> None:
    """Compute the signals at time t, from those before it."""
    wiring, links, gains, inputs, steps, signals, derivatives = trajectory
    for i in range(inputs.shape[1]):
        signals[t, i] = inputs[t, i]
    age = t % steps
    for link in range(len(links)):
        if links[link, LAG] <= age:
            past = signals[t - links[link, LAG], links[link, SOURCE]]
            signals[t, links[link, INPUT]] += gains[link] * past
    forward(wiring, weights, signals[t], derivatives[t])


@inner_kernel
def differentiate(trajectory: Trajectory, weights: Array, psi: Sensitivities, t: int) -> int:
    """Compute ψ at time t, from the signals there and ψ before it; return its slot in `recent`."""
    wiring, links, gains, _, steps, signals, derivatives = trajectory
    states, factors, recent, deltas = psi
    age = t % steps
    last_slot = len(recent) - 1
    for state in range(len(states)):
        backward(wiring, weights, signals[t], derivatives[t], deltas, states[state])
        now = recent[t & last_slot, state]
        for q in range(len(factors)):
            now[q] = deltas[factors[q, 0]] * signals[t, factors[q, 1]]
        for link in range(len(links)):
            feedback = gains[link] * deltas[links[link, INPUT]]
            if links[link, LAG] <= age and feedback != 0.0:
                past = recent[(t - links[link, LAG]) & last_slot, links[link, STATE]]
                for q in range(len(now)):
                    now[q] += feedback * past[q]
    return t & last_slot


@kernel
def _run(trajectory: Trajectory, weights: Array, start: int, stop: int) -> None:
    for t in range(start, stop):
        advance(trajectory, weights, t)


@kernel
def _fill_jacobian(
    trajectory: Trajectory, weights: Array, psi: Sensitivities, start: int, jacobian: Array
) -> None:
    for t in range(len(jacobian)):
        now = psi.recent[differentiate(trajectory, weights, psi, start + t)]
        for output in range(jacobian.shape[1]):
            for q in range(jacobian.shape[2]):
                jacobian[t, output, q] = now[output, q]


@kernel
def _propagate_through_time(
    trajectory: Trajectory, weights: Array, deltas: Array, start: int, stop: int
) -> None:
    wiring, links, gains, _, steps, signals, derivatives = trajectory
    for t in range(stop - 1, start - 1, -1):
        propagate(wiring, weights, signals[t], derivatives[t], deltas[t], to_inputs=True)
        age = t % steps
        for link in range(len(links)):
            if links[link, LAG] <= age:
                sent = gains[link] * deltas[t, links[link, INPUT]]
                deltas[t - links[link, LAG], links[link, SOURCE]] += sent


class Recurrence:
    """A network with links, on its inputs. The `observed` rows are by default its outputs.

    The columns of `inputs` are consecutive times, or several sequences of `steps` times each.
    A link that reaches back before the start of a sequence adds nothing, so starting values
    belong in the inputs.
    """

    def __init__(
        self,
        network: Network,
        links: Sequence[Link],
        inputs: Array,
        observed: Sequence[int] | None = None,
        steps: int | None = None,
    ) -> None:
        self.network = network
        self.samples = inputs.shape[1]
        self.observed = np.r_[network.layers[-1].units] if observed is None else np.array(observed)
        others = {link.source for link in links} - set(self.observed.tolist())
        self._states = [*self.observed.tolist(), *sorted(others)]
        self._deepest = max((link.lag for link in links), default=0)
        table = [(k.input, k.source, k.lag, self._states.index(k.source)) for k in links]
        require_memory(2 * self.samples * network.row_count, "running the network over these data")
        self.trajectory = Trajectory(
            wire(network),
            np.array(table, np.intp).reshape(-1, 4),
            np.array([link.gain for link in links], float),
            np.array(inputs.T, order="C"),
            steps or self.samples,
            *np.ones((2, self.samples, network.row_count)),
        )

    @property
    def signals(self) -> Array:
        """The whole signal table of the last run, a sample in each column."""
        return self.trajectory.signals.T

    def run(self) -> Array:
        """Run through all times at the network's present weights; return what is observed."""
        weights = self.network.weights
        for span in uninterrupted_spans(self.samples, weights.size):
            _run(self.trajectory, weights, span.start, span.stop)
        return self.signals[self.observed]

    def deltas(self, output_gradient: Array) -> Array:
        """Back-propagate through time; return a loss's derivatives as times × signal rows."""
        network, signals = self.network, self.trajectory.signals
        deltas = np.zeros_like(signals)
        deltas[:, self.observed] = output_gradient.T
        for span in reversed(list(uninterrupted_spans(self.samples, network.weights.size))):
            _propagate_through_time(self.trajectory, network.weights, deltas, span.start, span.stop)
        return deltas

    def gradient(self, output_gradient: Array) -> Array:
        """Return a loss's gradient for the weights, given that with respect to the last `run`."""
        network, signals = self.network, self.trajectory.signals
        deltas = self.deltas(output_gradient)
        parts = [deltas[:, layer.units].T @ signals[:, layer.sources] for layer in network.layers]
        return np.concatenate(parts, axis=None)

    def sensitivities(self, free: Indices) -> Sensitivities:
        """Prepare to differentiate with respect to these weights."""
        slots = 1 << self._deepest.bit_length()  # a power of two, so that a mask wraps the time
        return Sensitivities(
            np.array(self._states, np.intp),
            weight_factors(self.network)[free].astype(np.uint64),
            aligned(slots, len(self._states), padded(len(free) + 1)),
            np.zeros(self.network.row_count),
        )

    def jacobians(self, psi: Sensitivities) -> Iterator[tuple[slice, Array]]:
        """Yield blocks of the last run's Jacobian: times × observed × (weights and one spare)."""
        shape = len(self.observed), len(psi.factors) + 1
        length = min(self.samples, max(SHORTEST_BLOCK, CACHE_NUMBERS // (2 * shape[0] * shape[1])))
        buffer = np.empty((length, *shape))
        for start in range(0, self.samples, length):
            block = buffer[: self.samples - start]
            _fill_jacobian(self.trajectory, self.network.weights, psi, start, block)
            yield slice(start, start + len(block)), block


class RecurrentFit:
    """The errors of a recurrence, as `StaticFit` has those of a feed-forward network."""

    def __init__(
        self, recurrence: Recurrence, free: Indices, targets: Array, gains: Array | None
    ) -> None:
        require_gauss_newton_memory(len(free))
        self._recurrence, self._free = recurrence, free
        self._targets, self._gains = targets, gains
        self._psi = recurrence.sensitivities(free)
        self._parameters: Array | None = None

    def squared_error(self, parameters: Array) -> float:
        """Return eᵀe."""
        errors = self._errors_at(parameters)
        if self._gains is not None:
            errors = errors * self._gains
        return float(np.vdot(errors, errors))

    def normal_equations(self, parameters: Array) -> tuple[Array, Array]:
        """Return JᵀJ and Jᵀe."""
        sums = reduce(operator.iadd, self._products(self._errors_at(parameters)))
        return sums[:, :-1], sums[:, -1]

    def _products(self, errors: Array) -> Iterator[Array]:
        for times, block in self._recurrence.jacobians(self._psi):
            block[..., -1] = errors[:, times].T
            if (gains := part(self._gains, times)) is not None and (gains != 1).any():
                block *= gains.T[..., None]
            yield gram(block.reshape(-1, block.shape[2]).T)

    def _errors_at(self, parameters: Array) -> Array:
        # Set on every call, since an objective on the same network may have changed them.
        self._recurrence.network.weights[self._free] = parameters
        if parameters is not self._parameters:
            self._errors = self._targets - self._recurrence.run()
            self._parameters = parameters
        return self._errors


class RecurrentObjective:
    """The loss of a recurrence, as `Objective` has that of a feed-forward network."""

    def __init__(
        self, recurrence: Recurrence, targets: Array, sample_weights: Array, loss: Loss
    ) -> None:
        self._recurrence = recurrence
        self._targets = targets
        self._sample_weights = sample_weights
        self._loss = loss
        self._output_gradient = np.empty(targets.shape)

    def __call__(self, weights: Array) -> tuple[float, Array]:
        """Return the loss and its gradient."""
        loss = self.value(weights)  # this also fills in the output gradient
        return loss, self._recurrence.gradient(self._output_gradient)

    def value(self, weights: Array) -> float:
        """Return the loss alone."""
        self._recurrence.network.weights[...] = weights
        outputs = self._recurrence.run()
        return self._loss(outputs, self._targets, self._sample_weights, self._output_gradient)
