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
    return _KINDS[shot.kind] + framed_prompt(prompt, shot.part, shot.camera.azimuth)


def framed_prompt(prompt: str, part: str, azimuth: float | None) -> str:
    """The view comes before the user's words, so that a long prompt cannot crowd it out."""
    if azimuth is None:
        return f"{_FRAMINGS[part]} {prompt}"
    turn = abs((azimuth + 180) % 360 - 180)
    view = "front" if turn < 45 else "side" if turn < 125 else "back"
    return f"{view} view, {_FRAMINGS[part]} {prompt}"
