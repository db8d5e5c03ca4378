"""Baking surfaces into a textured, skinned avatar, and saving it for other programs.

`avatar.bake` makes an `Avatar`, with the help of `atlas` and `skin`. `files.save_avatar` writes it
through `glb`, `obj` or `turntable`, and `read_glb` reads it back. A new format is a module here and
an entry in `files.WRITERS`.
"""
