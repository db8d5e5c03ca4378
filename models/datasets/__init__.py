"""The dataset folder: tagged photos as training reads them, and as other programs load them.

The public modules are `folder` (opening one), `writing` (exporting one), `splits`, `sampling` and
`fairface` (its demographic groups).
"""
