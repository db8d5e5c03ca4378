import pytest

from models.releases.publication import read_publication, write_publication
from tests.support.model_server import eventually, running_server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One server for all tests; each leaves its publication as it found it."""
    before, systems = read_publication(shared_server.published), shared_server.client.systems()
    yield shared_server
    write_publication(shared_server.published, before)
    eventually(lambda: shared_server.client.systems() == systems)
    assert "Traceback" not in shared_server.output()
