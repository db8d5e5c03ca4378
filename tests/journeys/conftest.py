import shutil

import pytest

from tests.support.browser import Visitor, chromium
from tests.support.stack import RunningStack


# Not for the whole session: Playwright's event loop would stop other tests from using the ORM.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with RunningStack(tmp_path_factory.mktemp("stack") / "home") as stack:
        yield stack


@pytest.fixture
def visitor(browser, stack):
    """Opens a new person's window."""
    opened = []

    def visitor(**options):
        opened.append(Visitor(browser, stack, **options))
        return opened[-1]

    yield visitor
    for one in opened:
        one.context.close()
    assert [fault for one in opened for fault in one.faults] == []


@pytest.fixture(scope="module")
def unseen_photos(shared_data, tmp_path_factory):
    """Twelve shared photos, each with one more byte, so that no predictor knows its hash."""
    folder = tmp_path_factory.mktemp("unseen") / "train"
    folder.mkdir()
    for photo in sorted((shared_data / "fairface" / "train").iterdir())[:12]:
        (folder / photo.name).write_bytes(photo.read_bytes() + b"\0")
    shutil.copy(shared_data / "fairface" / "tags.csv", folder)
    return folder
