import pickle

import pytest

from annotation_site.core.errors import failure_of
from models.common.errors import Diverged, InputError, Overloaded, ServerUnavailable, TagboothError


@pytest.mark.parametrize(
    ("error", "code", "status", "on_the_site"),
    [
        (InputError("why"), "bad_input", 400, 400),
        (InputError("why", "unknown_option"), "unknown_option", 400, 400),
        (InputError("why", "busy"), "busy", 409, 409),
        (InputError("why", "no_face"), "no_face", 422, 400),
        (InputError("why", "unknown_system"), "unknown_system", 404, 400),
        (Overloaded("why"), "unavailable", 503, 503),
        (Overloaded("why", "throttled"), "throttled", 429, 429),
        (ServerUnavailable("why", "download_failed"), "download_failed", 503, 503),
        (TagboothError("why", "disk_full"), "disk_full", 507, 507),
    ],
)
def test_an_error_has_its_documented_status(error, code, status, on_the_site):
    assert (error.code, error.status) == (code, status)
    assert failure_of(error) == (on_the_site, code, "why")


def test_an_error_crosses_a_process_boundary_whole():
    error = pickle.loads(pickle.dumps(Diverged("why", "collapsed")))
    assert (type(error), error.code, error.status, str(error)) == (
        Diverged,
        "collapsed",
        500,
        "why",
    )
