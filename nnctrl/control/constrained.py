"""Model predictive control with limits and a state estimator."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnctrl.control.controller import OPERATING, OUTPUT_LIMITS, Controller
from nnctrl.control.models import LONGEST_LAG, Past
from nnctrl.control.mpc_arguments import (
    as_dynamic_model,
    as_input_positions,
    as_sample,
    as_trajectory,
    for_each,
)
from nnctrl.core import Array
from nnctrl.core.memory import require_memory
from nnctrl.errors import ArgumentError, DivergenceError
from nnctrl.matlab.arguments import as_count, as_number, is_empty
from nnctrl.matlab.face import face
from nnctrl.matlab.options import parse_options

_FASTEST_DEFAULT = 0.1
"""A short horizon says nothing about the plant's speed, so it must not make the filter fast."""
_SLACK_WEIGHT = 1000.0
"""A reference beyond a soft limit then pulls the output over it by a thousandth of the gap."""


def _plain(values: Array) -> Any:
    """Return a number for one signal, and a copy of the vector for several."""
    return values.item() if len(values) == 1 else values.copy()


def _columns(table: Array) -> Array:
    """Return a copy of samples × signals, which for one signal is a vector."""
    return table.flatten() if table.shape[1] == 1 else table.copy()


def _fill(target: Array, rows: Array) -> None:
    """Copy the first rows, and hold the last one to the end."""
    target[:] = rows[-1]
    if len(rows) > 1:
        target[: len(rows)] = rows[: len(target)]


def _limit(name: str, signal: str, side: int) -> Any:
    """Return the property for one row of the problem's limits."""

    def row(controller: Any) -> Array:
        return getattr(controller._problem, f"{signal}_limits")[side]

    def read(controller: Any) -> Any:
        # A tuple, since a change of one entry of a copy would silently do nothing.
        return (
            tuple(row(controller).tolist()) if len(row(controller)) > 1 else row(controller).item()
        )

    def assign(controller: Any, value: Any) -> None:
        row(controller)[:] = for_each(value, name, len(row(controller)), signal, allow_inf=True)
        controller._are_limits_checked = False

    return property(read, assign)


