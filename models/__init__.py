"""Everything about tags, photos and 2D avatars that needs no server.

The packages are layers, and each imports only those beneath it:

    matching
    predictor
    renderers, datasets
    releases, labels
    tags, vision
    common

In this package, "the paper" is "Tag-based annotation creates better avatars".
"""

import os

# Both libraries report usage unless told otherwise, and read this when they are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
