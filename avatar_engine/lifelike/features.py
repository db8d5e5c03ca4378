"""The landmarks that outline each feature, as arrays. A pair starts with the person's right."""

import numpy as np

from models.vision.landmarks import layout

ON_SKIN = layout.IRISES[0]
"""The ten landmarks after these are the irises: a centre and four points round it."""
IRISES = np.arange(ON_SKIN, layout.COUNT).reshape(2, 5)
EYES, BROWS = np.reshape(layout.EYES, (2, -1)), np.reshape(layout.BROWS, (2, -1))
UPPER_LIDS, LOWER_LIDS = EYES[:, :9], EYES[:, :8:-1]
"""Both run inwards, and only the upper ones have the corners."""
CREASES = np.array([[130, 247, 30, 29, 27, 28, 56, 190], [359, 467, 260, 259, 257, 258, 286, 414]])
"""Above the upper lids."""
LIPS, MOUTH = np.reshape(layout.LIPS, (2, -1))
"""The lips' outer and inner edges."""
UPPER_LIP, LOWER_LIP = MOUTH[:11], MOUTH[:10:-1]
"""Both run the same way along the inner edge, and only the upper one has the corners."""
OUTLINE = np.array(layout.OUTLINE)
JAW = np.r_[OUTLINE[9:14], OUTLINE[23:28]]
"""The part of the outline that runs down from each ear."""
JAW_ANGLES = np.array([172, 397])
