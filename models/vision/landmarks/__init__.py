"""A face's 478 points, and whether its photo is good enough for a lifelike head.

The public names are exported here. `layout` is public too, and says which point is which.
"""

from models.vision.landmarks.close_ups import CloseUp, close_up
from models.vision.landmarks.finding import load_networks
from models.vision.landmarks.layout import Points

__all__ = ["CloseUp", "Points", "close_up", "load_networks"]
