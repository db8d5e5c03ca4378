import io

import numpy as np
import pytest
import trimesh
from PIL import Image

from avatar_engine.export.avatar import bake
from avatar_engine.export.files import save_avatar
from avatar_engine.export.read_glb import read_glb
from avatar_engine.export.turntable import turntable
from avatar_engine.geometry.arrays import dot, unit
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh, Piece
from avatar_engine.geometry.raster import visible
from models.common.errors import InputError
from tests.support.gltf import validator_complaints


@pytest.fixture(scope="module")
def ball(body):
    """Its colours say where a point is, and its normals all lean upwards."""
    sphere = trimesh.creation.icosphere(3, 0.5)
    mesh = Mesh(np.array(sphere.vertices), np.array(sphere.faces))
    return bake([Piece(mesh, lambda points: points + 0.5, leaning)], body, 256)


def leaning(points):
    return unit(unit(points) + np.array([0, 0.5, 0]))


def test_a_draft_is_in_metres_on_the_ground_with_mixamos_bones(avatar, tmp_path):
    save_avatar(avatar, tmp_path / "a.glb")
    low, high = trimesh.load(tmp_path / "a.glb").bounds
    assert (low[1], round(high[1], 1)) == (pytest.approx(0, abs=1e-6), pytest.approx(1.8, abs=0.11))
    assert b'"mixamorig:LeftForeArm"' in (tmp_path / "a.glb").read_bytes()
    read, clip = read_glb(tmp_path / "a.glb")
    assert (clip, read.skeleton.names) == (None, avatar.skeleton.names)
    assert np.abs(read.weights - avatar.weights).max() < 1e-6
    assert validator_complaints(tmp_path / "a.glb") == []


def test_baked_maps_give_back_the_colours_and_normals(ball):
    found = visible(ball.mesh, Camera((0, 0, 0), 40, 20, 2, 35), 64)
    points = found.interpolate(ball.mesh.vertices, ball.mesh.faces)
    colours, normals = ball.material(found)
    assert np.abs(colours - 0.5 - points).max() < 0.02
    assert dot(normals, leaning(points)).min() > 0.99


def test_green_in_the_normal_map_points_to_the_top_of_the_picture(ball):
    edges, steps = (
        values[ball.mesh.faces[:, 1:]] - values[ball.mesh.faces[:, :1]]
        for values in (ball.mesh.vertices, ball.uvs)
    )
    right, down = np.linalg.solve(steps, edges).transpose(1, 0, 2)
    normals, tangents = ball.normals[ball.mesh.faces[:, 0]], ball.tangents[ball.mesh.faces[:, 0]]
    assert dot(tangents[:, :3], unit(right)).min() > 0.8
    assert dot(np.cross(normals, tangents[:, :3]) * tangents[:, 3:], unit(down)).max() < -0.8


@pytest.mark.parametrize("name", ["my ball.obj", "ball.GLB"])
def test_another_reader_finds_each_colour_in_its_place(ball, tmp_path, name):
    save_avatar(ball, tmp_path / name)
    mesh = trimesh.load(tmp_path / name, force="mesh")
    colours = mesh.visual.to_color().vertex_colors[:, :3] / 255
    assert np.abs(colours - 0.5 - mesh.vertices).mean() < 0.01


def test_a_turntable_turns(avatar):
    film = Image.open(io.BytesIO(turntable(avatar, None, "WEBP", 32)))
    assert film.n_frames == 30


@pytest.mark.parametrize("kept", [0, 10, 5000, 500_000])
def test_a_cut_glb_is_refused(avatar, tmp_path, kept):
    save_avatar(avatar, path := tmp_path / "a.glb")
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(InputError, match="damaged"):
        read_glb(path)
