"""Matching, preference and rating studies.

A study is a round, whose kind is the module `choosing` or `rating`. `services` builds its trials
from `arms`, and `results` reads them.
"""
