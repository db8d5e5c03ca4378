"""Unclothed, rigged human bodies.

`anny_body` and `smplx_body` both give a `body.Body` with a `Skeleton`. anny's has a face that moves,
and `wrapping` gives it the other's shape. `binding` carries what was made on one body to any other.
"""
