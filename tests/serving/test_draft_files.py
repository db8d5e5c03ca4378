import shutil
from unittest.mock import Mock

import pytest

from avatar_engine.distil.run import Request, Run
from avatar_engine.presets import load_settings
from models.common.errors import InputError
from models.common.files import write_atomically
from serving.engine.draft_files import save_file
from serving.engine.identities import delete_identity
from serving.engine.jobs import read_job
from serving.engine.store import AVATARS, IDENTITIES


def test_a_job_that_is_deleted_while_its_file_is_written_is_not_found(tmp_path, monkeypatch):
    run = Mock(folder=tmp_path / "job")
    monkeypatch.setattr("os.fsync", lambda _: shutil.rmtree(run.folder))
    with pytest.raises(InputError, match="just been deleted"):
        save_file(run, None, run.folder / "drafts" / "picture.png", b"a face")
    assert list(tmp_path.iterdir()) == []


def test_deleting_an_identity_takes_what_its_unfinished_jobs_drew(tmp_path, monkeypatch):
    monkeypatch.setenv("TAGBOOTH_HOME", str(tmp_path))
    owner = "a" * 64
    (identity := IDENTITIES.new_folder(owner)).mkdir()
    request = Request(prompt="", settings=load_settings(), identity=str(identity), is_edit=True)
    failed, finished = (Run.start(AVATARS.new_folder(owner), request) for _ in range(2))
    for run in (failed, finished):
        write_atomically(run.previews / "texture-00001.jpg", b"a face")
        write_atomically(run.checkpoints / "mesh.glb", b"a face")
    finished.result.touch()
    delete_identity(owner, identity.name)
    assert [path.name for path in failed.folder.iterdir()] == ["manifest.json"]
    assert finished.preview_names() == ["texture-00001.jpg"]
    assert read_job(owner, finished.folder.name).holds_face
