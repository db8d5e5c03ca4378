import pytest

from models.common.private_paths import without_paths


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/srv/our home/published/run-1/network.onnx is damaged.", "network.onnx is damaged."),
        ("Cannot read '/srv/our home/a.csv' or /models/sd/unet.", "Cannot read 'a.csv' or unet."),
        ("Nothing is under /avatars/12. See /docs.", "Nothing is under /avatars/12. See /docs."),
        ("http://host/models/sd and /models/sd2", "http://host/models/sd and /models/sd2"),
    ],
)
def test_only_the_last_name_of_a_path_on_this_machine_is_left(monkeypatch, message, shown):
    monkeypatch.setenv("TAGBOOTH_HOME", "/srv/our home")
    monkeypatch.setenv("TAGBOOTH_AVATAR_MODEL", "/models/sd")
    assert without_paths(message) == shown
