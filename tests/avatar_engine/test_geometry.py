import numpy as np
import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.mesh import Mesh, joined
from avatar_engine.geometry.raster import rasterise, visible
from avatar_engine.geometry.shapes import ellipsoid
from avatar_engine.geometry.volume import Volume
from tests.support.exact_denoiser import SAMPLES, Target
from tests.support.exact_denoiser import rasterise as independent_rasterise

cameras = st.builds(
    Camera,
    st.tuples(*[st.floats(-0.3, 0.3)] * 3),
    st.floats(-180, 180),
    st.floats(-60, 60),
    st.floats(2, 4),
    st.floats(25, 60),
)


def ball(radius, centre=(0, 0, 0)):
    sphere = trimesh.creation.icosphere(3, radius)
    return Mesh(sphere.vertices + centre, np.array(sphere.faces))


def test_the_avatars_left_is_on_the_right_of_a_picture_from_the_front():
    (column, row, depth), *_ = Camera((0, 1, 0), 0, 0, 2, 90).project(np.array([[1, 1.5, 0]]), 100)
    assert (column, row, depth) == pytest.approx((75, 37.5, 2))
    assert Camera((0, 1, 0), 90, 0, 2, 90).position == pytest.approx((2, 1, 0))


@given(cameras)
def test_a_pixels_ray_projects_back_onto_it(camera):
    columns, rows, _ = camera.project(camera.position + 2 * camera.directions(5), 5).T
    assert 5 * (rows - 0.5) + columns - 0.5 == pytest.approx(np.arange(25))


@given(cameras)
def test_the_rasteriser_agrees_with_the_independent_one(camera):
    mesh, size = joined([ball(0.4), ball(0.3, (0.4, 0.2, 0.1))]), 12
    target = Target(mesh.vertices, mesh.faces, None, None)
    wanted, _ = independent_rasterise(target, mesh.vertices, camera, size)
    found, picture = visible(mesh, camera, size * SAMPLES), np.zeros(((size * SAMPLES) ** 2, 3))
    picture[found.pixels] = found.interpolate(mesh.vertices, mesh.faces)
    picture = picture.reshape(size, SAMPLES, size, SAMPLES, 3).mean((1, 3))
    assert np.abs(picture - wanted).mean() < 2e-4


def test_two_triangles_cover_a_square_once():
    square = np.array([[(0, 0), (4, 0), (4, 4)], [(0, 0), (4, 4), (0, 4)]], float)
    assert sorted(rasterise(square, 4).pixels) == list(range(16))


def test_a_volume_ignores_what_is_inside_a_mesh():
    volume = Volume.empty([-0.5] * 3, [0.5] * 3, 0.02).distances_to(joined([ball(0.3), ball(0.1)]))
    exact = ellipsoid(volume.xyz, (0, 0, 0), (0.3, 0.3, 0.3))
    assert np.abs(volume.values - exact)[np.abs(exact) < 0.03].max() < 0.004
    assert np.abs(volume.values - exact).max() < 0.025


def test_a_surface_is_closed_and_faces_outwards_even_at_the_edge_of_its_volume():
    volume = Volume.empty([-0.5, 0, -0.5], [0.5] * 3, 0.02)
    mesh = volume.with_values(ellipsoid(volume.xyz, (0, 0, 0), (0.3, 0.3, 0.3))).surface()
    solid = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    assert solid.is_watertight
    assert solid.volume == pytest.approx(2 / 3 * np.pi * 0.3**3, rel=0.1)
