"""The predictor, which turns a photo of a face into tags.

Serving needs no PyTorch. `manifest` reads a predictor's folder and `served` finds the released
ones, and neither loads any model library. `runtime` runs them on ONNX Runtime. `prediction` turns
one predictor's scores into tags, and `combined` merges those of several.

`training` makes a predictor from one of the `presets` and `networks`, and `evaluation` scores it.
`card` and `tables` put the scores into words.
"""
