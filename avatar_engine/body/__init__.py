"""Unclothed, rigged human bodies.

`choice.BodyChoice` is the way in. It loads `anny_body` or `smplx_body`, which both give a
`body.Body` with a `Skeleton`. `binding` carries what was made on one body to any other.
"""
