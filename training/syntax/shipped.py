"""The shipped ONNX files as torch networks again, so that training can go on from them. It undoes `export`."""

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper

from ...syntax.networks import EMBEDDING, model_file
from .export import GATE_ORDER, PARSER_LAYERS, TABLE, TABLE_STEP, TAGGER_LAYERS, Weights
from .networks import Parser, Tagger

Matrix = NDArray[np.float32]


def _constants(model: onnx.ModelProto, kind: str) -> list[list[Matrix]]:
    """The constant inputs of each node of one kind that has any, in order."""
    values = {tensor.name: numpy_helper.to_array(tensor).astype(np.float32) for tensor in model.graph.initializer}
    nodes = ([values[name] for name in n.input if name in values] for n in model.graph.node if n.op_type == kind)
    return [constants for constants in nodes if constants]


def _narrowed(matrix: Matrix, parts: int) -> Matrix:
    return matrix.reshape(len(matrix), parts, -1)[..., :-2].reshape(len(matrix), -1)


def _torch_gates(rows: Matrix) -> Matrix:
    return rows.reshape(4, len(rows) // 4, -1)[np.argsort(GATE_ORDER), :-2].reshape(len(rows) - 8, -1)


def _linear_layers(model: onnx.ModelProto) -> list[tuple[Matrix, Matrix]]:
    return [((matrix * scales).T, bias) for matrix, _, scales, _, bias in _constants(model, "MatMulIntegerToFloat")]


def _encoder_weights(model: onnx.ModelProto, heads: tuple[str, ...]) -> Weights:
    weights: Weights = {}
    for layer, (given, own, bias, given_scales, _, own_scales, _) in enumerate(
        _constants(model, "DynamicQuantizeLSTM")
    ):
        for way, ending in enumerate([f"l{layer}", f"l{layer}_reverse"]):
            biases = [_torch_gates(half)[:, 0] for half in np.split(bias[way], 2)]
            weights |= {
                f"encoder.lstm.weight_ih_{ending}": _narrowed(
                    _torch_gates((given[way] * given_scales[way]).T), 1 + (layer > 0)
                ),
                f"encoder.lstm.weight_hh_{ending}": _narrowed(_torch_gates((own[way] * own_scales[way]).T), 1),
                f"encoder.lstm.bias_ih_{ending}": biases[0],
                f"encoder.lstm.bias_hh_{ending}": biases[1],
            }
    for name, (matrix, bias) in zip(heads, _linear_layers(model), strict=True):
        weights |= {f"{name}.weight": _narrowed(matrix, 2), f"{name}.bias": bias}
    return weights


def _sizes(weights: Weights) -> tuple[int, int, int, int]:
    """Features, width, hidden units and layers."""
    features, width = weights[TABLE].shape
    return features, width, weights["tags.weight"].shape[1] // 2, sum("weight_ih" in name for name in weights) // 2


def _tensors(weights: Weights) -> dict[str, torch.Tensor]:
    return {name: torch.tensor(array) for name, array in weights.items()}


def parser_of(table: Matrix, parser: onnx.ModelProto, labeller: onnx.ModelProto, dropout: float = 0) -> Parser:
    ((labels, bias),) = _linear_layers(labeller)
    weights = _encoder_weights(parser, PARSER_LAYERS) | {
        TABLE: table,
        "distance.weight": _constants(parser, "Gather")[-1][0][:, None],
        "deps.weight": np.pad(labels, [(1, 0), (0, 0)]),
        "deps.bias": np.pad(bias, (1, 0)),
    }
    network = Parser(*_sizes(weights), arc=labels.shape[1], dropout=dropout)
    network.load_state_dict(_tensors(weights))
    return network.eval()


def shipped_table() -> Matrix:
    return np.load(EMBEDDING)[:, :-2] * np.float32(TABLE_STEP)


def shipped_parser(name: str, table: Matrix, dropout: float = 0) -> Parser:
    return parser_of(table, onnx.load(model_file(name)), onnx.load(model_file(f"{name}-labeller")), dropout)


def shipped_tagger(table: Matrix) -> Tagger:
    weights = _encoder_weights(onnx.load(model_file("tagger")), TAGGER_LAYERS) | {TABLE: table}
    network = Tagger(*_sizes(weights))
    network.load_state_dict(_tensors(weights))
    return network.eval()
