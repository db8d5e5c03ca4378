"""Embedding a prompt of any length with CLIP, which reads 77 tokens at a time."""

from typing import Any

import torch
from torch import Tensor


def token_windows(tokenizer: Any, text: str) -> Tensor:
    """Splits a text into as many of the encoder's windows as it needs: [windows, tokens]."""
    encoded = tokenizer(text, add_special_tokens=False, verbose=False).input_ids
    room = tokenizer.model_max_length - 2
    windows = [encoded[start : start + room] for start in range(0, len(encoded), room)] or [[]]
    first, last, padding = tokenizer.bos_token_id, tokenizer.eos_token_id, tokenizer.pad_token_id
    return torch.tensor([[first, *ids, last, *[padding] * (room - len(ids))] for ids in windows])


def guidance_embeddings(pipeline: Any, prompt: str, negative: str) -> Tensor:
    """Returns the embeddings of a short negative prompt and of a prompt: [2, tokens, channels].

    Cross-attention takes any number of tokens, so a long prompt's windows are laid end to end.
    """
    wanted, unwanted = (token_windows(pipeline.tokenizer, text) for text in (prompt, negative))
    windows = torch.cat([unwanted[:1].expand_as(wanted), wanted]).to(pipeline.device)
    return pipeline.text_encoder(windows)[0].unflatten(0, (2, -1)).flatten(1, 2)
