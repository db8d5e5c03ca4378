import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from torch.nn import functional

from avatar_engine.field import mlp
from avatar_engine.field.lattice import Pyramid, interpolate
from avatar_engine.field.neus import eikonal, neus_weights, ray_sums, scattered
from avatar_engine.field.start import starting_field
from avatar_engine.figure.figure import bare_figure
from avatar_engine.geometry.cameras import Camera
from avatar_engine.presets import load_settings
from tests.support.exact_denoiser import likeness, target_of

CAMERA = Camera((0, 0.9, 0), 35, 10, 2.5, 45)


def field_of(body, preset):
    torch.manual_seed(0)
    return starting_field(bare_figure(body), load_settings(preset, {"voxel": 0.02}))


@given(st.lists(st.integers(2, 6), min_size=2, max_size=3), st.integers(0, 99))
def test_interpolation_equals_pytorchs(sides, seed):
    torch.manual_seed(seed)
    grid, places = torch.randn(2, *sides), torch.rand(20, len(sides)) * 2.4 - 1.2
    spots = places.flip(1).view(*[1] * len(sides), 20, -1)
    wanted = functional.grid_sample(grid[None], spots, "bilinear", "border", True).view(2, 20).T
    found = interpolate(grid, (places + 1) / 2 * (torch.tensor(sides) - 1))
    assert torch.allclose(found, wanted, atol=1e-5)


def test_a_pyramids_coarse_level_is_enlarged_linearly():
    pyramid = Pyramid(2, (9, 5, 13), [1, 1, 3])
    coarse = nn.init.normal_(pyramid.levels[2])
    wanted = functional.interpolate(coarse[None], (9, 5, 13), mode="trilinear", align_corners=True)
    assert torch.allclose(pyramid(), 3 * wanted[0], atol=1e-5)


def test_weights_peak_at_the_first_surface_and_ignore_what_it_hides():
    depths = torch.linspace(0, 2, 201)[None]
    distances = torch.minimum((depths - 0.705).abs(), (depths - 1.5).abs()) - 0.2
    weights = neus_weights(distances[:, :-1], distances[:, 1:], 100)[0]
    assert (int(weights.argmax()), float(weights[:100].sum())) == (50, pytest.approx(1, abs=1e-3))


def test_samples_near_the_surface_give_what_samples_everywhere_do(body):
    field, size = field_of(body, "default"), 48
    rays = field.rays(CAMERA, size)
    distances = field.sample_grid(field.start_distances, rays.at(rays.evenly(400)))
    inv_s = size / CAMERA.height / 0.14
    everywhere = neus_weights(distances[:, :-1], distances[:, 1:], inv_s).sum(1)
    errors = (field.render(CAMERA, size, 1).opacity[rays.pixels] - everywhere).abs()
    assert errors[everywhere > 0.01].mean() < 0.02


def test_a_new_field_shows_its_figure(body):
    iou, psnr = likeness(field_of(body, "default").render, target_of(bare_figure(body).pieces), 64)
    assert iou > 0.92
    assert psnr > 40


def test_the_papers_networks_have_six_and_four_layers_and_fit_the_body(body):
    field = field_of(body, "paper")
    layers = [
        sum(isinstance(part, nn.Linear) for part in net) for net in (field.distance, field.colour)
    ]
    assert layers == [6, 4]
    points = torch.tensor(body.mesh.vertices, dtype=torch.float32)
    before = field._distances(points).abs().mean()
    field.fit(60)
    assert field._distances(points).abs().mean() < min(0.04, before / 3)
    assert np.abs(field.colours_at(body.mesh.vertices) - 0.5).max() < 0.05


def test_the_papers_renderer_gives_in_chunks_what_autograd_gives_at_once(body, monkeypatch):
    field, size = field_of(body, "paper"), 12
    field.distance[0].weight.data[:, 3:].normal_(0, 0.005)  # The sines start with no weight.
    wanted_picture = torch.rand(size * size, 7)

    def gradients(rendered):
        picture = torch.column_stack(rendered[:3])
        loss = (picture * wanted_picture).sum() + 100 * rendered.penalty
        return [picture, *torch.autograd.grad(loss, list(field.parameters()))]

    rays = field._near_start(field.rays(CAMERA, size))
    points = rays.at(field._depths(rays)).requires_grad_()
    distances, colours = field._evaluate(points)
    (slopes,) = torch.autograd.grad(distances.sum(), points, create_graph=True)
    weights = neus_weights(distances[:, :-1], distances[:, 1:], field.log_sharpness.exp())
    summed = ray_sums(weights, *((part[:, :-1] + part[:, 1:]) / 2 for part in (colours, slopes)))
    at_once = gradients(scattered(rays, summed, 0.1 * eikonal(slopes).mean(), size))

    monkeypatch.setattr(mlp, "RAYS_AT_ONCE", 16)
    assert len(rays.pixels) > 2 * 16
    for found, wanted in zip(gradients(field.render(CAMERA, size, 0)), at_once, strict=True):
        assert (found - wanted).norm() < 1e-3 * wanted.norm()
