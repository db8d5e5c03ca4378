"""Which of MediaPipe's landmarks outline each feature. Pairs start with the person's right."""

import numpy as np

ON_SKIN = 468
"""The ten landmarks after these are the irises: a centre and four points round it."""
IRISES = np.arange(ON_SKIN, ON_SKIN + 10).reshape(2, 5)
UPPER_LIDS = np.array(
    [[33, 246, 161, 160, 159, 158, 157, 173, 133], [263, 466, 388, 387, 386, 385, 384, 398, 362]]
)
"""From the outer corner to the inner, with both."""
LOWER_LIDS = np.array([[7, 163, 144, 145, 153, 154, 155], [249, 390, 373, 374, 380, 381, 382]])
"""Each lies under a point of the upper lid between the corners."""
EYES = np.hstack([UPPER_LIDS, LOWER_LIDS[:, ::-1]])
CREASES = np.array([[130, 247, 30, 29, 27, 28, 56, 190], [359, 467, 260, 259, 257, 258, 286, 414]])
"""Above the upper lids."""
BROWS = np.array(
    [[70, 63, 105, 66, 107, 55, 65, 52, 53, 46], [300, 293, 334, 296, 336, 285, 295, 282, 283, 276]]
)
UPPER_LIP = np.array([78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308])
"""The lip's inner edge, with the mouth's corners."""
LOWER_LIP = np.array([95, 88, 178, 87, 14, 317, 402, 318, 324])
MOUTH = np.hstack([UPPER_LIP, LOWER_LIP[::-1]])
LIPS = np.array(
    [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146]
)
OUTLINE = np.array(
    [10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377, 152,
     148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109]
)  # fmt: skip
JAW = np.r_[OUTLINE[9:14], OUTLINE[23:28]]
"""The part of the outline that runs down from each ear."""
