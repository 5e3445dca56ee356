"""Fitting a network to its data's sizes and ranges, and drawing its starting weights."""

import numpy as np

from nnctrl.core import Array
from nnctrl.errors import ArgumentError, warn
from nnctrl.matlab.habits import refuse_unless_in_script
from nnctrl.matlab.random.stream import Stream
from nnctrl.nnet.data.cells import flat
from nnctrl.nnet.functions.processing import fit_steps, process
from nnctrl.nnet.functions.registry import TRANSFERS
from nnctrl.nnet.functions.topology import layer_positions
from nnctrl.nnet.object.fields import (
    WEIGHTS,
    Fields,
    WeightFields,
    connections,
    copied,
    reconcile,
    source_range,
)


def fit_inputs(fields: Fields, signals: dict[int, Array]) -> None:
    """Configure the inputs with these indices."""
    for index, signal in signals.items():
        _fit(fields["inputs"][index], signal, "X")
        for row in fields["inputWeights"]:
            if row[index] is not None and row[index]["initFcn"] == "initsompc":
                row[index]["initSettings"] = _principal_axes(
                    process(fields["inputs"][index], flat(signal))
                )
    reconcile(fields)


def _principal_axes(samples: Array) -> Fields:
    """Return the mean, and the principal axes, 2.5 standard deviations long, longest first."""
    samples = samples[:, ~np.isnan(samples).any(axis=0)]
    if not samples.size:
        raise ArgumentError("every sample of X holds a NaN")
    mean = samples.mean(axis=1, keepdims=True)
    axes, lengths, _ = np.linalg.svd(samples - mean, full_matrices=False)
    largest = axes[np.abs(axes).argmax(axis=0), np.arange(len(lengths))]
    axes *= np.sign(largest)  # LAPACK's sign is arbitrary
    deviations = lengths / np.sqrt(max(samples.shape[1] - 1, 1))
    return {"posMean": mean, "posBasis": 2.5 * axes * deviations}


def _along_principal_axes(layer: Fields, settings: Fields) -> Array:
    """Lay a map out flat, from −1 to 1 along an axis for each dimension, and at −1 on the rest."""
    basis = np.atleast_2d(settings["posBasis"])
    positions = layer_positions(layer)[: basis.shape[1]]
    spans = np.ptp(positions, axis=1, keepdims=True)
    shifted = positions - positions.min(axis=1, keepdims=True)
    coordinates = np.full((basis.shape[1], positions.shape[1]), -1.0)
    coordinates[: len(positions)] = 2 * shifted / np.where(spans > 0, spans, 1.0) - 1
    return np.array((settings["posMean"] + basis @ coordinates).T, order="C")


def fit_outputs(fields: Fields, signals: dict[int, Array]) -> None:
    """Configure the outputs of the layers with these indices, and size those layers."""
    for index, signal in signals.items():
        output, layer = fields["outputs"][index], fields["layers"][index]
        _fit(output, signal, "T")
        size = output["processedSize"]
        if layer["size"] != size:
            layer.update(size=size, dimensions=np.array([size]))
        for weight in fields["layerWeights"][index]:
            if weight is not None and weight["initFcn"] == "initlvq":
                weight["initSettings"] = {"shares": np.nansum(flat(signal), axis=1)}
        if size == 1 and layer["transferFcn"] == "softmax":  # a softmax of one is always 1
            layer["transferFcn"] = "logsig"
    reconcile(fields)


def _fit(port: Fields, signal: Array, name: str) -> None:
    if not signal.size:
        raise ArgumentError(f"{name} is empty")
    if np.isnan(signal).all():
        raise ArgumentError(f"{name} is all NaN")
    fit_steps(port, flat(signal))
    if not port["processedSize"]:
        message = f"every row of {name} is constant, so there is nothing to learn"
        if signal.shape[1:] == (1, 1):
            error = ArgumentError(f"{message}; it may be transposed")
            refuse_unless_in_script(error, "data that looks transposed")
        else:
            warn(message)


def initialise(fields: Fields, stream: Stream) -> None:
    """Draw the weights, layer by layer, and remember them in ``revert``."""
    for index, layer in enumerate(fields["layers"]):
        if layer["initFcn"] == "initnw":
            _nguyen_widrow(fields, index, stream)
        elif layer["initFcn"]:
            _one_by_one(fields, index, stream)
    fields["revert"] = {name: copied(fields[name], arrays=True) for name in WEIGHTS}


