"""The 3D viewer in Chromium, alone in a page that has the site's content security policy."""

import base64
import io
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Error

from annotation_site.core.ui.middleware import content_policy
from avatar_engine.export.gltf_file import INDICES, VERTICES, GltfFile
from tests.support.browser import Visitor
from tests.support.gltf import validator_complaints
from tests.support.stack import wait_for
from tests.support.stored import STORED

PAGE = """<!doctype html><canvas tabindex="0" style="width: 240px; height: 240px"></canvas>
<script type="module" src="start.js"></script>"""
START = """import { Viewer } from "./viewer.js";
window.viewer = new Viewer(document.querySelector("canvas"));"""


def post_glb(shapes=("wide",)):
    """A red post on two bones. Each shape doubles its width, and each clip holds one pose."""
    file = GltfFile()
    corners = np.array([[-0.1, 0, 0], [0.1, 0, 0], [0.1, 2, 0], [-0.1, 2, 0]])
    attribute = partial(file.array, target=VERTICES)
    primitive = {
        "attributes": {
            "POSITION": attribute(corners),
            "JOINTS_0": attribute([[bone, 0, 0, 0] for bone in (0, 0, 1, 1)], np.uint16),
            "WEIGHTS_0": attribute([[1, 0, 0, 0]] * 4),
        },
        "indices": file.array([0, 1, 2, 0, 2, 3], np.uint16, INDICES),
        "targets": [{"POSITION": attribute(corners * [1, 0, 0])} for _ in shapes],
        "material": 0,
    }

    def clip(name, node, path, keys):
        sampler = {"input": file.array([0, 1]), "output": file.array(keys * 2)}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        return {"name": name, "samplers": [sampler], "channels": [channel]}

    red = {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}
    file.document.update(
        materials=[{"pbrMetallicRoughness": red}],
        meshes=[{"primitives": [primitive], "extras": {"targetNames": shapes}}],
        nodes=[{"children": [1]}, {}, {"mesh": 0, "skin": 0}],
        skins=[{"joints": [0, 1]}],
        scenes=[{"nodes": [0, 2]}],
        animations=[
            clip("crouch", 1, "translation", [[0, -1, 0]]),
            clip("swell", 2, "weights", [1] * len(shapes)),
            clip("leave", 0, "translation", [[30, 0, 30]]),
        ],
    )
    return file.finished()


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", content_policy())
        super().end_headers()


@pytest.fixture
def page(browser, tmp_path):
    folder = shutil.copytree(files("serving") / "viewer", tmp_path / "viewer")
    (folder / "index.html").write_text(PAGE)
    (folder / "start.js").write_text(START)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        visitor = Visitor(browser, SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}"))
        visitor.page.goto("/")
        show(visitor.page, post_glb())
        yield visitor.page
        server.shutdown()
    visitor.context.close()
    assert visitor.faults == []


def show(page, glb):
    script = "text => viewer.show(Uint8Array.from(atob(text), c => c.charCodeAt(0)).buffer)"
    page.evaluate(script, base64.b64encode(glb).decode())


def size_after(page, script="null"):
    """The width and height of what is red, once the script's change has been drawn."""
    page.evaluate(f"async () => {{ {script}; await new Promise(requestAnimationFrame); }}")
    pixels = np.asarray(Image.open(io.BytesIO(page.locator("canvas").screenshot())), int)
    is_red = pixels[..., 0] > pixels[..., 1] + 100
    return np.array([is_red.sum(axis=1).max(), is_red.any(axis=1).sum()])


def test_the_sample_is_valid(tmp_path):
    (tmp_path / "post.glb").write_bytes(post_glb())
    assert validator_complaints(tmp_path / "post.glb") == []


def test_clips_and_named_morphs_change_what_is_drawn(page):
    names = page.evaluate("[viewer.clipNames, viewer.morphNames]")
    assert names == [["crouch", "swell", "leave"], ["wide"]]
    first_clip, at_rest = size_after(page), size_after(page, "viewer.play()")
    assert at_rest[1] > 180, "it fills the canvas"
    assert first_clip / at_rest == pytest.approx([1, 0.5], abs=0.12)
    for script, scale in [
        ("viewer.play('leave')", [1, 1]),  # The camera follows the root bone.
        ("viewer.play('swell')", [2, 1]),
        ("viewer.setMorph('wide', 0.5)", [1.5, 1]),
        ("viewer.play(); viewer.setMorph('wide', 1); viewer.setMorph('absent', 1)", [2, 1]),
        ("viewer.setMorph('wide', 0)", [1, 1]),
    ]:
        assert size_after(page, script) / at_rest == pytest.approx(scale, abs=0.12), script


