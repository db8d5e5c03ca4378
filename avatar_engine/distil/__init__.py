"""Training a field, and then a texture, by score distillation.

`run` is a run's folder and request, and `start` is the figure or the earlier avatar that it starts
from. Those two are public. `pipeline.create` drives the rest: the `loop` with its `snapshots`, and
then `meshing`.
"""
