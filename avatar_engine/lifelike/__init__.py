"""A person's own face, from their photos: its shape for either look, and its lifelike texture.

1. `fitting` fits the `template`, a camera and an expression to each photo's landmarks.
2. `shape` takes the expression out, and gives the face to any body.
3. `projection` carries a photo into the texture, whose parts `atlas` names.
4. `cleaning` takes out the light, and `occlusion` finds hair and glasses.
5. `texture` blends the best `portraits`, and fills in what none shows.

`prior` holds what `recipe` learnt beforehand. The public names are exported here.
"""

from avatar_engine.lifelike.face import Face, fit_face
from avatar_engine.lifelike.portraits import Portrait
from avatar_engine.lifelike.template import face_uvs

__all__ = ["Face", "Portrait", "face_uvs", "fit_face"]
