"""Making the network with which `models.vision.colours` finds skin, hair, headwear and the top.

`pseudo_labels` makes masks from a dataset's tags, and `network` distils them into a U-Net.
"""
