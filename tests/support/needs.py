import os

import pytest


def lacking(what):
    """Skips the test, except in CI, which must run them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
