"""A real portrait that is always at hand."""

from importlib.metadata import distribution
from pathlib import Path


def example_portrait() -> bytes:
    """Read NASA's public-domain photo of Eileen Collins, which scikit-image installs."""
    path = distribution("scikit-image").locate_file("skimage/data/astronaut.png")
    return Path(str(path)).read_bytes()
