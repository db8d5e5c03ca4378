"""Tag schemas, and the arithmetic on tags. Nothing here knows any particular attribute.

Every module is public:

- `schema`: attributes, options and rules, their files and their versions.
- `table`: annotators' answers. `aggregation` turns them into one tag for each item.
- `agreement`: how well annotators agree.
- `catalogue`: a rendering system's tagged assets. `search` ranks them for a photo.
- `expressibility`: whether a schema and a catalogue suit each other.
"""
