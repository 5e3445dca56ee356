"""The filtered simulation error on one record, and its derivatives. Importing this loads Numba."""

from collections.abc import Sequence

import numpy as np

from nnctrl.core import Array, Mask
from nnctrl.core.compiled import kernel
from nnctrl.core.gauss_newton import gram
from nnctrl.core.least_squares import require_gauss_newton_memory
from nnctrl.core.vectors import LANES, broadcast, load, multiply_add, padded, pointer, store
from nnctrl.identification.dynamics import Dynamics, Record


@kernel
def _convolve(values: Array, taps: Array, columns: int, sums: Array) -> None:
    """Filter the columns of a flat matrix, which begins with an earlier row for each lag."""
    source, target = pointer(values.ctypes.data), pointer(sums.ctypes.data)
    now = (len(taps) - 1) * columns
    for i in range(0, len(sums), LANES):
        total = broadcast(0.0)
        for lag in range(len(taps)):
            total = multiply_add(broadcast(taps[lag]), load(source, now + i - lag * columns), total)
        store(target, i, total)


class _Filter:
    """Filters blocks of times × columns that follow each other. It starts at rest."""

    def __init__(self, taps: Array, columns: int) -> None:
        self._taps, self._columns = taps, columns
        self._past = np.zeros((len(taps) - 1) * columns)

    def __call__(self, block: Array) -> Array:
        start, stop = len(self._past), len(self._past) + block.size
        values, sums = np.empty(start + padded(block.size)), np.empty(padded(block.size))
        values[:start] = self._past
        values[start:stop].reshape(block.shape)[:] = block
        values[stop:] = 0.0
        self._past = values[block.size : stop]
        _convolve(values, self._taps, self._columns, sums)
        return sums[: block.size].reshape(block.shape)


def _filtered(errors: Array, filters: Sequence[Array]) -> Array:
    return np.array([_Filter(taps, 1)(row) for row, taps in zip(errors, filters)])


class RecordError:
    """The parameters are the free weights, then the initial state. Each output has a filter.

    The network gets one more input: an impulse, one sample before the record begins. Its weights
    on x⁺ are the initial state, so the recurrence differentiates them like any other weight.
    """

    def __init__(self, dynamics: Dynamics, record: Record, free: Mask) -> None:
        order, impulse = dynamics.order, dynamics.M.shape[1] - 1
        inputs = np.zeros((impulse + 1, record.length + 1))
        inputs[order:impulse, 1:] = record.inputs
        inputs[impulse, 0] = 1.0
        # Cancel what the biases add to the state in that extra sample, at the present weights.
        inputs[:order, 1] = -dynamics.step(np.zeros(order), np.zeros(impulse - order))[0][:order]
        M, V = (np.insert(matrix, impulse, 0.0, axis=1) for matrix in (dynamics.M, dynamics.V))
        self._recurrence = dynamics._replace(M=M, V=V).recurrence(inputs)

        hidden, last = self._recurrence.network.places()
        in_M, in_W = np.split(last[:, :-1], [impulse + 2], axis=1)
        parts = [np.delete(in_M, impulse, axis=1), np.delete(hidden, impulse, axis=1), in_W]
        self._places = np.append(np.concatenate(parts, axis=None)[free], in_M[:order, impulse])
        require_gauss_newton_memory(len(self._places))
        self._sensitivities = self._recurrence.sensitivities(self._places)
        self._order, self._outputs = order, record.outputs
        self._parameters: Array | None = None

    def errors(self, parameters: Array) -> Array:
        """Return the errors before the filter. The same array of parameters reuses its run."""
        if parameters is not self._parameters:
            self._recurrence.network.weights[self._places] = parameters
            self._errors = self._outputs - self._recurrence.run()[:, 1:]
            self._parameters = parameters
        return self._errors

    @property
    def initial_state(self) -> Array:
        """The state at the first sample of the last run."""
        return self._recurrence.signals[: self._order, 1].copy()

    def squared_error(self, parameters: Array, filters: Sequence[Array]) -> float:
        """Return eᵀe."""
        errors = _filtered(self.errors(parameters), filters)
        return float(np.vdot(errors, errors))

    def normal_equations(self, parameters: Array, filters: Sequence[Array]) -> tuple[Array, Array]:
        """Return JᵀJ and Jᵀe."""
        errors = np.zeros((len(filters), self._recurrence.samples))
        errors[:, 1:] = self.errors(parameters)
        sums = np.zeros((len(parameters), len(parameters) + 1))
        running = [_Filter(taps, sums.shape[1]) for taps in filters]
        for times, block in self._recurrence.jacobians(self._sensitivities):
            block[..., -1] = errors[:, times].T
            if times.start == 0:
                block[0] = 0.0  # the impulse's sample
            for output, apply_filter in enumerate(running):
                sums += gram(apply_filter(block[:, output]).T)
        return sums[:, :-1], sums[:, -1]

    def projected_change(self, parameters: Array, moved: Array, filters: Sequence[Array]) -> Array:
        """Return Jᵀ(ŷ(moved) − ŷ(parameters)), by one backward pass through time."""
        moved_errors = self.errors(moved)
        errors = self.errors(parameters)  # last, because the backward pass reads this run
        change = _filtered(errors - moved_errors, filters)
        gradient = np.zeros((len(filters), self._recurrence.samples))
        # The transpose of a filter runs backwards in time.
        gradient[:, :0:-1] = _filtered(change[:, ::-1], filters)
        return self._recurrence.gradient(gradient)[self._places]
