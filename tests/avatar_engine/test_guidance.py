from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from diffusers import StableDiffusionControlNetPipeline

from avatar_engine import pipeline
from avatar_engine.distil.loop import Distillation
from avatar_engine.distil.run import Request, Run
from avatar_engine.distil.start import starting_figure
from avatar_engine.geometry.cameras import Camera
from avatar_engine.guidance.loading import load_networks
from avatar_engine.guidance.openpose import pose_picture, visible_keypoints
from avatar_engine.guidance.score import score_gradient
from avatar_engine.guidance.shots import NEGATIVE, random_shot, shot_prompt
from avatar_engine.guidance.sources import Sources
from avatar_engine.guidance.stable import StableDenoiser
from avatar_engine.presets import load_settings
from models.common.errors import InputError
from tests.support.diffusion import full_size_networks, single_file_of, tiny_networks

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def shot(body):
    return random_shot(body, load_settings(), 32, np.random.default_rng(4))


def sampled(denoiser, scheduler, latents, shot):
    """DDIM, from ε alone, whatever the model predicts."""
    scheduler = type(scheduler).from_config(scheduler.config, prediction_type="epsilon")
    scheduler.set_timesteps(4)
    for timestep in scheduler.timesteps:
        noise = denoiser.predict_noise(latents, int(timestep), shot)
        latents = scheduler.step(noise, timestep, latents).prev_sample
    return latents


@pytest.mark.parametrize("prediction", ["epsilon", "v_prediction"])
def test_sampling_reproduces_the_controlnet_pipeline_of_diffusers(body, shot, prediction):
    networks = tiny_networks(prediction)
    changes = {"guidance_scale": 7.5, "guidance_rescale": 0, "pose_control": 0.8}
    denoiser = StableDenoiser(networks, "a cook", body.keypoints, load_settings("default", changes))
    theirs = StableDiffusionControlNetPipeline.from_pipe(
        networks.pipeline, controlnet=networks.controlnet
    )
    wanted = theirs(
        shot_prompt("a cook", shot),
        pose_picture(body.keypoints, shot.camera, 64),
        negative_prompt=NEGATIVE,
        num_inference_steps=4,
        controlnet_conditioning_scale=0.8,
        generator=torch.Generator().manual_seed(3),
        output_type="latent",
    ).images
    noise = torch.randn(wanted.shape, generator=torch.Generator().manual_seed(3))
    assert torch.allclose(sampled(denoiser, theirs.scheduler, noise, shot), wanted, atol=1e-3)
    moved = replace(shot, camera=replace(shot.camera, distance=2 * shot.camera.distance))
    assert not torch.allclose(sampled(denoiser, theirs.scheduler, noise, moved), wanted, atol=1e-3)


class GaussianUnet:
    """The ideal denoiser for pictures that are Gaussian: about zero, or about the prompt's mean."""

    dtype, spread = torch.float32, 0.86

    def __init__(self, alphas_cumprod):
        self.alphas_cumprod = alphas_cumprod
        wanted = 0.1 * torch.randn(1, 4, 8, 8, generator=torch.Generator().manual_seed(0))
        self.means = torch.cat([torch.zeros_like(wanted), wanted])

    def __call__(self, noisy, timestep, _):
        signal = self.alphas_cumprod[timestep]
        variance = signal * self.spread**2 + 1 - signal
        noise = (1 - signal).sqrt() * (noisy - signal.sqrt() * self.means) / variance
        return SimpleNamespace(sample=noise)


def test_rescaling_brings_the_spread_of_a_distilled_picture_nearer_to_the_true_one(body, shot):
    networks = replace(tiny_networks(), controlnet=None)
    networks.pipeline.__dict__["unet"] = GaussianUnet(networks.pipeline.scheduler.alphas_cumprod)

    def excess_spread(rescale):
        settings = load_settings("default", {"guidance_scale": 50, "guidance_rescale": rescale})
        denoiser = StableDenoiser(networks, "a cook", body.keypoints, settings)
        latents = torch.zeros(1, 4, 8, 8, requires_grad=True)
        optimiser, rng = torch.optim.Adam([latents], 0.1), np.random.default_rng(0)
        for step in range(600):
            fraction = rng.uniform(0.02, np.interp(step, (0, 600), settings.timestep_ceiling))
            latents.grad = score_gradient(denoiser, latents.detach(), shot, fraction, step)
            optimiser.step()
        return latents.detach().std().item() - GaussianUnet.spread

    plain, rescaled = excess_spread(0), excess_spread(0.5)
    assert plain > 3
    assert abs(rescaled) < 0.6 * plain


