"""`NeuralStateSpace`: the model that `identify` returns."""

from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnctrl.core import Array
from nnctrl.core.model import Model
from nnctrl.core.network import Network
from nnctrl.errors import ArgumentError, DivergenceError, warn
from nnctrl.identification.dynamics import Dynamics
from nnctrl.identification.equilibrium import steady_state
from nnctrl.identification.records import (
    as_rows,
    as_signals,
    delayed,
    has_columns,
    is_record_list,
    paired,
    restored,
    standardised,
)
from nnctrl.identification.to_model import lowered
from nnctrl.identification.validation import WINDOW, Member, is_bounded
from nnctrl.matlab.arguments import as_count, as_vector, is_empty, size_of
from nnctrl.matlab.face import face
from nnctrl.matlab.struct import Struct
from nnctrl.stats.read_only import from_properties, properties
from nnctrl.stats.storage import Storable, write_model
from nnctrl.sysid.score import Score, simulation_score

_RANGE_MARGIN = 0.05  # of the training range
_FARTHEST_REST = 5.0  # standard deviations of the training states
_CURVE_POINTS = 41


class Equilibrium(NamedTuple):
    """A steady state. u and y are in the signals' own units."""

    x: Array
    u: Array
    y: Array


class Linearization(NamedTuple):
    """δx⁺ = A·δx + B·δu and δy = C·δx + D·δu, with u and y in the signals' own units."""

    A: Array
    B: Array
    C: Array
    D: Array


def stored_member(member: Member) -> Struct:
    """Return a member as the plain data that a file can hold."""
    return Struct(member.dynamics._asdict(), noise=member.noise, window_error=member.window_error)


def _as_member(stored: Struct) -> Member:
    # A file gives column-major matrices, whose products round differently.
    M, V, W = (np.ascontiguousarray(stored[name]) for name in "MVW")
    return Member(Dynamics(stored.order, M, V, W), stored.noise, stored.window_error)


