"""Stable Diffusion's architecture with random weights: tiny, or as large as version 1.5."""

import re
import string

import torch
from diffusers import (
    AutoencoderKL,
    ControlNetModel,
    DDIMScheduler,
    StableDiffusionPipeline,
    UNet2DConditionModel,
)
from diffusers.pipelines.stable_diffusion import StableDiffusionSafetyChecker
from safetensors.torch import save_file
from transformers import (
    CLIPConfig,
    CLIPImageProcessor,
    CLIPModel,
    CLIPProcessor,
    CLIPTextConfig,
    CLIPTextModel,
    CLIPTokenizer,
)

from avatar_engine.guidance.stable import Networks


def letter_tokenizer():
    letters = [*string.ascii_lowercase, *string.digits, *",-"]
    tokens = [
        *letters,
        *(f"{letter}</w>" for letter in letters),
        "<|startoftext|>",
        "<|endoftext|>",
    ]
    return CLIPTokenizer({token: n for n, token in enumerate(tokens)}, [], model_max_length=77)


def tiny_networks(prediction="epsilon"):
    torch.manual_seed(0)
    blocks = {
        "block_out_channels": (32, 64),
        "down_block_types": ("DownBlock2D", "CrossAttnDownBlock2D"),
        "layers_per_block": 1,
        "cross_attention_dim": 32,
    }
    unet = UNet2DConditionModel(8, up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"), **blocks)
    controlnet = ControlNetModel(conditioning_embedding_out_channels=(8, 8, 8), **blocks)
    for name, parameter in controlnet.named_parameters():
        if "controlnet" in name:  # these start at zero, which would hide the pose
            torch.nn.init.normal_(parameter, std=0.1)
    text = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1}
    encoder = CLIPTextModel(
        CLIPTextConfig(
            vocab_size=78, bos_token_id=76, eos_token_id=77, num_attention_heads=2, **text
        )
    )
    return _networks(_vae((32, 32, 32), 1), encoder, unet, controlnet, prediction)


def save_with_checker(networks, folder, *, flags):
    """Saves a model with a real safety checker, whose thresholds flag every picture or none."""
    small = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    vision = small | {"num_hidden_layers": 1, "image_size": 32, "patch_size": 8}
    checker = StableDiffusionSafetyChecker(CLIPConfig(vision_config=vision))
    checker.concept_embeds_weights.data.fill_(-2 if flags else 2)
    parts = {
        "safety_checker": checker,
        "feature_extractor": CLIPImageProcessor(size=32, crop_size=32),
    }
    StableDiffusionPipeline(**networks.pipeline.components | parts).save_pretrained(folder)
    networks.controlnet.save_pretrained(folder / "controlnet")


def full_size_networks():
    """diffusers' defaults are version 1.5's, but for the width of the text."""
    with torch.device("meta"):
        unet = UNet2DConditionModel(64, cross_attention_dim=768)
        controlnet = ControlNetModel(cross_attention_dim=768)
    drawn = {}
    for network in (unet, controlnet):
        weights = {}
        # Layers of one shape get the same numbers. Drawing 1.2 billion would take a minute.
        for name, blank in network.state_dict().items():
            key = blank.shape, blank.ndim == 1 and name.endswith("weight")
            if key not in drawn:
                spread = 0.5 / max(100, blank[0].numel()) ** 0.5
                drawn[key] = torch.empty(blank.shape).normal_(float(key[1]), spread)
            weights[name] = drawn[key]
        network.load_state_dict(weights, assign=True)
    text = CLIPTextConfig(hidden_size=768, intermediate_size=3072, num_attention_heads=12)
    vae, encoder = _vae((128, 256, 512, 512), 2), CLIPTextModel(text)
    return _networks(vae, encoder, unet, controlnet, "epsilon")


def _vae(channels, layers):
    return AutoencoderKL(
        down_block_types=("DownEncoderBlock2D",) * len(channels),
        up_block_types=("UpDecoderBlock2D",) * len(channels),
        block_out_channels=channels,
        layers_per_block=layers,
    )


