from pathlib import Path

import pytest
from hypothesis import settings
from pillow_heif import register_heif_opener

from tests.support.needs import lacking
from tests.support.servers import Postgres, postgres_programs, require

register_heif_opener()  # for writing samples
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        lacking("the FairFace sample and reference tables in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def body():
    from avatar_engine.body.anny_body import anny_body

    return anny_body()


@pytest.fixture(scope="session")
def postgres():
    require(postgres_programs(), "PostgreSQL")
    with Postgres() as server:
        yield server
