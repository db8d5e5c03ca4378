"""What is known of faces before a photo is seen. `recipe` says how it was learnt."""

from dataclasses import dataclass, fields
from functools import cache, cached_property

import numpy as np

from avatar_engine.geometry.arrays import Floats, Indices
from avatar_engine.lifelike.template import template
from models.common.files import FIXTURES

PRIOR_FILE = FIXTURES / "lifelike.npz"


@dataclass(frozen=True, eq=False)
class Prior:
    corners: Indices
    """The template's three vertices round each landmark: [landmarks, 3]."""
    barycentric: Floats
    twins: Indices
    """Each landmark's mirror image."""
    bias: Floats
    """How far the average person's landmarks lie from the template's: [landmarks, 3]."""
    correctives: Floats
    """What real expressions do beyond anny's: [expressions, landmarks, 3]."""
    average: Floats
    """The average face's texture, in stops from its skin: [rows, columns, RGB]."""
    spread: Floats
    """How far faces differ from that, in stops: [rows, columns]."""

    def at_landmarks(self, by_vertex: Floats) -> Floats:
        """Maps values [..., vertices, channels] to [..., landmarks, channels]."""
        return np.einsum("lc,...lcv->...lv", self.barycentric, by_vertex[..., self.corners, :])

    @cached_property
    def landmarks(self) -> Floats:
        """The template's own."""
        return self.at_landmarks(template().mesh.vertices)

    @cached_property
    def identities(self) -> Floats:
        """How the template's targets, and then its phenotypes, move the landmarks."""
        return self.at_landmarks(np.concatenate([template().targets, template().phenotypes]))

    @cached_property
    def expressions(self) -> Floats:
        return self.at_landmarks(template().expressions) + self.correctives

    def save(self) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        small = {
            name: array.astype(np.int16 if array.dtype.kind == "i" else np.float16)
            for name, array in arrays.items()
        }
        np.savez_compressed(PRIOR_FILE, allow_pickle=False, **small)


@cache
def stored_prior() -> Prior:
    with np.load(PRIOR_FILE) as stored:
        arrays = {
            name: array.astype(np.intp if array.dtype.kind == "i" else np.float32)
            for name, array in stored.items()
        }
    arrays["barycentric"] /= arrays["barycentric"].sum(axis=1, keepdims=True)
    return Prior(**arrays)
