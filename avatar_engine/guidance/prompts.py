"""The words that go with a shot."""

from avatar_engine.guidance.shots import Shot

NEGATIVE = "blurry, low quality, deformed, extra limbs, two faces, cropped, text, shadow"
_FRAMINGS = {"face": "a close-up of the head of", "body": "a full-body shot of"}
_KINDS = {
    "colour": "",
    "normal": "a normal map, ",
    "textureless": "an untextured grey 3D render, ",
}


def shot_prompt(prompt: str, shot: Shot) -> str:
    """The view comes before the user's words, so that a long prompt cannot crowd it out."""
    turn = abs((shot.camera.azimuth + 180) % 360 - 180)
    view = "front" if turn < 45 else "side" if turn < 125 else "back"
    return f"{_KINDS[shot.kind]}{view} view, {_FRAMINGS[shot.part]} {prompt}"
