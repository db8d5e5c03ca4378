import shutil
from unittest.mock import Mock

import pytest

from models.common.errors import InputError
from serving.engine.draft_files import save_file


def test_a_job_that_is_deleted_while_its_file_is_written_is_not_found(tmp_path, monkeypatch):
    run = Mock(folder=tmp_path / "job")
    monkeypatch.setattr("os.fsync", lambda _: shutil.rmtree(run.folder))
    with pytest.raises(InputError, match="just been deleted"):
        save_file(run, None, run.folder / "drafts" / "picture.png", b"a face")
    assert list(tmp_path.iterdir()) == []
