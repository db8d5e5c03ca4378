"""Playing motion capture on an avatar.

`choice.chosen_clip` is the way in, and gives a `clip.Clip`. `bvh`, `retarget` and `built_in` are
public too. `bvh` reads a capture, `anatomy` finds which joint is which, `actor` stands it in the
avatar's axes, `retarget` gives each bone its rotation, and `ground` moves the hips and pins the
feet.
"""
