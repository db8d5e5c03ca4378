"""Trains the miniature latent diffusion model from nothing.

The first half of the steps has plain captions, and the second looser ones. `--from-step` carries on
from the weights that were saved at that step.

    python -m tests.support.miniature.train tests/data/miniature
"""

import argparse
import math
import time
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from diffusers import (
    AutoencoderKL,
    ControlNetModel,
    DDIMScheduler,
    StableDiffusionPipeline,
    UNet2DConditionModel,
)
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from transformers import CLIPTextConfig, CLIPTextModel, CLIPTokenizer

from avatar_engine.guidance.shots import NEGATIVE
from tests.support.miniature.pictures import coloured, views

TOKENS, TEXT_WIDTH, BATCH = 32, 64, 16
PICTURES = 20_000
GROUPS = {"norm_num_groups": 4}


def optimise(name, parameters, steps, rate, loss_of, after_step=lambda _: None, first=0):
    optimiser = torch.optim.AdamW(parameters, betas=(0.9, 0.99), fused=True)
    started, losses = time.monotonic(), []
    for step in range(first, steps):
        pace = min(1, (step - first + 1) / 100) * (0.51 + 0.49 * math.cos(math.pi * step / steps))
        optimiser.param_groups[0]["lr"] = rate * pace
        optimiser.zero_grad()
        (loss := loss_of(step)).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1)
        optimiser.step()
        after_step(step)
        losses.append(loss.item())
        if step % 200 == 199 or step == 19:
            spent = time.monotonic() - started
            print(f"{name} {step + 1}: {np.mean(losses[-200:]):.4f}, {spent:.0f} s", flush=True)


def batch_of(chosen, rng):
    pictures, captions = zip(*(coloured(view, rng) for view in chosen), strict=True)
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2) * 2 - 1, captions


def trained_vae(all_views, steps, rng):
    vae = AutoencoderKL(
        down_block_types=("DownEncoderBlock2D",) * 3,
        up_block_types=("UpDecoderBlock2D",) * 3,
        block_out_channels=(12, 24, 32),
        sample_size=64,
        scaling_factor=1.5,
        mid_block_add_attention=False,
        norm_num_groups=1,
    ).to(memory_format=torch.channels_last)

    def loss(_):
        pictures, _ = batch_of(rng.choice(all_views, 6), rng)
        found = vae.encode(pictures).latent_dist
        rebuilt = vae.decode(found.mean + 0.05 * torch.randn_like(found.mean)).sample
        # Three channels that keep near the picture's colours are learnt in minutes, not hours.
        anchor = functional.mse_loss(found.mean[:, :3], functional.avg_pool2d(pictures, 4))
        spread = (found.logvar - math.log(0.05**2)).square().mean() + found.mean[
            :, 3
        ].square().mean()
        return functional.mse_loss(rebuilt, pictures) + anchor + 1e-3 * spread

    optimise("VAE", list(vae.parameters()), steps, 3e-3, loss)
    return vae


