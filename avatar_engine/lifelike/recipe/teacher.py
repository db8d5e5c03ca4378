"""Prints a picture's 478 landmarks as JSON. It runs in an environment with mediapipe 0.10.21."""

import json
import sys

import mediapipe
import numpy as np
from PIL import Image

if __name__ == "__main__":
    picture = Image.open(sys.argv[1]).convert("RGB")
    with mediapipe.solutions.face_mesh.FaceMesh(True, refine_landmarks=True) as network:
        found = network.process(np.asarray(picture)).multi_face_landmarks[0].landmark
    width, height = picture.size
    print(json.dumps([[point.x * width, point.y * height, point.z * width] for point in found]))
