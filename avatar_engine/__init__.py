"""Rigged 3D avatars: drafted from tags, or distilled from a diffusion model.

There are two ways in. `draft.draft` builds a `figure` on a `body`, and bakes it for `export`.
`pipeline.create` goes on from that figure: it can `personalise` a diffusion model, and then uses
its `guidance` to `distil` a `field`, under one of the `presets`. `motion` animates the result,
`scoring` rates it, and `geometry` is the arithmetic beneath them all.

Lengths are in metres. Y is up and the ground is Y = 0. An avatar faces +Z, so its left is +X. In
this package, "the paper" is "AvatarBooth: High-Quality and Customizable 3D Human Avatar
Generation".
"""