def test_the_end_of_a_long_prompt_counts(body, shot):
    networks, noisy = tiny_networks(), torch.randn(1, 4, 8, 8)
    first, again, other = (
        StableDenoiser(
            networks, "a cook " * 280 + hair, body.keypoints, load_settings()
        ).predict_noise(noisy, 500, shot)
        for hair in ("with red hair", "with red hair", "with tan hair")
    )
    assert torch.equal(first, again)
    assert not torch.allclose(first, other, atol=1e-4)


def test_a_folder_and_a_checkpoint_file_open_as_the_same_model(body, shot, tmp_path):
    networks = tiny_networks("v_prediction")
    networks.pipeline.save_pretrained(folder := str(tmp_path / "model"))
    networks.controlnet.save_pretrained(pose := str(tmp_path / "pose"))
    single_file_of(networks.pipeline, file := str(tmp_path / "model.safetensors"))
    picture, found = torch.rand(1, 3, 32, 32), []
    for opened in (
        networks,
        load_networks(Sources(model=folder, controlnet=pose), CPU, pose=True),
        load_networks(Sources(model=file, controlnet=pose, layout=folder), CPU, pose=True),
    ):
        denoiser = StableDenoiser(opened, "a cook", body.keypoints, load_settings())
        found.append(denoiser.predict_noise(denoiser.encode(picture), 500, shot))
    assert torch.allclose(found[0], found[1], atol=1e-4)
    assert torch.allclose(found[0], found[2], atol=1e-4)


def test_what_is_no_model_is_named(tmp_path):
    with pytest.raises(InputError, match=f"Cannot open the model {tmp_path}"):
        load_networks(Sources(model=str(tmp_path)), CPU, pose=False)


def test_one_step_with_the_whole_of_stable_diffusion_1_5(tmp_path):
    networks = full_size_networks()
    parts = (
        networks.pipeline.unet,
        networks.controlnet,
        networks.pipeline.vae,
        networks.pipeline.text_encoder,
    )
    assert [part.num_parameters() for part in parts] == [
        859_520_964,
        361_279_120,
        83_653_863,
        123_060_480,
    ]
    changes = {"render_size": 64, "stages": [[128, 1]], "voxel": 0.03}
    request = Request(prompt="a cook", settings=load_settings("default", changes), start="body")
    figure = starting_figure(request)
    field, denoisers = (
        pipeline.fresh_field(figure, request),
        pipeline.stable_denoisers(request, figure, networks),
    )
    run = Run.start(tmp_path / "run", request)
    step = Distillation("shape", field, field.render, request.settings, run, figure.body, denoisers)
    step.train(lambda *_: None)
    assert (step.step, step.rollbacks) == (1, 0)
    assert all(0 < level.abs().max() < 1 for level in field.growth.levels)


@pytest.mark.parametrize(
    ("azimuth", "hidden"),
    [
        (0, ""),
        (90, "right_eye right_ear"),
        (-90, "left_eye left_ear"),
        (180, "nose left_eye right_eye"),
    ],
)
def test_hidden_points_of_the_face_are_left_out(body, azimuth, hidden):
    seen = visible_keypoints(body.keypoints, Camera((0, 1, 0), azimuth, 0, 3, 40))
    assert body.keypoints.keys() - seen.keys() == set(hidden.split())


def test_the_skeleton_has_openposes_colours(body):
    camera, points = Camera((0, 0.9, 0), 0, 0, 3, 40), body.keypoints
    picture = pose_picture(points, camera, 512)

    def colour_at(point):
        return picture.getpixel(tuple(camera.project(point[None], 512)[0, :2].astype(int).tolist()))

    assert colour_at(points["right_wrist"]) == (170, 255, 0)
    assert colour_at(points["left_ankle"]) == (85, 0, 255)
    assert colour_at((points["right_shoulder"] + points["right_elbow"]) / 2) == (153, 102, 0)


@pytest.mark.parametrize(
    ("ablation", "face", "normal", "sizes"),
    [
        (None, 0.25, 0.1, [512, 640, 640, 768, 768]),
        ("B", 0.25, 0, [512, 640, 640, 768, 768]),
        ("c", 0.25, 0.1, [768] * 5),
        ("D", 0, 0.1, [512, 640, 640, 768, 768]),
    ],
)
def test_the_papers_schedule_and_its_ablations(body, ablation, face, normal, sizes):
    settings, rng = load_settings("paper", ablation=ablation), np.random.default_rng(0)
    assert (settings.steps, settings.learning_rate) == (8000, 0.0003)
    assert [settings.guidance_size(step) for step in (1999, 2000, 3999, 4000, 7999)] == sizes
    shots = [random_shot(body, settings, 2, rng) for _ in range(2000)]
    counts = Counter(word for shot in shots for word in (shot.part, shot.kind))
    shares = [counts[word] / 2000 for word in ("face", "normal", "textureless")]
    assert shares == pytest.approx([face, normal, 0.1], abs=0.025)
