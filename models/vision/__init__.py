"""Photos and faces. Nothing here knows of tags.

The public modules are `photos` (decoding one safely), `photo_folders` (finding them),
`photo_metadata` (stripping one for export), `faces` and `colours`. `decoding` and `heif_metadata`
serve those.
"""