def _column_ranges(fields: Fields, kind: str, source: int, weight: WeightFields) -> Array:
    return np.tile(source_range(fields, kind, source), (len(weight["delays"]), 1))


def _nguyen_widrow(fields: Fields, index: int, stream: Stream) -> None:
    """Spread the units' active regions evenly over the range of the layer's inputs.

    Constant inputs are left out, and get weights of 0.
    """
    layer, feeding = fields["layers"][index], list(connections(fields, index))
    ranges = [_column_ranges(fields, *connection) for connection in feeding]
    low, high = np.concatenate([np.empty((0, 2)), *ranges]).T
    varies = high != low
    low, high = low[varies], high[varies]
    size, (start, end) = layer["size"], TRANSFERS[layer["transferFcn"]].active
    weights = 2 * stream.uniform(size, len(low)) - 1
    if not weights.size:
        bias = np.zeros(size)
    elif np.isinf(end - start):
        bias = 2 * stream.uniform(size) - 1
    else:
        length = 0.7 * size ** (1 / len(low))
        weights *= length / np.linalg.norm(weights, axis=1, keepdims=True)
        centres = np.linspace(-1, 1, size) if size > 1 else np.zeros(1)
        bias = length * centres * np.sign(weights[:, 0])
        # From ±1 to the transfer function's active region, and then to the inputs' ranges.
        weights = weights * (end - start) / 2
        bias = bias * (end - start) / 2 + (start + end) / 2
        bounded = np.isfinite(high - low) & (high > low)
        gain = np.where(bounded, 2 / (high - low), 1.0)
        bias += weights @ np.where(bounded, 1 - high * gain, 0.0)
        weights *= gain
    all_weights = np.zeros((size, len(varies)))
    all_weights[:, varies] = weights
    edges = np.cumsum([len(columns) for columns in ranges])
    for (kind, source, _), part in zip(feeding, np.split(all_weights, edges, axis=1)):
        fields[kind][index][source] = np.array(part, order="C")
    if fields["b"][index] is not None:
        fields["b"][index] = bias[:, None]


def _one_by_one(fields: Fields, index: int, stream: Stream) -> None:
    """Give the bias and each weight what its own ``initFcn`` draws."""
    size, bias = fields["layers"][index]["size"], fields["biases"][index]
    if bias is not None and bias["initFcn"]:
        fields["b"][index] = draw(bias["initFcn"], size, np.zeros((1, 2)), stream)
    for kind, source, weight in connections(fields, index):
        if weight["initFcn"] == "initsompc" and "posBasis" in weight["initSettings"]:
            fields[kind][index][source] = _along_principal_axes(
                fields["layers"][index], weight["initSettings"]
            )
        elif weight["initFcn"] == "initlvq":
            if "shares" in weight["initSettings"]:
                neurons = fields["layers"][source]["size"]
                fields[kind][index][source] = _classes_of(neurons, weight["initSettings"]["shares"])
        elif weight["initFcn"]:
            ranges = _column_ranges(fields, kind, source, weight)
            fields[kind][index][source] = draw(weight["initFcn"], size, ranges, stream)


def _classes_of(neurons: int, frequencies: Array) -> Array:
    """Give each class a run of the competing neurons, in proportion to its frequency."""
    ends = np.floor(neurons * np.cumsum(frequencies) / np.sum(frequencies) + 1e-9)
    owners = np.searchsorted(ends, np.arange(neurons), side="right")
    return np.equal.outer(np.arange(np.size(frequencies)), owners).astype(float)


def draw(function: str, size: int, ranges: Array, stream: Stream) -> Array:
    """Return a matrix with this many rows, for inputs with these ranges."""
    if function == "initzero":
        return np.zeros((size, len(ranges)))
    if function == "initcon":  # each neuron has so far won equally often
        return np.full((size, len(ranges)), np.e * size)
    if function in ("midpoint", "initsompc"):
        return np.tile(np.nan_to_num(ranges.mean(axis=1), posinf=0, neginf=0), (size, 1))
    if function not in ("rands", "randsmall", "randnr", "randnc"):
        raise ArgumentError(f"net has the initFcn {function!r}, which is not supported")
    matrix = np.array(2 * stream.uniform(size, len(ranges)) - 1, order="C")
    if function == "randsmall":
        return 0.01 * matrix
    if function == "rands":
        return matrix
    axis = 1 if function == "randnr" else 0
    return matrix / np.linalg.norm(matrix, axis=axis, keepdims=True)
