"""Frozen backbones on ONNX Runtime, which the predictor and the landmark network both build on."""
