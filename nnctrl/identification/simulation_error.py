"""The simulation error of a model on several records, as a least-squares problem."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnctrl.core import Array, Indices, Mask
from nnctrl.identification.dynamics import Dynamics, Record


class Estimate(NamedTuple):
    """A model, and its initial state for each record (rows)."""

    dynamics: Dynamics
    initial_states: Array

    def simulate(self, records: Sequence[Record]) -> tuple[Array, list[Array]]:
        """Return the states of all records side by side, and the residuals of each."""
        runs = [self.dynamics.simulate(r.inputs, x) for r, x in zip(records, self.initial_states)]
        residuals = [record.outputs - outputs for record, (_, outputs) in zip(records, runs)]
        return np.hstack([states for states, _ in runs]), residuals


class SimulationError:
    """The parameters are the `free` weights, then the initial state of each record.

    `filters` holds, for each output, the taps of the filter through which its errors pass.
    """

    def __init__(self, start: Estimate, records: Sequence[Record], free: Mask) -> None:
        from nnctrl.identification.record_error import RecordError

        self._dynamics, self._free = start.dynamics, free
        self._records = [RecordError(start.dynamics, record, free) for record in records]
        self.filters: list[Array] = [np.ones(1) for _ in records[0].outputs]
        self.start = np.append(start.dynamics.weights[free], start.initial_states)
        self._weight_count = int(free.sum())
        weights, states = np.split(np.arange(len(self.start)), [self._weight_count])
        self._places: list[Indices] = [
            np.append(weights, own) for own in states.reshape(len(records), -1)
        ]
        self._parameters: Array | None = None

    def squared_error(self, parameters: Array) -> float:
        """Return eᵀe."""
        pairs = zip(self._records, self._split(parameters))
        return sum(record.squared_error(own, self.filters) for record, own in pairs)

    def normal_equations(self, parameters: Array) -> tuple[Array, Array]:
        """Return JᵀJ and Jᵀe."""
        hessian, Jte = np.zeros((len(parameters), len(parameters))), np.zeros(len(parameters))
        shared = slice(self._weight_count)
        rest = slice(self._weight_count, None)
        for record, places, own in zip(self._records, self._places, self._split(parameters)):
            own_hessian, own_Jte = record.normal_equations(own, self.filters)
            state = places[rest]
            hessian[shared, shared] += own_hessian[shared, shared]
            hessian[shared, state] = own_hessian[shared, rest]
            hessian[np.ix_(state, places)] = own_hessian[rest]
            Jte[places] += own_Jte
        return hessian, Jte

    def projected_change(self, parameters: Array, moved: Array) -> Array:
        """Return Jᵀ(ŷ(moved) − ŷ(parameters)), with J at `parameters`."""
        total = np.zeros(len(parameters))
        for record, places, own in zip(self._records, self._places, self._split(parameters)):
            total[places] += record.projected_change(own, moved[places], self.filters)
        return total

    def evaluate(self, parameters: Array) -> tuple[Estimate, list[Array]]:
        """Return the estimate that the parameters stand for, and its residuals on each record."""
        weights = self._dynamics.weights
        weights[self._free] = parameters[: self._weight_count]
        pairs = zip(self._records, self._split(parameters))
        residuals = [record.errors(own) for record, own in pairs]
        states = np.array([record.initial_state for record in self._records])
        return Estimate(self._dynamics.with_weights(weights), states), residuals

    def _split(self, parameters: Array) -> list[Array]:
        # The same arrays again, so that each record can reuse its last simulation.
        if parameters is not self._parameters:
            self._parts = [parameters[places] for places in self._places]
            self._parameters = parameters
        return self._parts
