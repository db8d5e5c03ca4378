"""The predictor's PyTorch modules, which only training and the export to ONNX need.

`base` has the targets, the losses and the `Network` class. Its subclasses are in `heads` (on a
frozen backbone) and `pretrained` (fine-tuned). `calibration` wraps a fitted one, and `export` turns
it into ONNX.
"""
