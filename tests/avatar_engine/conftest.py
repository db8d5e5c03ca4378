import pytest

from avatar_engine.draft import draft
from avatar_engine.figure.style import checked_style


@pytest.fixture(scope="session")
def avatar():
    return draft(checked_style({"side_length": "long", "glasses": "clear"}))
