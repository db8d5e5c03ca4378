"""Baking surfaces into an avatar of textured, skinned parts, and saving it for other programs.

`baking.bake` makes an `Avatar`, with the help of `atlas` and `skin`. `files.save_avatar` writes it
through `glb`, `vrm`, `obj` or `turntable`, and `read_glb` reads it back. `rig` knows what other
programs expect of its bones. A new format is a module here and an entry in `files.WRITERS`.
"""
