"""Running a network on its inputs, with the states of its delay lines."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nnctrl.core import Array
from nnctrl.errors import ArgumentError, warn
from nnctrl.matlab.arguments import is_empty
from nnctrl.matlab.habits import tolerates
from nnctrl.matlab.options import parse_options, split_pairs
from nnctrl.nnet.data.cells import as_signals, is_cell, shaped_like, to_cell
from nnctrl.nnet.functions.processing import unprocess
from nnctrl.nnet.object.fields import Fields, output_ports
from nnctrl.nnet.object.inputs_and_states import InputsAndStates, as_inputs_and_states, core_inputs
from nnctrl.nnet.object.kernel_smoother import is_kernel_smoother, kernel_outputs
from nnctrl.nnet.object.lowering import Plan, Tap

_HARDWARE_OPTIONS = ("useParallel", "useGPU", "showResources", "reduction")


def without_options(arguments: Sequence[Any], count: int, options: Mapping[str, Any]) -> list[Any]:
    """Return `count` data arguments. The options after them choose hardware, and change nothing."""
    data, pairs = split_pairs(arguments)
    if len(data) > count:
        raise ArgumentError(f"X may be followed only by {count} more arrays, and then by options")
    parse_options([item for item in pairs if item is not None], options, _HARDWARE_OPTIONS)
    return [*data, *[None] * (count - len(data))]


def _free_run(signals: list[Array], X: Any) -> Any:
    return (
        np.concatenate(signals)[..., 0] if np.size(X) <= 1 and not is_cell(X) else to_cell(signals)
    )


def require_sizes(fields: Fields) -> None:
    if not all(part["size"] for part in fields["inputs"] + output_ports(fields)):
        raise ArgumentError("net has no sizes yet; configure or train it first")


def simulate(
    fields: Fields, plan: Plan, X: Any, Xi: Any, Ai: Any, with_states: bool
) -> tuple[Any, ...]:
    """Return Y, shaped like X, and if asked the final states Xf and Af."""
    is_unsized = not any(port["size"] for port in output_ports(fields))
    if (
        is_unsized
        and fields["numInputs"]
        and not with_states
        and tolerates("a network without sizes")
    ):
        warn("net has no sizes yet, so its output has no rows; configure or train it first")
        return (shaped_like([as_signals(X, "X")[0][:0]], X),)
    require_sizes(fields)
    data = as_inputs_and_states(fields, X, Xi, Ai, needs_samples=False)
    network, inputs = plan.network(fields), core_inputs(fields, plan, data)
    if not data.samples:  # such as a test set whose ratio is 0
        outputs, table = np.empty((network.output_count, 0)), np.empty((network.row_count, 0))
    elif plan.is_recurrent(data.steps) or (with_states and plan.links):
        from nnctrl.core.recurrent import Recurrence

        recurrence = Recurrence(network, plan.links, inputs, steps=data.steps)
        outputs, table = recurrence.run(), recurrence.signals
    elif is_kernel_smoother(network):
        table = outputs = kernel_outputs(network, inputs)
    else:
        table = outputs = network.evaluate(inputs)
    results = responses(fields, plan, data, X, outputs, table if with_states else None)
    if with_states and not (fields["numInputs"] or is_empty(Ai) or is_cell(Ai)):
        return *results[:2], np.block(results[2].tolist())  # the states, in the form that they came
    return results


def responses(
    fields: Fields,
    plan: Plan,
    data: InputsAndStates,
    X: Any,
    outputs: Array,
    table: Array | None,
) -> tuple[Any, ...]:
    """Turn the core's outputs into Y, and the `table` of all its signals into Xf and Af."""

    def as_signal(rows: Array) -> Array:
        return rows.reshape(len(rows), data.samples, data.steps)

    signals = []
    row = 0
    for port in output_ports(fields):
        units = outputs[row : row + port["processedSize"]]
        row += len(units)
        signals.append(as_signal(unprocess(port, units)))
    Y = shaped_like(signals, X) if fields["numInputs"] else _free_run(signals, X)
    if table is None:
        return (Y,)
    layers = [
        np.concatenate([states, as_signal(table[plan.rows[Tap("LW", layer, 0)]])], axis=2)
        for layer, states in enumerate(data.layer_states)
    ]
    Xf = to_cell([signal[..., data.steps :] for signal in data.inputs])
    Af = to_cell([signal[..., data.steps :] for signal in layers])
    return Y, Xf, Af
