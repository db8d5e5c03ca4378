"""Annotations in and out of a round.

`labels` imports a file, `exports` streams one, and `datasets` writes a dataset folder. The other
modules are the steps of an import.
"""
