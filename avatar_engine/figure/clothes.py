"""Clothes, cut from a softened copy of the body. They are one solid, so no layer pokes through."""

import numpy as np

from avatar_engine.body.body import Body
from avatar_engine.figure.style import Style
from avatar_engine.geometry.arrays import Floats, length, mix, smoothstep, unit
from avatar_engine.geometry.shapes import (
    XYZ,
    along,
    capsule,
    ellipsoid,
    mirrored,
    norm,
    offset,
    smooth_max,
    smooth_min,
)
from avatar_engine.geometry.volume import Volume

SOLE = 0.014
"""How far shoes lift the body, in metres."""
_STEP = 0.01
_EASE = {"t_shirt": 0.011, "sweater": 0.015, "coat": 0.026}
_PALE = np.array([0.96, 0.95, 0.92])


class Clothes:
    def __init__(self, body: Body, style: Style) -> None:
        self._style, self._joint = style, body.skeleton.joint
        self._hip, self._knee, self._ankle = (
            self._joint(f"Left{b}") for b in ("UpLeg", "Leg", "Foot")
        )
        self._shoulder, self._wrist = self._joint("LeftArm"), self._joint("LeftHand")
        self._neck = self._joint("Neck")
        self._hem = self._knee[1] + 0.1 if style["top"] == "coat" else self._hip[1] - 0.005
        vertices = body.mesh.vertices
        low = vertices.min(axis=0) - (0, 0.035, 0.12)
        high = vertices.max(axis=0) + np.array([0, -0.08, 0.07])
        bare = Volume.empty(low, high, _STEP).distances_to(body.mesh)
        # Blurring shrinks what is thin, and clothes must still cover that.
        softened = np.minimum(
            bare.blurred(0.028).values - 0.004, bare.blurred(0.008).values + 0.004
        )
        hips = vertices[np.abs(vertices[:, 1] - self._hip[1] + 0.04) < 0.06]
        self._hips = hips[np.abs(hips[:, 0]) < self._wrist[0] - 0.1]
        xyz = mirrored(bare.xyz)
        self._layers = {
            "top": bare.with_values(self._top(xyz, softened)).blurred(0.006),
            "bottom": bare.with_values(self._bottom(xyz, softened)).blurred(0.005),
            "shoes": bare.with_values(self._shoes(xyz, softened)),
        }
        self.volume = bare.with_values(
            np.min([part.values for part in self._layers.values()], axis=0)
        )

    def colour_at(self, points: Floats) -> Floats:
        top, bottom, shoes = (layer.at(points) for layer in self._layers.values())
        colours = self._style.colour("bottom") * (1 - 0.25 * smoothstep(top, 0.035, 0))[:, None]
        shoe = mix(self._style.colour("shoes"), _PALE, smoothstep(points[:, 1], 0.03, 0.026))
        colours = mix(colours, shoe, smoothstep(shoes - bottom, 0.001, -0.001))
        return mix(
            colours, self._paint_top(points), smoothstep(top - np.minimum(bottom, shoes), 0.002, 0)
        )

    def _past_cuff(self, xyz: XYZ) -> Floats:
        """Returns a signed distance that is positive on the bare part of the arm."""
        arm = self._wrist - self._shoulder
        reach = float(length(arm)) * (0.3 if self._style["top"] == "t_shirt" else 0.95)
        from_shoulder = offset(xyz, self._shoulder)
        down_arm = along(from_shoulder, unit(arm))
        from_arm = np.sqrt((norm(*from_shoulder) ** 2 - down_arm**2).clip(0))
        return np.minimum(down_arm - reach, 0.06 + 0.22 * down_arm - from_arm)

    def _above_collar(self, xyz: XYZ) -> Floats:
        _, y, z = offset(xyz, self._neck)
        return y + 0.45 * z.clip(-0.06, 0.08) + 0.004

    def _flare(self, xyz: XYZ, ease: float, hem: float) -> Floats:
        """Returns the distance to a skirt that clears the hips and widens towards its hem."""
        x, y, z = xyz
        low, high = self._hips.min(axis=0), self._hips.max(axis=0)
        radii = high[0], (high[2] - low[2]) / 2
        drop = self._hip[1] - y
        around = ellipsoid((x, z), (0, (high[2] + low[2]) / 2), radii)
        bell = around - ease - 0.16 * drop + 2 * (-drop).clip(0) ** 2
        return smooth_max(bell, np.maximum(hem - y, -drop - 0.2), 0.012)

    def _top(self, xyz: XYZ, softened: Floats) -> Floats:
        kind = self._style["top"]
        near_hips = smoothstep(xyz[1], self._hip[1] + 0.25, self._hip[1] + 0.1)
        top = softened - _EASE.get(kind, 0.015) - 0.008 * near_hips
        if kind == "coat":
            top = smooth_min(top, self._flare(xyz, 0.03, self._hem), 0.03)
        edges = np.maximum(self._above_collar(xyz), self._hem - xyz[1])
        return smooth_max(top, np.maximum(edges, self._past_cuff(xyz)), 0.008)

    def _bottom(self, xyz: XYZ, softened: Floats) -> Floats:
        x, y, _ = xyz
        kind = self._style["bottom"]
        hem = self._ankle[1] + 0.025 if kind == "trousers" else self._knee[1] + 0.06
        thigh = capsule(xyz, self._hip, self._knee, (0.07, 0.062))
        shin = capsule(xyz, self._knee, self._ankle, (0.062, 0.05))
        legs = smooth_min(softened - 0.007, np.minimum(thigh, shin), 0.012)
        crotch = self._hip[1] - 0.115
        legs = smooth_max(legs, np.minimum(0.012 - x, crotch - y), 0.01)
        if kind == "skirt":
            legs = np.minimum(legs, self._flare(xyz, 0.008, hem))
        edges = np.maximum(np.maximum(hem - y, y - self._hip[1] - 0.05), x - self._wrist[0] + 0.1)
        return smooth_max(legs, edges, 0.008)

    def _shoes(self, xyz: XYZ, softened: Floats) -> Floats:
        heel, toe = self._ankle - (0, 0, 0.012), self._joint("LeftToeBase") + np.array([0, 0, 0.03])
        heel[1], toe[1] = 0.04, 0.026
        last = smooth_min(
            capsule(xyz, heel, toe, (0.048, 0.046)),
            capsule(xyz, self._ankle + np.array([0, 0.02, 0]), toe, (0.045, 0.036)),
            0.02,
        )
        shoe = smooth_min(last, softened - 0.006, 0.015)
        return smooth_max(shoe, np.maximum(-xyz[1], xyz[1] - self._ankle[1] - 0.04), 0.008)

    def _paint_top(self, points: Floats) -> Floats:
        cloth, kind = self._style.colour("top"), self._style["top"]
        x, y, z = xyz = mirrored(points.T)
        from_neck = norm(x, (z - self._neck[2] - 0.008) * 0.85, 1.2 * self._above_collar(xyz))
        near_neck = from_neck - 0.06
        trims = np.minimum(near_neck - 0.02, y - self._hem - 0.035)
        trims = np.minimum(trims, -self._past_cuff(xyz) - 0.03)
        colours = mix(cloth, cloth * 0.74, smoothstep(trims, 0.0015, -0.0015))
        front = z > self._neck[2]
        if kind == "coat":
            buttons = norm(points[:, 0] - 0.022, (y - self._hem) % 0.13 - 0.065) - 0.011
            marks = np.minimum(x - 0.003, np.maximum(buttons, self._hip[1] - 0.1 - y))
            colours = mix(colours, cloth * 0.5, smoothstep(marks, 0.0015, -0.0015) * front)
        elif kind == "sweater":
            stripe = np.abs(np.abs(y - self._shoulder[1] + 0.135) - 0.02) - 0.009
            on_chest = smoothstep(x, self._shoulder[0] - 0.004, self._shoulder[0] - 0.008)
            colours = mix(colours, _PALE, smoothstep(stripe, 0.0015, -0.0015) * on_chest)
        return mix(colours, self._style.colour("skin"), smoothstep(near_neck, 0.001, -0.001))
