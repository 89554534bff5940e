"""ONNX Runtime, set up once for every network."""

import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

# ONNX Runtime reports to Microsoft over the network unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime


class Network:
    """An ONNX model on one thread: parallel work is done by processes."""

    def __init__(self, model: Path | bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def __call__(self, **inputs: NDArray[Any]) -> Any:
        return self._session.run(None, inputs)