def denoising_networks(tokenizer):
    blocks = {
        "block_out_channels": (32, 64),
        "down_block_types": ("DownBlock2D", "CrossAttnDownBlock2D"),
        "layers_per_block": 1,
        "cross_attention_dim": TEXT_WIDTH,
        "attention_head_dim": 2,
        **GROUPS,
    }
    text = CLIPTextConfig(
        vocab_size=len(tokenizer),
        hidden_size=TEXT_WIDTH,
        intermediate_size=2 * TEXT_WIDTH,
        num_hidden_layers=1,
        num_attention_heads=4,
        max_position_embeddings=TOKENS,
        **{
            f"{name}_token_id": getattr(tokenizer, f"{name}_token_id")
            for name in ("bos", "eos", "pad")
        },
    )
    unet = UNet2DConditionModel(16, up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"), **blocks)
    controlnet = ControlNetModel(conditioning_embedding_out_channels=(4, 12, 32), **blocks)
    networks = torch.nn.ModuleList([CLIPTextModel(text), unet, controlnet])
    return networks.to(memory_format=torch.channels_last)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--vae-steps", type=int, default=2000)
    parser.add_argument("--steps", type=int, default=12000)
    parser.add_argument("--from-step", type=int, default=0)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    torch.manual_seed(0)
    all_views = np.array(list(views(10, 400, rng)))
    saved = options.from_step and StableDiffusionPipeline.from_pretrained(options.out)
    vae = saved.vae if saved else trained_vae(all_views, options.vae_steps, rng)
    vae.requires_grad_(False).to(memory_format=torch.channels_last)
    sources = rng.integers(len(all_views), size=PICTURES)
    latents, captions = [], []
    for part in sources.reshape(-1, 8):
        pictures, words = batch_of(all_views[part], rng)
        latents.append(vae.encode(pictures).latent_dist.mean * vae.config.scaling_factor)
        captions += words
    latents = torch.cat(latents)
    for blank in np.flatnonzero(rng.random(PICTURES) < 0.12):
        captions[blank] = [str(rng.choice(["", NEGATIVE]))] * 2
    plain, loose = zip(*captions, strict=True)
    tokenizer = (
        saved.tokenizer
        if saved
        else CLIPTokenizer(model_max_length=TOKENS).train_new_from_iterator(
            sorted(set(plain)), 900, initial_alphabet=[*map(chr, range(33, 127))]
        )
    )
    fitted = {"padding": "max_length", "truncation": True, "return_tensors": "pt"}
    tokens = [tokenizer(list(texts), **fitted).input_ids for texts in (plain, loose)]
    poses = torch.from_numpy(np.stack([view.pose for view in all_views])).permute(0, 3, 1, 2)
    scheduler = DDIMScheduler(
        1000,
        0.00085,
        0.012,
        "scaled_linear",
        clip_sample=False,
        steps_offset=1,
        prediction_type="v_prediction",
    )
    text_encoder, unet, controlnet = networks = denoising_networks(tokenizer)
    if saved:
        control = ControlNetModel.from_pretrained(options.out / "controlnet")
        for network, before in zip(
            networks, (saved.text_encoder, saved.unet, control), strict=True
        ):
            network.load_state_dict(before.state_dict())
    average = AveragedModel(networks, multi_avg_fn=get_ema_multi_avg_fn(0.98))

    def loss(step):
        chosen, timesteps = torch.randint(PICTURES, (BATCH,)), torch.randint(1000, (BATCH,))
        clean, noise = latents[chosen], torch.randn(BATCH, *latents.shape[1:])
        inputs = (
            scheduler.add_noise(clean, noise, timesteps),
            timesteps,
            text_encoder(tokens[2 * step // options.steps][chosen])[0],
        )
        down = middle = None
        if step % 2:
            down, middle = controlnet(*inputs, poses[sources[chosen]] / 255, return_dict=False)
        found = unet(
            *inputs, down_block_additional_residuals=down, mid_block_additional_residual=middle
        )
        return functional.mse_loss(found.sample, scheduler.get_velocity(clean, noise, timesteps))

    def keep(step):
        if step % 5 == 4:
            average.update_parameters(networks)
        if step % 1000 == 999 or step == options.steps - 1:
            plain = deepcopy(torch.nn.ModuleList([vae, *average.module]))
            coder, text, denoiser, control = plain.to(memory_format=torch.contiguous_format)
            pipeline = StableDiffusionPipeline(
                coder, text, tokenizer, denoiser, scheduler, None, None, None, False
            )
            pipeline.save_pretrained(options.out)
            control.save_pretrained(options.out / "controlnet")

    optimise(
        "UNet", list(networks.parameters()), options.steps, 2e-3, loss, keep, options.from_step
    )


if __name__ == "__main__":
    main()
