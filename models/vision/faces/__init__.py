"""Finding a photo's face, and cropping it upright, as FairFace does with padding 1.25."""

from models.vision.faces.cropping import CROP_SIDE, FaceCrop, crop_face
from models.vision.faces.finding import Face, find_faces
from models.vision.faces.frames import TEMPLATE, WHOLE_PICTURE, Frame
from models.vision.faces.turning import turned, turns_of_crop, turns_to_upright

__all__ = [
    "CROP_SIDE",
    "TEMPLATE",
    "WHOLE_PICTURE",
    "Face",
    "FaceCrop",
    "Frame",
    "crop_face",
    "find_faces",
    "turned",
    "turns_of_crop",
    "turns_to_upright",
]
