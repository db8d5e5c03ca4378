"""The kinds and colours of the clothes in a photo that shows more than head and shoulders.

1. `view` cuts out the body under the face, and `parsing` labels its patches.
2. `garments` names what is worn, and `cloth` reads its colours.
3. `reading` puts them together.
"""

from models.vision.outfit.reading import Outfit, read_outfit

__all__ = ["Outfit", "read_outfit"]
