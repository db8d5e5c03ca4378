"""ONNX Runtime, set up for the CPU that is there."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper


class Session:
    """A network with one input and one output."""

    def __init__(self, model: Path | bytes, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        options.log_severity_level = 3
        # Idle threads would otherwise keep busy the cores that decode and answer requests.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name
        self.output_shape = self._session.get_outputs()[0].shape

    def __call__(self, values: NDArray[np.generic]) -> NDArray[np.float32]:
        return np.asarray(self._session.run(None, {self._input: values})[0])


@cache
def weight_bits() -> int:
    """Returns how many bits quantised weights may have on this CPU.

    Without VNNI, x86 adds pairs of 8-bit products in 16 bits, which overflow unless the weights
    keep to 7. Multiplying the largest values shows whether this CPU does.
    """
    size = 64
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["values", "weights"], ["sums"])],
        "probe",
        [helper.make_tensor_value_info("values", TensorProto.UINT8, [size, size])],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, [size, size])],
        [numpy_helper.from_array(np.full((size, size), 127, np.int8), "weights")],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])
    sums = Session(model.SerializeToString(), threads=1)(np.full((size, size), 255, np.uint8))
    return 8 if (sums == size * 255 * 127).all() else 7