def test_keys_the_pointer_and_the_wheel_turn_and_zoom(page):
    canvas, (width, _) = page.locator("canvas"), size_after(page, "viewer.play()")

    def width_after(*keys):
        for key in keys:
            canvas.press(key)
        return size_after(page)[0]

    assert width_after("ArrowLeft", "ArrowLeft", "ArrowLeft") < 0.6 * width
    assert width_after("ArrowRight", "ArrowRight", "ArrowRight", "Alt+ArrowRight") == width
    assert width_after("+", "+") > 1.5 * width
    assert width_after("-", "-", "-") == width
    canvas.drag_to(canvas, source_position={"x": 120, "y": 99}, target_position={"x": 90, "y": 99})
    turned = width_after()
    assert turned < 0.6 * width
    page.mouse.wheel(0, -1000)
    wait_for(lambda: width_after() > 1.3 * turned)


def test_a_damaged_file_is_named_and_the_avatar_stays(page):
    before = size_after(page)
    with pytest.raises(Error, match="cannot be shown as a GLB"):
        show(page, post_glb()[:99])
    assert (size_after(page) == before).all()


def test_it_blinks_smiles_and_mouths_a_sentence(page):
    page.emulate_media(reduced_motion="reduce")  # so that it blinks only when it is told to
    page.evaluate("window.seconds = 100; performance.now = () => 1000 * seconds; null")
    show(page, post_glb(["eyeBlinkLeft", "mouthSmileLeft", "viseme_aa"]))
    width = size_after(page)[0]
    for script, scale in [
        ("viewer.blink(); seconds += 0.073", 2),
        ("seconds += 1", 1),
        ("viewer.smile(); seconds += 1", 1.8),
        ("viewer.smile(false); seconds += 1", 1),
        ("viewer.say('Ah. Me'); seconds += 0.21", 2),
        ("seconds += 0.3", 1),
    ]:
        assert size_after(page, script)[0] / width == pytest.approx(scale, abs=0.13), script
    assert size_after(page, "seconds += 2; viewer.frame('face')")[0] > 3 * width
    assert size_after(page, "viewer.frame('body')")[0] == width
    assert page.locator("canvas").get_attribute("data-drawn") == "still"


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_it_moves_by_itself_unless_motion_is_reduced(page, motion, moves):
    page.emulate_media(reduced_motion=motion)
    page.evaluate("window.timers = []; window.setTimeout = (act) => timers.push(act); null")
    show(page, post_glb(["eyeBlinkLeft"]))
    assert (size_after(page)[1] < 150) == moves, "the first clip crouches"
    script = "let blinks = false; viewer.blink = () => (blinks = true); timers.pop()(); blinks"
    assert page.evaluate(script) == moves


def test_spelling_gives_visemes_whose_weights_sum_to_at_most_one(page):
    script = """async (sentence) => {
        const { mouthAt, visemesOf } = await import("./visemes.js");
        const timeline = visemesOf(sentence);
        const sums = Array.from({ length: 300 }, (_, step) =>
            Object.values(mouthAt(timeline, step / 100)).reduce((a, b) => a + b, 0));
        return [timeline.map((one) => one.viseme).join(" "), Math.max(...sums)];
    }"""
    for sentence, visemes in {
        "The PHONE, mum!": "TH E FF O nn PP U PP",
        "Café who’s": "kk aa FF U O SS",
        "да 7": "DD E DD I DD aa",
        " ?! 🙂": "",
    }.items():
        assert page.evaluate(script, sentence) == [visemes, pytest.approx(bool(visemes) * 1.0)]


def test_a_stored_avatar_of_one_mesh_is_drawn(page):
    show(page, (STORED / "run" / "avatar.glb").read_bytes())
    assert page.evaluate("viewer.morphNames") == []
    width, height = size_after(page, "viewer.smile(); viewer.say('Hello')")
    assert width > 10 and 10 < height < 150, "its shoes are red"
