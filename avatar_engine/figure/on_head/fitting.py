"""How each kind of thing on the head follows a person's skin. Points are in the head's frame."""

from functools import cache

import numpy as np
from scipy import sparse

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.binding import Binding
from avatar_engine.body.regions import regions
from avatar_engine.figure.on_head.skull import in_frame, on_reference
from avatar_engine.geometry.arrays import Floats, Mask, mix, smoothstep


def bound_to(part: str, points: Floats) -> Binding:
    """Binds points to the skin of the jaw, skull, chest, bust or ears."""
    return Binding.of(on_reference(points), _skin()[part])


def hanging(points: Floats) -> Binding:
    """Binds hair to the skull, and gradually to the chest as it falls, but never to the neck."""
    fallen = smoothstep(points[:, 1], -0.07, -0.24)
    on_skull = bound_to("skull", points)
    return _blended(on_skull, bound_to("chest", points), fallen) if fallen.any() else on_skull


def before_eyes(points: Floats) -> Binding:
    """Binds glasses: their arms to the skull, and their front by the affine map that best fits
    the skin round the eyes, so that a round lens does not take on the bumps of a face.
    """
    skin, anchors = reference_body().mesh.vertices, np.flatnonzero(_skin()["brow"])[::12]
    given, known = (np.c_[one, np.ones(len(one))] for one in (on_reference(points), skin[anchors]))
    picked = sparse.eye_array(len(skin), format="csr")[anchors]
    affine = Binding(sparse.csr_array(given @ np.linalg.pinv(known)) @ picked, 0 * points)
    return _blended(bound_to("skull", points), affine, smoothstep(points[:, 2], 0.03, 0.085))


def _blended(first: Binding, second: Binding, t: Floats) -> Binding:
    shares = first.shares * (1 - t[:, None]) + second.shares * t[:, None]
    return Binding(sparse.csr_array(shares), mix(first.offsets, second.offsets, t))


@cache
def _skin() -> dict[str, Mask]:
    body = reference_body()
    x, y, z = in_frame(body.mesh.vertices).T
    outer = ~(regions().hidden | regions().ears)
    arms = body.weight_of("LeftArm") + body.weight_of("RightArm") > 0.1
    features = (z > 0.06) & (y < 0.018) & (y > -0.09) & (np.abs(x) < 0.052)
    return {
        "jaw": outer & (y < 0) & (y > -0.125) & (z > 0.005),
        "skull": outer & (y > -0.06 + 0.5 * z.clip(0)) & ~features,
        "chest": outer & (y < -0.17) & (y > -0.4) & ~arms,
        "brow": outer & (np.abs(y - 0.002) < 0.022) & (z > 0.02),
        "bust": outer & (y > -0.4) & ~arms & ~features,
        "ears": regions().ears,
    }
