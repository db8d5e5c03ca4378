"""Samples of each stored format, as the first release wrote them."""

from pathlib import Path

STORED = Path(__file__).parents[1] / "data" / "stored"
OLD_TOKEN = "tb_3nOQuIPCZ3wZvxpz1NmM1IfP7VnBlAtuQn9_PfhkfZg"
"""The sample project's, for the model server."""
