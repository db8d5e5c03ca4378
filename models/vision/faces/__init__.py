"""Finding a photo's face, and cropping it upright, as FairFace does with padding 1.25."""

from models.vision.faces.cropping import (
    CROP_SIDE,
    FaceCrop,
    crop_face,
    turned,
    turns_of_crop,
    turns_to_upright,
)
from models.vision.faces.finding import TEMPLATE, WHOLE_PICTURE, Face, Frame, find_faces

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
