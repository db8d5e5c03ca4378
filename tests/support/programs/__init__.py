"""Other people's programs, given an avatar's files unchanged.

Each `check_` function takes a file, and fails unless the program makes good use of it.
`make validator` and `make servers` install the programs.
"""

import base64
import io
import json
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from PIL import Image

from avatar_engine.body.face_shapes import ARKIT, SHAPE_NAMES
from tests.support.browser import Visitor
from tests.support.needs import lacking

_HERE = Path(__file__).parent
_NODE_MODULES = Path(sys.prefix) / "node_modules"
_BLENDER = Path(sys.prefix) / "servers" / "blender" / "bin" / "python"
_MOUTHS = ("aa", "ih", "ou", "ee", "oh")
_MOODS = ("happy", "angry", "sad", "relaxed", "surprised")


def check_talking_head(browser, glb):
    """Returns pictures of the avatar standing, silent and speaking."""
    with _page(browser, "talking_head", "@met4citizen/talkinghead", glb) as page:
        stance = page.evaluate("program.stand()")
        pictures = [_picture(page, f"program.view('{view}')") for view in ("full", "head")]
        page.mouse.click(1, 1)  # a page may play sound only after a gesture
        speech = page.evaluate("program.speak('Father has a large map of the moon')")
        pictures.append(_picture(page, "program.widest"))
    assert set(stance["shapes"]) >= set(SHAPE_NAMES)
    _check_stance({bone: np.array(at) for bone, at in stance["joints"].items()})
    assert max(stance["tilts"].values()) < 20, stance["tilts"]
    assert len(speech["visemes"]) >= 5
    assert speech["farthest"] > 0.004
    return pictures


def _check_stance(joints):
    """The arms hang by the sides with the thumbs forward, over feet that point ahead."""
    height = joints["Head"][1] - joints["LeftFoot"][1]
    assert np.abs(joints["Head"] - joints["Hips"])[[0, 2]].max() < 0.12 * height
    for side, sign in (("Left", 1), ("Right", -1)):
        arm, hand, thumb, pinky, hip, foot, toes = (
            joints[side + bone]
            for bone in ("Arm", "Hand", "HandThumb2", "HandPinky1", "UpLeg", "Foot", "ToeBase")
        )
        assert arm[1] < joints["Neck"][1]
        assert (arm - hand)[1] > 0.85 * np.linalg.norm(arm - hand)
        assert sign * (hand - hip)[0] > 0.02 * height
        assert thumb[2] > pinky[2]
        assert (hip - foot)[1] > 0.9 * np.linalg.norm(hip - foot)
        assert (toes - foot)[2] > 0.7 * np.linalg.norm(toes - foot)


def check_three_vrm(browser, vrm):
    """Returns pictures of the whole avatar, and of its face in a few expressions."""
    with _page(browser, "three_vrm", "@pixiv/three-vrm", vrm) as page:
        found = page.evaluate("program.load()")
        moves = page.evaluate("program.playAll()")
        gaze = page.evaluate("program.lookLeft()")
        shots = ("'whole'", "'face', 'happy'", "'face', 'blink'", "'face', 'aa'")
        pictures = [_picture(page, f"program.view({shot})") for shot in shots]
    assert found["meta"]["metaVersion"] == "1"
    assert found["meta"]["avatarPermission"] == "onlyAuthor"
    assert not found["meta"]["allowRedistribution"]
    joints = {bone: np.array(at) for bone, at in found["joints"].items()}
    for side, sign in (("left", 1), ("right", -1)):
        arm = joints[f"{side}MiddleDistal"] - joints[f"{side}UpperArm"]
        assert sign * arm[0] > 0.995 * np.linalg.norm(arm)
        assert joints[f"{side}ThumbDistal"][2] > joints[f"{side}LittleProximal"][2]
        assert joints[f"{side}Toes"][2] > joints[f"{side}Foot"][2]
    for name in (*_MOUTHS, *_MOODS, "blink", "blinkLeft", "blinkRight"):
        assert moves[name] > 0.002, name
    assert all(moves[name] > 0 for name in ARKIT)
    assert 0.1 < gaze[0] < 0.5
    return pictures


def check_blender(glb=None, obj=None):
    """Returns what Blender finds in each file. The GLB must have all the face's shapes."""
    if not _BLENDER.is_file():
        lacking("Blender: make servers")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        command = [_BLENDER, "-I", _HERE / "blender.py", report, *filter(None, (glb, obj))]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert report.is_file(), done.stdout + done.stderr
        found = json.loads(report.read_text())
    for scene in found.values():
        assert all(inputs["Base Color"] for inputs in scene["materials"].values())
        assert 0.7 < scene["height"] < 2.5
    if glb:
        assert list(found[".glb"]["armatures"]) == ["Armature"]
        assert {"Hips", "LeftEye", "RightEye"} <= set(found[".glb"]["armatures"]["Armature"])
        assert set(found[".glb"]["shape_keys"]) == set(SHAPE_NAMES)
        assert found[".glb"]["shape_keys"]["jawOpen"] > 0.01
        assert found[".glb"]["unskinned"] == []
    if obj:
        assert found[".obj"]["meshes"] == 1
        assert found[".obj"]["doubled_vertices"] == 0
    return found


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def _page(browser, script, package, file):
    if not (_NODE_MODULES / package).is_dir():
        lacking(f"{package}: make validator")
    with tempfile.TemporaryDirectory() as folder:
        links = {"node_modules": _NODE_MODULES, "avatar": file, "index.html": _HERE / "index.html"}
        for name, target in (links | {"program.js": _HERE / f"{script}.js"}).items():
            (Path(folder) / name).symlink_to(Path(target).resolve())
        handler = partial(_QuietHandler, directory=folder)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            site = SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}")
            visitor = Visitor(browser, site)
            try:
                visitor.page.goto("/")
                yield visitor.page
            finally:
                visitor.context.close()
                server.shutdown()
    assert visitor.faults == []


def _picture(page, script):
    """The script gives a canvas's picture as a data URL."""
    data = base64.b64decode(page.evaluate(script).partition(",")[2])
    picture = Image.open(io.BytesIO(data))
    assert 0.03 < (np.asarray(picture)[..., 3] > 0).mean() < 0.99
    return picture