class NeuralStateSpace(Storable):
    """A dynamic model from `identify`: [x⁺; y] = M·z + W·tanh(V·z), with z = [x; u; 1].

    u and y are scaled there. Without feedthrough, the y in that equation is the next sample's.
    A model may have several equally good members, and simulates with their median. Everything
    else uses the best member: the equilibrium, the linearisation, exports and controllers.

    Attributes
    ----------
    Ts : float or None
    time_unit : str
    input_names, output_names, input_units, output_units : list of str
    input_scale, output_scale : ndarray, shape (signals, 2)
        The mean and the standard deviation in training.
    input_range, output_range : ndarray, shape (signals, 2)
        The least and the largest value in training.
    feedthrough : bool
        Whether y(t) depends on u(t).
    members : list of Struct
        The ``order``, ``M``, ``V`` and ``W`` of each, the best first.
    validation_error : float
        The best member's free-run RMSE on held-out data, over the output's standard deviation.
        It chose the model, so it is no promise of accuracy.

    Notes
    -----
    Evidence: from documentation only. This class is nnctrl's own, and has no original.

    Examples
    --------
    >>> from nnctrl import identify, randn
    >>> from scipy.signal import lfilter
    >>> u = randn(1, 200)
    >>> model = identify(u, lfilter([0, 1], [1, -0.5], u), order=1, hidden_units=0, effort=0.01)
    >>> model.equilibrium(1).y.round(3)
    array([2.])
    """

    Ts: float | None
    time_unit: str
    input_names: list[str]
    output_names: list[str]
    input_units: list[str]
    output_units: list[str]
    input_scale: Array
    output_scale: Array
    input_range: Array
    output_range: Array
    feedthrough: bool
    members: list[Struct]
    validation_error: float

    @property
    def order(self) -> int:
        """The length of x."""
        return self._best.order

    @property
    def hidden_units(self) -> int:
        """The number of tanh units, which is 0 if a linear model was best."""
        return len(self._best.V)

    @property
    def noise(self) -> Array:
        """For each output, the standard deviation of the residual's white part."""
        return self._members[0].noise * self.output_scale[:, 1]

    @face
    def simulate(self, u: Any, y_start: Any = None) -> Array:
        """Return the outputs of a free run: a row for each, or 1-D for one output and a 1-D u.

        `y_start` holds the first measured outputs, which fix the initial state; 20 to 50 samples
        are enough. Without it, the model starts at rest under the first input.
        """
        inputs = self._one_record(u, "u", self.input_names)
        first = None
        if has_columns(y_start) or not is_empty(y_start):
            first = self._one_record(y_start, "y_start", self.output_names)
            if first.shape[1] > inputs.shape[1]:
                raise ArgumentError(
                    f"y_start has {first.shape[1]} samples, but u has only {inputs.shape[1]}"
                )
        outputs = self._run(inputs, first)
        is_flat = len(outputs) == 1 and not has_columns(u) and np.ndim(u) == 1
        return outputs[0] if is_flat else outputs

    @face
    def score(self, u: Any, y: Any, warmup: int = WINDOW) -> Score:
        """Return the ``rmse`` and the ``fit`` in percent of a free run, for each output.

        The first `warmup` samples of each record fix the initial state, and do not count.
        """
        warmup = as_count(warmup, "warmup")
        runs = [np.stack(run)[..., warmup:] for run in self._compare(u, y, warmup)]
        return simulation_score(*np.concatenate(runs, axis=2))

    @face
    def plot(self, u: Any, y: Any, warmup: int = WINDOW) -> None:
        """Draw the free run of `score`, its error and its score, in a figure for each record."""
        from nnctrl.plots.simulation import draw_simulation

        warmup = as_count(warmup, "warmup")
        for measured, simulated in self._compare(u, y, warmup):
            score = simulation_score(measured[:, warmup:], simulated[:, warmup:])
            times = np.arange(measured.shape[1], dtype=np.float64) * (self.Ts or 1.0)
            time_label = f"time ({self.time_unit})" if self.Ts else "sample"
            outputs = list(zip(self.output_names, self.output_units))
            draw_simulation(times, measured, simulated, score, outputs, time_label, warmup)

    @face
    def plot_static_curve(self) -> None:
        """Draw the steady outputs against each input, with the other inputs at their means.

        Unstable steady states are dashed, and there is a gap where the model has none.
        """
        from nnctrl.plots.simulation import draw_static_curves

        low, high = self.input_range.T
        levels = np.linspace(low, high, _CURVE_POINTS).T
        curves = np.full((len(self.output_names), *levels.shape), np.nan)
        is_stable = np.ones(levels.shape, bool)
        for row, point in np.ndindex(levels.shape):
            u = self.input_scale[:, 0].copy()
            u[row] = levels[row, point]
            if (found := self._equilibrium(u)) is not None:
                curves[:, row, point] = found.y
                poles = np.linalg.eigvals(self._linearization(found).A)
                is_stable[row, point] = np.abs(poles).max() < 1
        inputs = list(zip(self.input_names, self.input_units))
        outputs = list(zip(self.output_names, self.output_units))
        draw_static_curves(levels, curves, is_stable, inputs, outputs, self.output_range)

    @face
    def equilibrium(self, u: ArrayLike | None = None) -> Equilibrium:
        """Return the steady state ``x, u, y`` for constant inputs, by default their means.

        Without feedthrough, x ends with the scaled outputs, as the state of an export does.
        """
        inputs = self.input_scale[:, 0].copy() if is_empty(u) else as_vector(u, "u")
        if len(inputs) != len(self.input_names):
            raise ArgumentError(
                f"u must hold a number for each of {self.input_names}, but holds {len(inputs)}"
            )
        self._warn_outside_range(inputs[:, None])
        found = self._equilibrium(inputs)
        if found is None:
            raise ArgumentError(
                f"the model has no steady state for u = {inputs.tolist()}; it may integrate"
            )
        return found

    @face
    def linearize(self, u: ArrayLike | None = None) -> Linearization:
        """Return ``A, B, C, D`` at the `equilibrium` for these inputs."""
        return self._linearization(self.equilibrium(u))

    def best_member(self) -> "NeuralStateSpace":
        """Return the model with only its best member, which simulates as an export does."""
        return from_properties(type(self), properties(self) | {"members": self.members[:1]})

    def network(self) -> Network:
        """Return the best member's network from [x; u] to [x⁺; y], on scaled signals."""
        return self._best.network()

    @face
    def save(self, filename: str | PathLike[str]) -> None:
        """Write a MAT file that `loadmodel` opens. The old file stays until the new is whole."""
        write_model(self, filename)

    def __model__(self) -> Model:
        return lowered(self, self._best)

    def __repr__(self) -> str:
        def listed(names: list[str], units: list[str], ranges: Array) -> str:
            return ", ".join(
                f"{name} ({low:.4g} to {high:.4g}{' ' if unit else ''}{unit})"
                for name, unit, (low, high) in zip(names, units, ranges)
            )

        units = f"{self.hidden_units} tanh units" if self.hidden_units else "linear"
        lines = {
            "inputs": listed(self.input_names, self.input_units, self.input_range),
            "outputs": listed(self.output_names, self.output_units, self.output_range),
            "sample time": f"{self.Ts:g} {self.time_unit}" if self.Ts else "not given",
            "feedthrough": "yes" if self.feedthrough else "no",
            "validation error": f"{100 * self.validation_error:.3g}% of the standard deviation",
        }
        if len(self.members) > 1:
            lines["simulates with"] = f"the median of {len(self.members)} members"
        rows = [f"{label:>18}: {text}" for label, text in lines.items()]
        return "\n".join([f"NeuralStateSpace of order {self.order}, {units}", *rows])

    @property
    def _members(self) -> list[Member]:
        return [_as_member(stored) for stored in self.members]

    @property
    def _best(self) -> Dynamics:
        return self._members[0].dynamics

    def _check(self) -> None:
        inputs, outputs = len(self.input_names), len(self.output_names)
        if not self.members or set(properties(self)) != set(NeuralStateSpace.__annotations__):
            raise ValueError("properties are missing")
        shapes: list[tuple[Array, tuple[int, ...]]] = [
            (self.input_scale, (inputs, 2)), (self.input_range, (inputs, 2)),
            (self.output_scale, (outputs, 2)), (self.output_range, (outputs, 2)),
        ]  # fmt: skip
        for (order, M, V, W), noise, window_error in self._members:
            rows, columns = order + outputs, order + inputs + 1
            shapes += [(M, (rows, columns)), (V, (len(V), columns)), (W, (rows, len(V)))]
            shapes += [(noise, (outputs,)), (window_error, (outputs,))]
        if any(array.shape != shape or not np.isfinite(array).all() for array, shape in shapes):
            raise ValueError("its matrices do not fit together, or are not finite")

    def _one_record(self, value: Any, label: str, names: list[str]) -> Array:
        if is_record_list(value):
            raise ArgumentError(
                f"{label} must be one record, but is a list of them; join the signals of one "
                "record with numpy.vstack"
            )
        return _require_rows(as_rows(value, label, names), label, names)

    def _compare(self, u: Any, y: Any, warmup: int) -> list[tuple[Array, Array]]:
        """Return the measured and the simulated outputs of each record."""
        runs = []
        signals = as_signals(u, "u", self.input_names), as_signals(y, "y", self.output_names)
        for record in paired(*signals):
            inputs = _require_rows(record.inputs, "u", self.input_names)
            outputs = _require_rows(record.outputs, "y", self.output_names)
            if record.length <= warmup:
                raise ArgumentError(
                    f"warmup is {warmup}, which leaves none of the {record.length} samples"
                )
            runs.append((outputs, self._run(inputs, outputs[:, :warmup] if warmup else None)))
        return runs

    def _run(self, inputs: Array, first_outputs: Array | None) -> Array:
        self._warn_outside_range(inputs)
        inputs = standardised(inputs, self.input_scale)
        if not self.feedthrough:
            inputs = delayed(inputs)
        if first_outputs is None:
            runs = [_run_from_rest(member.dynamics, inputs) for member in self._members]
        else:
            first_outputs = standardised(first_outputs, self.output_scale)
            runs = [member.simulate(inputs, first_outputs) for member in self._members]
        finite = [run for run in runs if np.isfinite(run).all()]
        if not finite:
            raise DivergenceError("the simulation diverged; the model is unstable for this u")
        bounded = [run for run in finite if is_bounded(run)]
        return restored(np.median(bounded or finite, axis=0), self.output_scale)

    def _warn_outside_range(self, inputs: Array) -> None:
        for name, signal, (low, high) in zip(self.input_names, inputs, self.input_range):
            margin = _RANGE_MARGIN * (high - low)
            if signal.min() < low - margin or signal.max() > high + margin:
                warn(
                    f"the input {name!r} goes from {signal.min():.4g} to {signal.max():.4g}, but "
                    f"the model was trained from {low:.4g} to {high:.4g}; outside that range its "
                    "outputs may be far off"
                )

    def _equilibrium(self, u: Array) -> Equilibrium | None:
        inputs = standardised(u[:, None], self.input_scale)[:, 0]
        state = steady_state(self._best, inputs)
        if state is None:
            return None
        values, _ = self._best.step(state, inputs)
        y = restored(values[self.order :, None], self.output_scale)[:, 0]
        return Equilibrium(state if self.feedthrough else values, u, y)

    def _linearization(self, point: Equilibrium) -> Linearization:
        order, outputs = self.order, len(self.output_names)
        inputs = standardised(point.u[:, None], self.input_scale)[:, 0]
        _, jacobian = self._best.step(point.x[:order], inputs)
        by_state, by_input = jacobian[:, :order], jacobian[:, order:] / self.input_scale[:, 1]
        to_units = self.output_scale[:, 1:]
        if self.feedthrough:
            C, D = to_units * by_state[order:], to_units * by_input[order:]
            return Linearization(by_state[:order], by_input[:order], C, D)
        A = np.hstack([by_state, np.zeros((order + outputs, outputs))])
        C = to_units * np.eye(outputs, order + outputs, k=order)
        return Linearization(A, by_input, C, np.zeros((outputs, len(inputs))))


def _require_rows(signals: Array, label: str, names: list[str]) -> Array:
    if len(signals) != len(names):
        hint = "; it looks transposed" if signals.shape[1] == len(names) else ""
        raise ArgumentError(
            f"{label} must have a row for each of {names}, but is {size_of(signals)}{hint}"
        )
    return signals


def _run_from_rest(dynamics: Dynamics, inputs: Array) -> Array:
    """Start at the steady state, or at the mean state if that is far from the training data."""
    state = steady_state(dynamics, inputs[:, 0])
    if state is None or np.abs(state).max() > _FARTHEST_REST:
        state = np.zeros(dynamics.order)
    return dynamics.simulate(inputs, state)[1]
