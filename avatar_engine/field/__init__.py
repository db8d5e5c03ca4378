"""Trainable signed distance and colour fields, rendered as NeuS does.

`start.starting_field` is the way in. It gives a `grid.GridField` or the paper's `mlp.MlpField`.
`neus` has their base class and the rendering equations, and `lattice` has the learnt grids.
"""
