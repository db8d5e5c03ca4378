"""Label files: reading annotations from tagbooth's own exports and from other tools'.

`files.read_labels` is the way in. It recognises the format, calls the reader in `tag_tables`,
`crowd_tables` or `labelstudio`, and returns `labels.Labels`. Those modules are public, and so are
`comparable` and `addresses`. `collecting` and `task_names` are what the readers have in common.
"""
