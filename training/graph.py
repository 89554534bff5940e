"""Builds ONNX graphs by hand, so that every 8-bit scale is ours to choose."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import GraphProto, ModelProto, NodeProto, TensorProto, helper, numpy_helper

FLOAT, INT16, INT32, INT64 = TensorProto.FLOAT, TensorProto.INT16, TensorProto.INT32, TensorProto.INT64
Port = tuple[str, int]
"""The name and element type of an input or output."""


def quantize_columns(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Seven bits and a scale for each column. An eighth bit would overflow on processors without VNNI."""
    scales = np.maximum(np.abs(matrix).max(-2) / 63, 1e-8).astype(np.float32)
    return np.round(matrix / scales[..., None, :]).astype(np.int8), scales


class Graph:
    """`graph.op("Add", a, b)` adds a node and returns its output's name. Arrays and numbers become constants."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        name = f"{self._name}.constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array.astype("f") if array.dtype == "d" else array, name))
        return name

    def ops(self, kind: str, count: int, *inputs: Any, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"{self._name}.{kind}{len(self._nodes)}.{index}" for index in range(count)]
        self._nodes.append(helper.make_node(kind, names, outputs, **attributes))
        return outputs

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def quantize(self, values: str, bound: float = 1.0, signed: bool = True) -> tuple[str, np.float32, np.uint8]:
        """Values within a known bound as bytes, with their scale and zero. The batch has no say in either."""
        scale, zero = np.float32(bound / (127 if signed else 255)), np.uint8(128 * signed)
        return self.op("QuantizeLinear", values, scale, zero), scale, zero

    def linear(
        self, quantized: tuple[str, np.float32, np.uint8], weight: NDArray[np.float32], bias: NDArray[np.float32]
    ) -> str:
        """torch's `Linear`, in integers."""
        values, scale, zero = quantized
        matrix, scales = quantize_columns(weight.T)
        return self.op("MatMulIntegerToFloat", values, matrix, scale, scales, zero, "", bias, domain="com.microsoft")

    def finish(
        self, inputs: Sequence[Port], outputs: Sequence[Port], shape: Sequence[int | None] | None = None
    ) -> GraphProto:
        """A loop's body must state the `shape` of its outputs."""
        given = [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs]
        made = [helper.make_tensor_value_info(name, kind, shape) for name, kind in outputs]
        return helper.make_graph(self._nodes, self._name, given, made, initializer=self._constants)

    def model(self, inputs: Sequence[Port], outputs: Sequence[Port]) -> ModelProto:
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(self.finish(inputs, outputs), opset_imports=opsets, ir_version=8)
