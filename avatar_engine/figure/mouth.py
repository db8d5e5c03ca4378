"""The teeth and the tongue."""

from functools import cache

import numpy as np

from avatar_engine.body.anny_body import reference_body
from avatar_engine.body.body import Body
from avatar_engine.body.head_frame import HeadFrame
from avatar_engine.body.levels import simplified_group
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, Indices, mix, smoothstep
from avatar_engine.geometry.mesh import Mesh, Piece, joined

_TRIANGLES = {"low": (44, 44, 50), "medium": (140, 140, 200), "high": (500, 500, 500)}
_GROUPS = {
    "helper-upper-teeth": (0, -4.5, -0.5),
    "helper-lower-teeth": (0, -4.5, -2),
    "helper-tongue": (0, -7, 0),
}
"""How far each is moved, in millimetres, so that an open mouth shows mostly the upper teeth."""
_ENAMEL = {"stylised": (0.98, 0.97, 0.94), "lifelike": (0.88, 0.85, 0.78)}
_GUM, _TONGUE, _DARK = (0.72, 0.36, 0.38), (0.8, 0.38, 0.4), (0.2, 0.06, 0.07)
_GAPS = np.array([0, 0.14, 0.25, 0.37, 0.5, 0.63, 0.8])
"""Where one tooth meets the next, from the front of the arch (0) to its end (1)."""
_ROWS, _COLUMNS = 32, 128


def mouth_piece(style: Style, body: Body) -> Piece:
    mesh, used, uvs, seating = _layout(style.detail)
    weights = np.zeros((len(used), len(body.skeleton.names)), np.float32)
    weights[:, body.skeleton.names.index("Head")] = 1
    return Piece(
        Mesh(body.points[used] + HeadFrame.of(body.points).unit * seating, mesh.faces),
        weights=weights,
        name="Mouth",
        shapes=body.shapes.at(used),
        uvs=uvs,
        texture=_texture(style.look),
        roughness=0.5,
    )


@cache
def _layout(detail: str) -> tuple[Mesh, Indices, Floats, Floats]:
    """Returns the mesh, its vertices' numbers on the body, and UVs whose U runs into the mouth."""
    meshes, used, uvs, seating = [], [], [], []
    for group, budget in zip(_GROUPS, _TRIANGLES[detail], strict=True):
        vertices, faces, _ = simplified_group(group, budget)
        x, y, z = (points := reference_body().points[vertices]).T
        if group == "helper-tongue":
            u, v = (z.max() - z) / np.ptp(z), np.full(len(z), 0.8)
        else:
            u = np.arctan2(np.abs(x), z - z.min()) / (np.pi / 2)
            # Nothing in a viewer shades the lower molars, so they take the texture's dark end.
            u = (u * (2 if "lower" in group else 1)).clip(0, 1)
            # The biting edge rises towards the back.
            level = y + 0.14 * z
            from_gum = (level - level.min()) / np.ptp(level)
            v = 0.03 + 0.44 * (1 - from_gum if "upper" in group else from_gum)
        meshes.append(Mesh(points, faces))
        used.append(vertices)
        seating.append(np.tile(_GROUPS[group], (len(vertices), 1)) - points * (90, 0, 0))
        uvs.append(np.stack([0.01 + 0.98 * u, v], axis=1))
    return joined(meshes), np.concatenate(used), np.concatenate(uvs), np.concatenate(seating)


@cache
def _texture(look: str) -> Floats:
    """Paints half an arch of teeth above the tongue, both darker where less light reaches."""
    u, v = np.meshgrid(np.linspace(0, 1, _COLUMNS), np.linspace(0, 1, _ROWS))
    from_gap = np.abs(u[..., None] - _GAPS).min(axis=-1)
    lines = smoothstep(from_gap, 0.014, 0) * (0.3 if look == "lifelike" else 0.1)
    teeth = mix(_ENAMEL[look], _DARK, lines)
    teeth = mix(teeth, _GUM, smoothstep(v + 0.5 * np.sqrt(from_gap), 0.34, 0.28))
    teeth = mix(teeth, _DARK, 0.9 * smoothstep(u, 0.25, 0.85))
    return np.concatenate([teeth, mix(_TONGUE, _DARK, smoothstep(u, -0.1, 0.55))])
