"""The `expression` tag as weights of the face's shapes."""

from avatar_engine.body.face_shapes import on_both_sides
from avatar_engine.figure.style import Style

EXPRESSIONS: dict[str, dict[str, float]] = {
    "neutral": {},
    "smile": {"mouthSmile": 0.45, "cheekSquint": 0.15},
    "grin": {
        "mouthSmile": 0.75,
        "mouthUpperUp": 0.45,
        "mouthLowerDown": 0.7,
        "jawOpen": 0.1,
        "cheekSquint": 0.3,
        "eyeSquint": 0.2,
    },
    "surprised": {
        "jawOpen": 0.4,
        "mouthFunnel": 0.3,
        "eyeWide": 0.6,
        "browInnerUp": 0.9,
        "browOuterUp": 0.9,
    },
    "sad": {"mouthFrown": 1.0, "browInnerUp": 1.0, "mouthShrugLower": 0.3, "eyeBlink": 0.15},
    "angry": {"browDown": 1.0, "mouthFrown": 0.7, "noseSneer": 0.5, "eyeSquint": 0.45},
}


def expression_of(style: Style) -> dict[str, float]:
    return on_both_sides(EXPRESSIONS[style["expression"]])
