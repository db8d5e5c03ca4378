"""The OpenCV path runs on a made-up network with YuNet's outputs that takes blue for a face."""

import os
import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from models.common.files import write_atomically
from models.vision.faces import yunet

POINTS = [-0.5, -0.5, 1.5, -0.5, 0.5, 0.5, 0, 1.5, 1, 1.5]
BIASES = {"cls": [0], "obj": [0], "bbox": [0.5, 0.5, np.log(3), np.log(4)], "kps": POINTS}


@pytest.fixture
def blue_finder(tmp_path):
    nodes, weights, outputs = [], [], []
    for kind, bias in BIASES.items():
        for stride in (8, 16, 32):
            name = f"{kind}_{stride}"
            kernel = np.zeros((len(bias), 3, stride, stride), np.float32)
            if kind in ("cls", "obj") and stride == 32:
                kernel[:, 0] = 1 / (255 * stride**2)
            constants = {"w": kernel, "b": np.float32(bias), "s": np.int64([1, -1, len(bias)])}
            weights += [numpy_helper.from_array(v, name + key) for key, v in constants.items()]
            inputs = ["input", name + "w", name + "b"]
            nodes += [
                helper.make_node("Conv", inputs, [name + "c"], strides=[stride] * 2),
                helper.make_node("Transpose", [name + "c"], [name + "t"], perm=[0, 2, 3, 1]),
                helper.make_node("Reshape", [name + "t", name + "s"], [name]),
            ]
            shape = [1, (640 // stride) ** 2, len(bias)]
            outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
    pixels = helper.make_tensor_value_info("input", TensorProto.FLOAT, [1, 3, 640, 640])
    graph = helper.make_graph(nodes, "blue", [pixels], outputs, weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)], ir_version=6)
    onnx.save(model, tmp_path / "blue.onnx")
    return yunet.opencv_detector(tmp_path / "blue.onnx")


@pytest.mark.parametrize("shape", [(100, 200, 3), (224, 130, 3)])
def test_opencv_gives_box_points_and_score_at_any_size(blue_finder, shape):
    pixels = np.zeros(shape, np.uint8)
    assert blue_finder(pixels).shape == (0, 15)
    pixels[32:64, 64:96, 0] = 255
    points = (np.array(POINTS) + [2, 1] * 5) * 32
    assert blue_finder(pixels).tolist() == [pytest.approx([32, -16, 96, 128, *points, 1], abs=0.01)]


FIRST_PHOTOS_TOGETHER = """
import os, threading
from concurrent.futures import ThreadPoolExecutor
import numpy as np
from models.vision.faces.yunet import load_detector

together, pixels = threading.Barrier(4), np.zeros((64, 64, 3), np.uint8)

def faces(_):
    together.wait()
    detect = load_detector()
    together.wait()
    return len(detect(pixels))

print(*ThreadPoolExecutor(4).map(faces, range(4)), os.environ["OMP_NUM_THREADS"])
"""


def test_a_new_process_takes_its_first_photos_in_several_threads():
    command = [sys.executable, "-c", FIRST_PHOTOS_TOGETHER]
    variables = os.environ | {"OMP_NUM_THREADS": "3"}
    said = subprocess.check_output(command, env=variables, text=True, timeout=60)
    assert said.split() == ["0", "0", "0", "0", "3"]


def test_a_copy_in_the_cache_is_used_without_the_hub(tmp_path, monkeypatch):
    monkeypatch.setenv("TAGBOOTH_CACHE", str(tmp_path))
    write_atomically(tmp_path / yunet.CACHE_PATH, b"from a bento")
    assert yunet.model_file().read_bytes() == b"from a bento"
