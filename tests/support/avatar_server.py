"""Settings that make a model server distil with the miniature model, in few steps."""

from pathlib import Path

BRIEF = (
    "stages=[[64,80]] checkpoint_every=10 preview_every=10 texture_steps=2 turntable_size=16 "
    "tuning.first_face_steps=3 tuning.face_steps=3 tuning.body_steps=3 tuning.prior_pictures=2 "
    "tuning.surround_views=2 tuning.sampling_steps=2"
)
MINIATURE = {
    "TAGBOOTH_AVATAR_MODEL": str(Path(__file__).parents[1] / "data" / "miniature"),
    "TAGBOOTH_AVATAR_PRESET": "miniature",
    "TAGBOOTH_AVATAR_SETTINGS": BRIEF,
}
