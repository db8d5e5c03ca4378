"""The paper's field (section 4.1): NeuS's two networks, sampled all along each ray."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import l1_loss, pad, softplus
from torch.utils.checkpoint import checkpoint

from avatar_engine.field.lattice import interpolate
from avatar_engine.field.neus import (
    Field,
    Rays,
    Rendered,
    eikonal,
    neus_weights,
    ray_sums,
    scattered,
)
from avatar_engine.geometry.arrays import Floats
from avatar_engine.geometry.cameras import Camera
from avatar_engine.geometry.volume import Volume

DISTANCE_LAYERS, COLOUR_LAYERS = 6, 4
RAYS_AT_ONCE = 1024
_WIDTH, _OCTAVES, _SOFTPLUS_BETA = 256, 6, 100
_SOFTPLUS_FLOOR = -0.15
"""Further below zero, softplus leads to subnormal numbers, on which a CPU is many times slower."""
_ENCODING = [3, 3 * _OCTAVES, 3 * _OCTAVES]
"""The widths of an encoded point's parts: itself, its sines and its cosines."""
_COARSE_SAMPLES = _FINE_SAMPLES = 32
_DILATION = 0.15
"""Rays are cast only within this many metres of the starting figure."""
_EIKONAL_WEIGHT = 0.1
_FITTING_POINTS, _FITTING_RATE = 4096, 1e-3
_CHUNK = 2**15


