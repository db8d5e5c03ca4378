"""Label Studio's formats. Nothing here uses a network.

`interface` writes a schema as a labelling config, `exports` reads exported files, and `annotations`
collects the answers of tasks from a file or from the API. A config is read in
`models.tags.schema.formats`, since it is one of a schema's file formats.
"""
