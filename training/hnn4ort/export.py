"""Writes the shipped HNN4ORT: `python -m hybrid_openie.training.hnn4ort.export [CHECKPOINT]`.

The graph computes what the torch network does, in floats, with less work: whatever is linear in the word and
tag embeddings is computed once for a sentence, not once for each of its pairs.
"""

from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from onnx import GraphProto, ModelProto

from ...extractors.hnn4ort.inputs import OUTSIDE_ROLES
from ...extractors.hnn4ort.network import MODEL, VOCABULARY
from ...syntax.tables import write_lines
from ..graph import FLOAT, INT64, Graph
from .network import LEVELS, UNITS, WIDTHS, Design, Hnn4ortNetwork
from .train import CHECKPOINT, load_checkpoint

Array = NDArray[np.float32]


def _step(name: str, own: Array, by_role: Array) -> GraphProto:
    """One token of one direction. `given` has a row for each sentence, and the other inputs for each pair."""
    graph = Graph(name)
    op = graph.op
    state, cell, given, roles = inputs = [f"{name}.{part}" for part in ("state", "cell", "given", "roles")]
    summed = op("Add", op("Gather", given, "sentences"), op("Gather", by_role, roles))
    sizes = [UNITS] * 4 + [LEVELS] * 2
    forget, write, show, candidate, *masters = graph.ops("Split", 6, op("Gemm", state, own, summed), sizes, axis=1)
    # A product with a triangle sums the softmax up and spreads each level over its units.
    levels = np.arange(LEVELS)[:, None] <= np.arange(UNITS) // (UNITS // LEVELS)
    master_forget, master_write = (
        op("MatMul", op("Softmax", m), ones.astype("f")) for m, ones in zip(masters, [levels, ~levels])
    )
    overlap = op("Mul", master_forget, master_write)
    # The gates' weights are negated: overlap * gate + (master - overlap) = master - overlap * sigmoid(-x).
    forget, write = (
        op("Sub", m, op("Mul", overlap, op("Sigmoid", g))) for m, g in [(master_forget, forget), (master_write, write)]
    )
    cell = op("Add", op("Mul", forget, cell), op("Mul", write, op("Tanh", candidate)))
    state = op("Mul", op("Sigmoid", show), op("Tanh", cell))
    outputs = [(state, FLOAT), (cell, FLOAT), (op("Identity", state), FLOAT)]
    return graph.finish(list(zip(inputs, [FLOAT, FLOAT, FLOAT, INT64])), outputs, [None, UNITS])


def _convolution(graph: Graph, values: str, weight: Array) -> str:
    """Along the tokens, as one matrix product, so that a pair's result does not depend on the batch."""
    span = weight.shape[2]
    padded = graph.op("Pad", values, [span // 2, 0, 0, span // 2, 0, 0])
    windows = [graph.op("Slice", padded, [shift], [shift - span + 1 or 2**31], [0]) for shift in range(span)]
    return graph.op("MatMul", graph.op("Concat", *windows, axis=2), weight.transpose(2, 1, 0).reshape(-1, len(weight)))


def onnx_model(network: Hnn4ortNetwork) -> ModelProto:
    if network.design != Design():
        raise ValueError("only the whole model can be exported, not an ablation")
    weights: dict[str, Array] = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    graph, roles = Graph("hnn4ort"), weights["roles.weight"]
    op, shared = graph.op, -roles.shape[1]
    words = op("Cast", op("Gather", weights["words.weight"].astype(np.float16), "words"), to=FLOAT)
    inputs = op("Concat", words, op("Gather", weights["tags.weight"], "tags"), axis=2)

    def for_pairs(by_sentence: str, by_role: str) -> str:
        return op("Add", op("Gather", by_sentence, "sentences", axis=1), by_role)

    zeros = op("Expand", np.zeros((1, UNITS), "f"), op("Concat", op("Shape", "sentences"), [1], axis=0))
    signs, directions = np.where(np.arange(4 * UNITS + 2 * LEVELS) < 2 * UNITS, -1, 1).astype("f"), []
    for backward, (given, bias) in enumerate(
        zip(np.split(weights["lstm.given.weight"], 2), np.split(weights["lstm.given.bias"], 2))
    ):
        step = _step(
            f"step{backward}", weights["lstm.own"][backward] * signs, (roles @ given.T[shared:] + bias) * signs
        )
        projected = op("MatMul", inputs, given.T[:shared] * signs)
        order = {"scan_input_directions": [backward] * 2, "scan_output_directions": [backward]}
        directions.append(
            graph.ops("Scan", 3, zeros, zeros, projected, "roles", body=step, num_scan_inputs=2, **order)[2]
        )

    # Attention scales each state by a number, so it can as well scale the state's projection.
    both = np.split(np.concatenate([weights["from_local.weight"], weights["attend_state.weight"]]).T, 2)
    projected = op("Add", *(op("MatMul", states, weight) for states, weight in zip(directions, both)))
    local, attention = graph.ops("Split", 2, projected, [both[0].shape[1] - 1, 1], axis=2)
    of_pair = weights["attend_pair.weight"].T
    by_token = for_pairs(op("MatMul", inputs, of_pair[:shared]), op("Gather", roles @ of_pair[shared:], "roles"))
    in_pair = op("Cast", op("Unsqueeze", op("GreaterOrEqual", "roles", OUTSIDE_ROLES), [2]), to=FLOAT)
    pair = op("Div", _token_sum(graph, op("Mul", by_token, in_pair)), _token_sum(graph, in_pair))
    attention = op("Exp", op("Tanh", op("Add", attention, op("Add", pair, weights["attend_state.bias"]))))
    length = op("Cast", op("Gather", op("Shape", "roles"), 0), to=FLOAT)
    local = op("Mul", local, op("Div", op("Mul", attention, length), _token_sum(graph, attention)))

    opening = weights["convolutions.0.weight"]
    maps = for_pairs(
        _convolution(graph, inputs, opening[:, :shared]),
        _convolution(graph, op("Gather", roles, "roles"), opening[:, shared:]),
    )
    for layer in range(len(WIDTHS)):
        maps = _convolution(graph, maps, weights[f"convolutions.{layer}.weight"]) if layer else maps
        maps = op("Relu", op("Add", maps, weights[f"convolutions.{layer}.bias"]))
    whole = op(
        "Add", op("MatMul", op("ReduceMax", maps, [0]), weights["from_global.weight"].T), weights["from_local.bias"]
    )
    scores = op(
        "Add", op("MatMul", op("Tanh", op("Add", local, whole)), weights["scores.weight"].T), weights["scores.bias"]
    )
    outputs = [(scores, FLOAT), (op("Identity", weights["transitions"]), FLOAT)]
    return graph.model([(name, INT64) for name in ("words", "tags", "sentences", "roles")], outputs)


def _token_sum(graph: Graph, values: str) -> str:
    """A running sum adds in the same order in every batch, which `ReduceSum` does not."""
    return graph.op("Slice", graph.op("CumSum", values, 0), [-1], [2**31], [0])


def main(checkpoint: Path = typer.Argument(CHECKPOINT)) -> None:
    network, words = load_checkpoint(checkpoint)
    MODEL.write_bytes(onnx_model(network).SerializeToString())
    write_lines(VOCABULARY, words)


if __name__ == "__main__":
    typer.run(main)