class MlpField(Field):
    start_distances: Tensor
    start_colours: Tensor
    frequencies: Tensor

    def __init__(self, start: Volume, colours: Floats) -> None:
        super().__init__(start)
        self.register_constant("start_distances", start.values)
        self.register_constant("start_colours", colours)
        self.register_constant("frequencies", 2.0 ** np.arange(_OCTAVES))
        inputs = sum(_ENCODING)
        self.distance = _network(
            [inputs, *[_WIDTH] * (DISTANCE_LAYERS - 1), 1 + _WIDTH], _Softplus()
        )
        self.colour = _network([inputs + _WIDTH, *[_WIDTH] * (COLOUR_LAYERS - 1), 3], nn.ReLU())
        self.log_sharpness = nn.Parameter(torch.tensor(math.log(100)))
        _initialise_as_sphere(self.distance)

    def fit(self, steps: int, watch: Callable[[int, int], None] = lambda *_: None) -> None:
        """Fits the networks to the starting figure, mostly at points near its surface."""
        optimiser = torch.optim.Adam(self.parameters())
        near = (self.start_distances.abs() < 0.04).nonzero()
        sides, rng = self.low.new_tensor(self.start.values.shape), torch.Generator().manual_seed(0)
        for step in range(steps):
            watch(step, steps)
            noise = torch.rand(_FITTING_POINTS, 3, generator=rng).to(near.device)
            picks = torch.randint(len(near), (_FITTING_POINTS * 3 // 4,), generator=rng)
            indices = torch.cat(
                [near[picks] + noise[: len(picks)] - 0.5, noise[len(picks) :] * (sides - 1)]
            )
            distances, colours = self._evaluate(self.low + indices * self.start.step)
            loss = l1_loss(distances, interpolate(self.start_distances[None], indices)[:, 0])
            loss = loss + 0.1 * l1_loss(colours, interpolate(self.start_colours, indices))
            optimiser.param_groups[0]["lr"] = _FITTING_RATE * min(1, 2 * (1 - step / steps))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()

    def render(self, camera: Camera, size: int, fraction_done: float) -> Rendered:
        """Renders a chunk of rays at a time, and each again in the backward pass.

        A ray's activations take 2 MB, so only those of one chunk are ever held.
        """
        rays = self._near_start(self.rays(camera, size))
        chunks = torch.arange(len(rays.pixels), device=self.low.device).split(RAYS_AT_ONCE)
        recomputed = partial(checkpoint, self._along, use_reentrant=False, preserve_rng_state=False)
        along = recomputed if len(chunks) > 1 else self._along
        points = (part.at(self._depths(part)) for part in map(rays.take, chunks))
        summed, errors = zip(*map(along, points), strict=True)
        penalty = _EIKONAL_WEIGHT * torch.cat(errors).sum() / max(1, len(rays.pixels))
        return scattered(rays, torch.cat(summed), penalty, size)

    def _along(self, points: Tensor) -> tuple[Tensor, Tensor]:
        """Maps points [rays, samples, 3] to each ray's sums and its mean eikonal loss."""
        encoded = self._encoded(points)
        outputs, gradients = self._distances_and_gradients(encoded)
        distances, colours = outputs[..., 0], self._colours(encoded, outputs)
        weights = neus_weights(distances[:, :-1], distances[:, 1:], self.log_sharpness.exp())
        colours, normals = ((part[:, :-1] + part[:, 1:]) / 2 for part in (colours, gradients))
        return ray_sums(weights, colours, normals), eikonal(gradients).mean(1)

    def _distances_and_gradients(self, encoded: Tensor) -> tuple[Tensor, Tensor]:
        """Runs the distance network, and its chain rule back to the points.

        Autograd would need a double backward for this, and a third pass over a checkpoint.
        """
        *hidden, last = (layer for layer in self.distance if isinstance(layer, nn.Linear))
        values, slopes = encoded, []
        for layer in hidden:
            inputs = layer(values)
            values = _Softplus()(inputs)
            slopes.append(torch.sigmoid(_SOFTPLUS_BETA * inputs.clamp(min=_SOFTPLUS_FLOOR)))
        gradients = last.weight[0]
        for layer, slope in zip(hidden[::-1], slopes[::-1], strict=True):
            gradients = (gradients * slope) @ layer.weight
        direct, by_sine, by_cosine = gradients.split(_ENCODING, dim=-1)
        _, sines, cosines = encoded.split(_ENCODING, dim=-1)
        by_phase = (by_sine * cosines - by_cosine * sines).unflatten(-1, (3, _OCTAVES))
        return last(values), direct + (by_phase * self.frequencies).sum(-1)

    @torch.no_grad()
    def shape(self) -> Volume:
        points = np.stack(np.broadcast_arrays(*self.start.xyz), axis=-1).reshape(-1, 3)
        parts = [self._distances(part).cpu() for part in self.low.new_tensor(points).split(_CHUNK)]
        found = torch.cat(parts).numpy().reshape(self.start.values.shape)
        # Where no ray went, the network was never trained.
        return self.start.with_values(np.maximum(found, self.start.values - 2 * _DILATION))

    @torch.no_grad()
    def colours_at(self, points: Floats) -> Floats:
        parts = self.low.new_tensor(points).split(_CHUNK)
        return torch.cat([self._evaluate(part)[1] for part in parts]).cpu().numpy()

    def _near_start(self, rays: Rays) -> Rays:
        distances = self.sample_grid(self.start_distances, rays.at(rays.evenly(_COARSE_SAMPLES)))
        return rays.take(distances.amin(1) < _DILATION)

    @torch.no_grad()
    def _depths(self, rays: Rays) -> Tensor:
        """Samples evenly spaced depths, and then more by inverting their weights' CDF."""
        coarse = rays.evenly(_COARSE_SAMPLES)
        distances = self._distances(rays.at(coarse))
        weights = neus_weights(distances[:, :-1], distances[:, 1:], 64) + 1e-5
        cdf = pad(weights.cumsum(1), (1, 0))
        cdf = cdf / cdf[:, -1:]
        quantiles = (torch.arange(_FINE_SAMPLES) + 0.5) / _FINE_SAMPLES
        quantiles = quantiles.to(coarse).expand_as(coarse)
        after = torch.searchsorted(cdf, quantiles.contiguous()).clamp(1, _COARSE_SAMPLES - 1)
        below, above = cdf.gather(1, after - 1), cdf.gather(1, after)
        fraction = (quantiles - below) / (above - below).clamp(min=1e-9)
        fine = torch.lerp(coarse.gather(1, after - 1), coarse.gather(1, after), fraction)
        return torch.cat([coarse, fine], dim=1).sort().values

    def _encoded(self, points: Tensor) -> Tensor:
        """Applies NeRF's positional encoding: the point, with sin and cos of 2ᵏ times it."""
        centred = points - (self.low + self.high) / 2
        phases = (centred[..., None] * self.frequencies).flatten(-2)
        return torch.cat([centred, phases.sin(), phases.cos()], dim=-1)

    def _distances(self, points: Tensor) -> Tensor:
        return self.distance(self._encoded(points))[..., 0]

    def _evaluate(self, points: Tensor) -> tuple[Tensor, Tensor]:
        encoded = self._encoded(points)
        outputs = self.distance(encoded)
        return outputs[..., 0], self._colours(encoded, outputs)

    def _colours(self, encoded: Tensor, outputs: Tensor) -> Tensor:
        return self.colour(torch.cat([encoded, outputs[..., 1:]], -1)).sigmoid()


class _Softplus(nn.Module):
    def forward(self, inputs: Tensor) -> Tensor:
        return softplus(inputs.clamp(min=_SOFTPLUS_FLOOR), _SOFTPLUS_BETA)


def _network(widths: list[int], activation: nn.Module) -> nn.Sequential:
    layers = [part for pair in pairwise(widths) for part in (nn.Linear(*pair), activation)]
    return nn.Sequential(*layers[:-1])


@torch.no_grad()
def _initialise_as_sphere(network: nn.Sequential) -> None:
    """Applies the geometric initialisation of Atzmon and Lipman (2020), as NeuS does."""
    first, *_, last = layers = [layer for layer in network if isinstance(layer, nn.Linear)]
    for layer in layers:
        layer.weight.normal_(0, math.sqrt(2 / _WIDTH))
        layer.bias.zero_()
    first.weight[:, 3:] = 0
    last.weight[0] = math.sqrt(math.pi / _WIDTH)
    last.bias[0] = -0.4
