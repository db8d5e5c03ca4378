import numpy as np
from hypothesis import given, settings

from models.common.errors import InputError
from models.tags.schema.files import load_schema
from models.tags.schema.rules import check_rules, rule_breakers
from tests.support.tags import rows_of

PORTRAIT = load_schema("portrait")


def is_refused(codes, name):
    try:
        check_rules(PORTRAIT, PORTRAIT.decode(codes), [name])
    except InputError:
        return True
    return False


@settings(max_examples=20)
@given(rows_of(PORTRAIT, min_size=5, max_size=10))
def test_one_answer_is_held_to_the_rules_as_a_table_is(rows):
    codes = np.array(rows, np.int16)
    refused = [[is_refused(row, name) for name in PORTRAIT.names] for row in codes]
    assert refused == rule_breakers(PORTRAIT, codes).tolist()