def _networks(vae, encoder, unet, controlnet, prediction):
    scheduler = DDIMScheduler(
        beta_start=0.00085,
        beta_end=0.012,
        beta_schedule="scaled_linear",
        clip_sample=False,
        steps_offset=1,
        prediction_type=prediction,
    )
    for network in (vae, encoder, unet, controlnet):
        network.requires_grad_(False).eval()
    pipeline = StableDiffusionPipeline(
        vae, encoder, letter_tokenizer(), unet, scheduler, None, None, requires_safety_checker=False
    )
    return Networks(pipeline, controlnet)


def single_file_of(pipeline, path):
    """A tiny pipeline as one file, under the names that the original code gave its weights."""
    weights = {}
    for prefix, network, renames in (
        ("model.diffusion_model.", pipeline.unet, _UNET_NAMES),
        ("first_stage_model.", pipeline.vae, _VAE_NAMES),
        (
            "cond_stage_model.transformer.",
            pipeline.text_encoder,
            [("^(text_model.)?", "text_model.")],
        ),
    ):
        for name, tensor in network.state_dict().items():
            for pattern, replacement in renames:
                name = re.sub(pattern, replacement, name, count=1)
            is_convolution = "attn_1" in name and tensor.ndim == 2
            weights[prefix + name] = tensor[..., None, None].clone() if is_convolution else tensor
    save_file(weights, path)


_UNET_NAMES = [
    *(
        (rf"(resnets.\d.){new}", rf"\1{old}")
        for new, old in {
            **{"norm1": "in_layers.0", "conv1": "in_layers.2", "norm2": "out_layers.0"},
            **{
                "conv2": "out_layers.3",
                "time_emb_proj": "emb_layers.1",
                "conv_shortcut": "skip_connection",
            },
        }.items()
    ),
    (r"time_embedding.linear_(\d)", lambda m: f"time_embed.{2 * int(m[1]) - 2}"),
    *{"^conv_in": "input_blocks.0.0", "^conv_norm_out": "out.0", "^conv_out": "out.2"}.items(),
    ("down_blocks.0.downsamplers.0.conv", "input_blocks.2.0.op"),
    ("up_blocks.0.upsamplers.0", "output_blocks.1.2"),
    (
        r"down_blocks.(\d).(\w+).0",
        lambda m: f"input_blocks.{2 * int(m[1]) + 1}.{int(m[2] != 'resnets')}",
    ),
    (
        r"up_blocks.(\d).(\w+).(\d)",
        lambda m: f"output_blocks.{2 * int(m[1]) + int(m[3])}.{int(m[2] != 'resnets')}",
    ),
    (r"mid_block.(\w+).(\d)", lambda m: f"middle_block.{2 * int(m[2]) + (m[1] != 'resnets')}"),
]
_VAE_NAMES = [
    (r"up_blocks.(\d)", lambda m: f"up.{2 - int(m[1])}"),
    (r"mid_block.resnets.(\d)", lambda m: f"mid.block_{int(m[1]) + 1}"),
    *{
        "down_blocks": "down",
        "resnets": "block",
        "samplers.0": "sample",
        "conv_norm_out": "norm_out",
    }.items(),
    *{
        "mid_block.attentions.0": "mid.attn_1",
        "group_norm": "norm",
        "to_out.0": "proj_out",
        "to_": "",
    }.items(),
]


def save_small_clip(folder):
    small = {
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    text = small | {"vocab_size": 78, "bos_token_id": 76, "eos_token_id": 77}
    torch.manual_seed(0)
    model = CLIPModel(
        CLIPConfig(text_config=text, vision_config=small | {"image_size": 32, "patch_size": 8})
    )
    processor = CLIPProcessor(CLIPImageProcessor(size=32, crop_size=32), letter_tokenizer())
    for part in (model, processor):
        part.save_pretrained(folder)
    return model, processor
