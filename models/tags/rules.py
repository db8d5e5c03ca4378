"""Holding tags to their schema's rules. A missing tag neither sets off nor breaks a rule."""

import numpy as np
from numpy.typing import NDArray

from models.tags.errors import InputError
from models.tags.schema import Codes, Rule, Schema


def rule_breakers(schema: Schema, codes: Codes) -> NDArray[np.bool_]:
    """Codes [rows, attributes] → which of them are dependent tags that a rule forbids."""
    broken = np.zeros(codes.shape, bool)
    for rule in schema.rules:
        broken |= _breakers(schema, rule, codes)
    return broken


def check_rules(schema: Schema, codes: Codes) -> None:
    """Refuse one answer, codes [attributes], that breaks a rule."""
    for rule in schema.rules:
        if _breakers(schema, rule, codes[None]).any():
            raise InputError(f"These answers break a rule: {rule}.", "broken_rule")


def _breakers(schema: Schema, rule: Rule, codes: Codes) -> NDArray[np.bool_]:
    def has_one_of(name: str, options: tuple[str, ...]) -> NDArray[np.bool_]:
        wanted = [schema.attribute(name).code_of(option) for option in options]
        return np.isin(codes[:, schema.column_of(name)], wanted)

    applies = np.all([has_one_of(*condition) for condition in rule.when.items()], axis=0)
    broken = np.zeros(codes.shape, bool)
    for name, options in rule.then.items():
        column = schema.column_of(name)
        broken[:, column] = applies & (codes[:, column] >= 0) & ~has_one_of(name, options)
    return broken
