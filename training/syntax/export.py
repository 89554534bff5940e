"""Writes the shipped ONNX models: `python -m hybrid_openie.training.syntax.export CHECKPOINT...`.

ONNX Runtime's 8-bit LSTM takes its scale from the largest value in the batch, which would let one sentence
change another's result. So each layer gets two extra units that always hold the largest and the smallest
value that a unit can have. The scale is then the same in every batch, however it is padded.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from onnx import ModelProto

from ...syntax.networks import EMBEDDING, VOCABULARY, model_file
from ...syntax.tables import write_lines
from ..graph import FLOAT, INT16, INT32, INT64, Graph, quantize_columns
from .networks import FARTHEST

Weights = dict[str, NDArray[np.float32]]
TABLE = "encoder.embedding.weight"
TABLE_STEP = 1 / 112
"""What one step of a byte in the table is worth. Trained values seldom pass 1."""
TAGGER_LAYERS = ("tags", "chunks", "entities")
PARSER_LAYERS = ("tags", "entities", "as_child", "as_head", "label_child", "label_head")
GATE_ORDER = [0, 3, 1, 2]
"""torch's gates i, f, c, o as ONNX's i, o, f, c."""
_INPUTS = [("words", INT16), ("lengths", INT32)]
_SATURATED = 30.0
# The rules and confidences read both parsers' certainties alike. With its scores scaled by this, the quick parser is
# right as often as the full one at any certainty; unscaled, it is the more modest.
_QUICK_SHARPNESS = 1.1


def _widened(matrix: NDArray[np.float32], parts: int) -> NDArray[np.float32]:
    """Zero columns for the two extra units at the end of each part of the input."""
    return np.pad(matrix.reshape(len(matrix), parts, -1), [(0, 0), (0, 0), (0, 2)]).reshape(len(matrix), -1)


def _gates(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """torch's rows for the gates in ONNX's order, each with two zero rows more."""
    gates = rows.reshape(4, len(rows) // 4, -1)[GATE_ORDER]
    return np.pad(gates, [(0, 0), (0, 2), (0, 0)]).reshape(-1, gates.shape[2])


def _lstm_layer(graph: Graph, states: str, cells: str, weights: Weights, layer: int) -> str:
    def both(name: str) -> list[NDArray[np.float32]]:
        return [weights[f"encoder.lstm.{name}_l{layer}{direction}"] for direction in ("", "_reverse")]

    given, given_scales = quantize_columns(
        np.stack([_gates(_widened(w, 1 + (layer > 0))).T for w in both("weight_ih")])
    )
    own, own_scales = quantize_columns(np.stack([_gates(_widened(w, 1)).T for w in both("weight_hh")]))
    bias = np.stack([_gates(a + b).reshape(4, -1) for a, b in zip(both("bias_ih"), both("bias_hh"))])
    bias[:, :, -2:] = _SATURATED
    bias[:, 3, -1] = -_SATURATED
    zeros = np.zeros(own_scales.shape, np.int8)
    output = graph.op(
        "DynamicQuantizeLSTM",
        *(states, given, own, np.pad(bias.reshape(2, -1), [(0, 0), (0, bias[0].size)]), "lengths", "", cells, ""),
        *(given_scales, zeros, own_scales, zeros),
        domain="com.microsoft",
        direction="bidirectional",
        hidden_size=bias.shape[2],
    )
    is_last = f"encoder.lstm.weight_ih_l{layer + 1}" not in weights
    return graph.op(
        "Reshape", graph.op("Transpose", output, perm=[2, 0, 1, 3] if is_last else [0, 2, 1, 3]), [0, 0, -1]
    )


def byte_table(weights: Weights) -> NDArray[np.int8]:
    """The embedding table, with the two extra units."""
    steps = np.round(weights[TABLE] / TABLE_STEP).clip(-127, 127)
    return np.pad(steps, [(0, 0), (0, 2)], constant_values=127).astype(np.int8)


def _encode(graph: Graph, weights: Weights, heads: Sequence[str]) -> list[str]:
    """Sums of the table's rows (token, sentence, unit) to the scores of each named linear layer."""
    states = graph.op("Tanh", graph.op("Mul", graph.op("Cast", "words", to=FLOAT), TABLE_STEP))
    states = graph.op("Mul", states, [1.0] * weights[TABLE].shape[1] + [1.001, -1.001])
    units = weights["tags.weight"].shape[1] // 2
    first_cells = np.array([[[0.0] * units + [_SATURATED, -_SATURATED]]] * 2)
    cells = graph.op("Expand", first_cells, graph.op("Concat", graph.op("Shape", "lengths"), [1], axis=0))
    for layer in range(sum("weight_ih" in name for name in weights) // 2):
        states = _lstm_layer(graph, states, cells, weights, layer)
    quantized = graph.quantize(states)
    return [graph.linear(quantized, _widened(weights[f"{h}.weight"], 2), weights[f"{h}.bias"]) for h in heads]


def _best(graph: Graph, scores: str) -> str:
    return graph.op("ArgMax", scores, axis=2, keepdims=0)


def _sharpened(graph: Graph, scores: str, sharpness: float) -> str:
    return scores if sharpness == 1 else graph.op("Mul", scores, sharpness)


def tagger_model(weights: Weights) -> ModelProto:
    graph = Graph("tagger")
    outputs = [(_best(graph, scores), INT64) for scores in _encode(graph, weights, TAGGER_LAYERS)]
    return graph.model(_INPUTS, outputs)


def parser_model(weights: Weights, sharpness: float = 1.0) -> ModelProto:
    """Tags, entities, each token's likeliest head, the probabilities of all, and the labeller's inputs."""
    graph = Graph("parser")
    op = graph.op
    tags, entities, as_child, as_head, label_child, label_head = _encode(graph, weights, PARSER_LAYERS)
    places = op("Range", 0, op("Gather", op("Shape", "words"), 0), 1)
    distances = op("Clip", op("Sub", places, op("Unsqueeze", places, [1])), -FARTHEST, FARTHEST)
    nearness = op("Gather", weights["distance.weight"][:, 0], op("Add", distances, FARTHEST))
    scores = op("MatMul", op("Tanh", as_child), op("Transpose", op("Tanh", as_head), perm=[0, 2, 1]))
    is_padding = op("GreaterOrEqual", places, op("Unsqueeze", op("Cast", "lengths", to=INT64), [1, 2]))
    scores = _sharpened(graph, op("Add", scores, nearness), sharpness)
    arcs = op("Softmax", op("Add", scores, op("Where", is_padding, -1e4, 0.0)))
    best = [(_best(graph, scores), INT64) for scores in (tags, entities, arcs)]
    return graph.model(_INPUTS, [*best, (arcs, FLOAT), (label_child, FLOAT), (label_head, FLOAT)])


def labeller_model(weights: Weights, sharpness: float = 1.0) -> ModelProto:
    """Each arc's label and probability. It runs apart, because the heads may first need mending into a tree."""
    graph = Graph("labeller")
    op = graph.op
    column = op("Unsqueeze", "heads", [2])
    pair = op("Tanh", op("Add", "as_child", op("GatherND", "as_head", column, batch_dims=1)))
    # The first label is ROOT, which the tree decides.
    scores = graph.linear(graph.quantize(pair), weights["deps.weight"][1:], weights["deps.bias"][1:])
    labels = op("Softmax", _sharpened(graph, scores, sharpness))
    is_root = op("Equal", "heads", op("Range", 0, op("Gather", op("Shape", "heads"), 1), 1))
    deps = op("Where", is_root, 0, op("Add", _best(graph, labels), 1))
    label_chance = op("Where", is_root, 1.0, op("ReduceMax", labels, [2], keepdims=0))
    certainty = op("Mul", op("Squeeze", op("GatherElements", "arcs", column, axis=2), [2]), label_chance)
    inputs = [("heads", INT64), *((name, FLOAT) for name in ("arcs", "as_child", "as_head"))]
    return graph.model(inputs, [(deps, INT64), (certainty, FLOAT)])


# The files that each checkpoint becomes.
_FILES = {
    "full": {"full": parser_model, "full-labeller": labeller_model},
    "quick": {
        "quick": partial(parser_model, sharpness=_QUICK_SHARPNESS),
        "quick-labeller": partial(labeller_model, sharpness=_QUICK_SHARPNESS),
    },
    "tagger": {"tagger": tagger_model},
}


def main(checkpoints: list[Path] = typer.Argument(..., help="Any of full.pt, quick.pt and tagger.pt.")) -> None:
    for checkpoint in checkpoints:
        saved = torch.load(checkpoint)
        weights = {key: tensor.float().numpy() for key, tensor in saved["weights"].items()}
        for name, build in _FILES[checkpoint.stem].items():
            model_file(name).write_bytes(build(weights).SerializeToString())
        if checkpoint.stem == "full":  # the others must then learn to read its table
            np.save(EMBEDDING, byte_table(weights))
            write_lines(VOCABULARY, saved["vocabulary"].split("\n"))


if __name__ == "__main__":
    typer.run(main)