class ConstrainedPredictiveController(Controller):
    """Model predictive control with limits, for any dynamic model. See `Controller`.

    It minimises Σ q·(r − ŷ)² + Σ rho·Δu² over the next N2 samples, from the state that an extended
    Kalman filter estimates. The filter smooths sensor noise, and learns a constant load or an error
    of the model, so no steady offset remains. Each weight and each limit is one number, or one for
    each signal.

    Parameters
    ----------
    nnfile : model, path or mapping
        A model from `identify`, a dynamic `network` such as a `narxnet`, the result of an NNSYSID
        trainer, or its variables, such as ``NN``, ``NetDef``, ``W1`` and ``W2``.
    N2, Nu : int
        The samples that are predicted, and the moves that are planned.
    rho : float or vector
        The weight of each control's moves.
    dulim : float or vector
        The most by which a control may change in one sample.
    offset_gain : float, optional
        From 0 to 1. The filter learns a load in about 1/offset_gain samples. By default that is
        N2/2, and at least 10. Raise it to reject loads sooner; lower it if the loop oscillates.
    q : float or vector
        The weight of each output's error. With 0, an output is only kept within its limits.
    disturbance_inputs : sequence of int or str
        The model's inputs that are measured disturbances, by name or by position from 0. The
        others are the controls.
    **operating
        ``y_0``, ``u_0``, the hard limits ``ulim_min`` and ``ulim_max``, and the soft limits
        ``ylim_min`` and ``ylim_max``. The limits can be assigned between steps.

    Attributes
    ----------
    plan, prediction : ndarray
    cost : float
    status : str
    violation : float or ndarray

    Examples
    --------
    >>> from nnctrl import ConstrainedPredictiveController
    >>> nnfile = {"NN": [1, 1, 1], "NetDef": ["L", "L"], "W1": [0.9, 0.5, 0], "W2": [1, 0]}
    >>> controller = ConstrainedPredictiveController(nnfile, dulim=0.1)
    >>> round(controller.step(0, 1), 6), controller.plan.round(6), controller.status
    (0.1, array([0.1, 0.2]), 'optimal')
    """

    accepts_lost_measurements = True
    ulim_min = _limit("ulim_min", "input", 0)
    ulim_max = _limit("ulim_max", "input", 1)
    ylim_min = _limit("ylim_min", "output", 0)
    ylim_max = _limit("ylim_max", "output", 1)

    @face
    def __init__(
        self,
        nnfile: Any,
        N2: int = 7,
        Nu: int = 2,
        rho: ArrayLike = 0.03,
        dulim: ArrayLike = math.inf,
        offset_gain: float | None = None,
        q: ArrayLike = 1.0,
        disturbance_inputs: Sequence[int | str] = (),
        **operating: Any,
    ) -> None:
        from nnctrl.control.estimator import design_estimator, output_scales, usual_inputs
        from nnctrl.control.realisation import output_delays
        from nnctrl.core.compiled import FixedTypes
        from nnctrl.optim.constrained_plan import new_problem
        from nnctrl.optim.offset_free import control_step, new_restarts

        defaults = OPERATING | OUTPUT_LIMITS
        given = defaults | parse_options((), operating, defaults)
        model = as_dynamic_model(nnfile)
        measured = as_input_positions(disturbance_inputs, model.input_names)
        controls = [i for i in range(len(model.input_names)) if i not in measured]
        inputs, outputs = len(controls), len(model.output_names)
        steps = as_count(as_number(N2, "N2", most=LONGEST_LAG), "N2", least=1)
        moves = as_count(as_number(Nu, "Nu", most=100), "Nu", least=1)
        require_memory(3 * steps * outputs * (moves * inputs + outputs), "a plan of this size")
        if is_empty(offset_gain):
            learning_rate = min(2 / steps, _FASTEST_DEFAULT)
        else:
            learning_rate = as_number(offset_gain, "offset_gain", least=0, most=1)
        y_0 = for_each(given["y_0"], "y_0", outputs, "output")
        u_0 = for_each(given["u_0"], "u_0", inputs, "input")
        self.y_0, self.u_0 = _plain(y_0), _plain(u_0)

        usual = usual_inputs(model)
        resting = np.append(u_0, usual.mean(axis=0)[measured])
        self._design = partial(
            design_estimator, model, controls + measured, inputs, steps, learning_rate, y_0
        )
        self._system, self._estimate, self._tuning = self._design(resting)
        delays = output_delays(self._system, inputs)
        shortest = max(moves + delays.min() - 1, delays.max())
        if steps < shortest:
            raise ArgumentError(
                f"N2 must be at least Nu + nk − 1 = {shortest}, so that every planned control is "
                f"seen, but is {steps}"
            )

        self._problem = problem = new_problem(self._system, steps, moves, inputs)
        weights = for_each(q, "q", outputs, "output", least=0)
        problem.move_weights[:] = for_each(rho, "rho", inputs, "input", least=0)
        problem.rates[:] = for_each(dulim, "dulim", inputs, "input", above=0, allow_inf=True)
        problem.delays[:] = delays - 1
        problem.error_weights[:] = weights * (np.arange(steps)[:, None] >= problem.delays)
        variances = output_scales(model) ** 2
        heaviest = np.max(weights * variances) or 1.0
        problem.slack_weights[:] = _SLACK_WEIGHT * steps * heaviest / variances
        problem.applied[:] = resting
        for name in ["ulim_min", "ulim_max", *OUTPUT_LIMITS]:
            setattr(self, name, given[name])
        self._check_limits()

        self._restarts = new_restarts(usual[:, controls])
        self._control_step = FixedTypes(control_step)
        self._plan = np.tile(u_0, (moves, 1))
        self._status: int | None = None
        self.preview = steps
        self.cost = math.nan

    @property
    def plan(self) -> Array:
        """The controls that the last step planned, with a row for each move."""
        return _columns(self._plan)

    @property
    def prediction(self) -> Array:
        """The outputs that the plan is expected to give, with a row for each of the N2 samples."""
        return _columns(self._problem.predictions)

    @property
    def violation(self) -> Any:
        """The most by which each output is expected to exceed its soft limits."""
        return _plain(self._problem.slacks)

    @property
    def status(self) -> str:
        """``'optimal'``, ``'second start'``, ``'iteration limit'`` or ``'no progress'``."""
        from nnctrl.optim.constrained_plan import Status

        if self._status is None:
            return "not started"
        return Status(self._status).name.lower().replace("_", " ")

    @face
    def step(
        self,
        y: ArrayLike,
        reference: ArrayLike,
        disturbance: ArrayLike | None = None,
        applied: ArrayLike | None = None,
    ) -> Any:
        """Take the newest measurements, and return the controls to apply.

        Parameters
        ----------
        y : float or vector
            NaN is a lost measurement: the controller goes on from its prediction.
        reference : array_like
            A value for each output, or a row of them for each sample from now on.
        disturbance : array_like, optional
            The ``disturbance_inputs``, laid out like the reference. NaN keeps the last value.
        applied : float or vector, optional
            The controls that really acted since the last step, if not those that it returned.

        Returns
        -------
        float or ndarray
            A number for one control, and a vector for several.
        """
        problem, inputs = self._problem, self._plan.shape[1]
        measurements = as_sample(y, "y", len(problem.slacks))
        references = as_trajectory(reference, "reference", len(problem.slacks))
        forecast = self._as_forecast(disturbance)
        if not self._are_limits_checked:
            self._check_limits()
        if not is_empty(applied):
            actual = as_sample(applied, "applied", inputs)
            np.copyto(problem.applied[:inputs], actual, where=~np.isnan(actual))
        if forecast is not None:
            _fill(problem.measured, forecast)
        if self._status is None and (not is_empty(applied) or forecast is not None):
            problem.applied[inputs:] = problem.measured[0]
            self._system, self._estimate, self._tuning = self._design(problem.applied)
        _fill(problem.references, references[1:] if len(references) > 1 else references)

        self._replan(measurements)
        problem.applied[:inputs] = self._plan[0]
        if forecast is not None:
            problem.applied[inputs:] = forecast[0]
        return _plain(self._plan[0])

    def control(self, past: Past, references: list[float]) -> float:
        if self._system.input_count > 1 or self._system.output_count > 1:
            raise ArgumentError("a script's loop has one input and one output; use step instead")
        self._problem.references[:, 0] = references[1 : self.preview + 1]
        self._problem.applied[0] = past.u[0]
        self._replan(np.array(past.y[:1], float))
        return self._plan.item(0)

    def _replan(self, measurements: Array) -> None:
        self.cost, self._status = self._control_step(
            self._system,
            self._estimate,
            self._tuning,
            self._restarts,
            self._problem,
            measurements,
            self._plan,
            self._status is None,
        )
        if not math.isfinite(self.cost):
            raise DivergenceError("the cost of the plan is not finite")

    def _as_forecast(self, disturbance: ArrayLike | None) -> Array | None:
        """Return the measured disturbances from now on, with the last value in place of NaN."""
        steps, count = self._problem.measured.shape
        if is_empty(disturbance):
            if count:
                raise ArgumentError("disturbance is needed, since there are disturbance_inputs")
            return None
        if not count:
            raise ArgumentError("disturbance needs a controller that has disturbance_inputs")
        forecast = as_trajectory(disturbance, "disturbance", count, allow_nan=True)[:steps].copy()
        for sample, i in np.argwhere(np.isnan(forecast)):
            before = forecast[sample - 1] if sample else self._problem.applied[-count:]
            forecast[sample, i] = before[i]
        return forecast

    def _check_limits(self) -> None:
        limits = {"ulim": self._problem.input_limits, "ylim": self._problem.output_limits}
        for name, (lowest, highest) in limits.items():
            if not np.all((lowest <= highest) & (lowest < np.inf) & (highest > -np.inf)):
                raise ArgumentError(
                    f"{name}_max must be at least {name}_min, with a finite value between them, "
                    f"but they are {_plain(highest)} and {_plain(lowest)}"
                )
        self._are_limits_checked = True
