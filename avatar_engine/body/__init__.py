"""Unclothed, rigged human bodies.

`anny_body` and `smplx_body` both give a `body.Body` with a `Skeleton`. Only anny's has a face that
moves, so `wrapping` gives it the other's shape. `binding` carries what was made on one of anny's
bodies to any other, and `levels` simplifies their mesh.
"""
