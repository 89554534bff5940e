"""Writes the shipped ONNX models: `python -m hybrid_openie.training.syntax.export CHECKPOINTS`.

ONNX Runtime's 8-bit LSTM takes its scale from the largest value in the batch, which would let one sentence
change another's result. So each layer gets two extra units that always hold the largest and the smallest
value that a unit can have. The scale is then the same in every batch.
"""

from pathlib import Path

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from onnx import ModelProto

from ...syntax.networks import LABELLER, PARSER, TAGGER, VOCABULARY
from ...syntax.tables import write_lines
from ..graph import FLOAT, INT32, INT64, Graph, quantize_columns
from .networks import FARTHEST

Weights = dict[str, NDArray[np.float32]]
_SATURATED = 30.0


def _widened(matrix: NDArray[np.float32], parts: int) -> NDArray[np.float32]:
    """Zero columns for the two extra units at the end of each part of the input."""
    return np.pad(matrix.reshape(len(matrix), parts, -1), [(0, 0), (0, 0), (0, 2)]).reshape(len(matrix), -1)


def _gates(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """torch's rows for the gates i, f, c, o as ONNX's i, o, f, c, each with two zero rows more."""
    gates = rows.reshape(4, len(rows) // 4, -1)[[0, 3, 1, 2]]
    return np.pad(gates, [(0, 0), (0, 2), (0, 0)]).reshape(-1, gates.shape[2])


def _lstm_layer(graph: Graph, states: str, weights: Weights, layer: int) -> str:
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
        *(states, given, own, np.pad(bias.reshape(2, -1), [(0, 0), (0, bias[0].size)]), "", "", "", ""),
        *(given_scales, zeros, own_scales, zeros),
        domain="com.microsoft",
        direction="bidirectional",
        hidden_size=bias.shape[2],
    )
    is_last = f"encoder.lstm.weight_ih_l{layer + 1}" not in weights
    return graph.op(
        "Reshape", graph.op("Transpose", output, perm=[2, 0, 1, 3] if is_last else [0, 2, 1, 3]), [0, 0, -1]
    )


def _encode(graph: Graph, weights: Weights, *heads: str) -> list[str]:
    """Features (sentence, token, kind) to the scores of each named linear layer."""
    table = weights["encoder.embedding.weight"]
    scale = np.quantile(np.abs(table), 0.9999) / 127
    table = np.pad(np.round(table / scale).clip(-127, 127), [(0, 0), (0, 2)], constant_values=127).astype(np.int8)
    rows = graph.op("Cast", graph.op("Gather", table, graph.op("Transpose", "features", perm=[2, 1, 0])), to=FLOAT)
    states = graph.op("Tanh", graph.op("Mul", graph.op("ReduceSum", rows, [0], keepdims=0), float(scale)))
    states = graph.op("Mul", states, [1.0] * (table.shape[1] - 2) + [1.001, -1.001])
    for layer in range(sum("weight_ih" in name for name in weights) // 2):
        states = _lstm_layer(graph, states, weights, layer)
    quantized = graph.quantize(states)
    return [graph.linear(quantized, _widened(weights[f"{h}.weight"], 2), weights[f"{h}.bias"]) for h in heads]


def _best(graph: Graph, scores: str) -> str:
    return graph.op("ArgMax", scores, axis=2, keepdims=0)


def tagger_model(weights: Weights) -> ModelProto:
    graph = Graph("tagger")
    outputs = [(_best(graph, scores), INT64) for scores in _encode(graph, weights, "tags", "chunks")]
    return graph.model([("features", INT32)], outputs)


def parser_model(weights: Weights) -> ModelProto:
    """Tags, entities, each token's likeliest head, the probabilities of all, and the labeller's inputs."""
    graph = Graph("parser")
    op = graph.op
    tags, entities, as_child, as_head, label_child, label_head = _encode(
        graph, weights, "tags", "entities", "as_child", "as_head", "label_child", "label_head"
    )
    places = op("Range", 0, op("Gather", op("Shape", "features"), 1), 1)
    distances = op("Clip", op("Sub", places, op("Unsqueeze", places, [1])), -FARTHEST, FARTHEST)
    nearness = op("Gather", weights["distance.weight"][:, 0], op("Add", distances, FARTHEST))
    scores = op("MatMul", op("Tanh", as_child), op("Transpose", op("Tanh", as_head), perm=[0, 2, 1]))
    arcs = op("Softmax", op("Add", scores, nearness))
    best = [(_best(graph, scores), INT64) for scores in (tags, entities, arcs)]
    return graph.model([("features", INT32)], [*best, (arcs, FLOAT), (label_child, FLOAT), (label_head, FLOAT)])


def labeller_model(weights: Weights) -> ModelProto:
    """Each arc's label and probability. It runs apart, because the heads may first need mending into a tree."""
    graph = Graph("labeller")
    op = graph.op
    column = op("Unsqueeze", "heads", [2])
    pair = op("Tanh", op("Add", "as_child", op("GatherND", "as_head", column, batch_dims=1)))
    # The first label is ROOT, which the tree decides.
    labels = op("Softmax", graph.linear(graph.quantize(pair), weights["deps.weight"][1:], weights["deps.bias"][1:]))
    is_root = op("Equal", "heads", op("Range", 0, op("Gather", op("Shape", "heads"), 1), 1))
    deps = op("Where", is_root, 0, op("Add", _best(graph, labels), 1))
    label_chance = op("Where", is_root, 1.0, op("ReduceMax", labels, [2], keepdims=0))
    certainty = op("Mul", op("Squeeze", op("GatherElements", "arcs", column, axis=2), [2]), label_chance)
    inputs = [("heads", INT64), *((name, FLOAT) for name in ("arcs", "as_child", "as_head"))]
    return graph.model(inputs, [(deps, INT64), (certainty, FLOAT)])


def main(checkpoints: Path) -> None:
    for name, path, build in [
        ("tagger", TAGGER, tagger_model),
        ("parser", PARSER, parser_model),
        ("parser", LABELLER, labeller_model),
    ]:
        saved = torch.load(checkpoints / f"{name}.pt")
        weights = {key: tensor.float().numpy() for key, tensor in saved["weights"].items()}
        path.write_bytes(build(weights).SerializeToString())
        write_lines(VOCABULARY, saved["vocabulary"].split("\n"))


if __name__ == "__main__":
    typer.run(main)
