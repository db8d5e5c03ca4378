"""Reads a job's files, making some on first use, and animates its avatar."""

import io
import threading
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PIL import Image

from avatar_engine.distil.run import Run
from avatar_engine.distil.start import EDITED
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.files import bytes_of
from avatar_engine.export.glb import glb_of
from avatar_engine.export.obj import obj_files
from avatar_engine.export.read_glb import read_glb
from avatar_engine.export.turntable import whole_body
from avatar_engine.motion.built_in import NAMES, built_in_clip
from avatar_engine.motion.bvh import MAX_BVH_BYTES, parse_bvh
from avatar_engine.motion.choice import frame_count_notes
from avatar_engine.motion.retarget import retarget
from avatar_engine.personalise.identity import Identity
from models.common.errors import InputError
from models.common.files import decode_text
from models.common.wording import suggest
from models.vision.photos import encode_picture
from serving.engine.draft_files import save_file
from serving.engine.drafts import KeptDraft
from serving.engine.jobs import open_job
from serving.engine.schemas import Animation

_PICTURE_SIDE = 448
_making = threading.Semaphore(2)


def _views(avatar: Avatar, azimuths: tuple[int, ...]) -> bytes:
    columns, side = round(len(azimuths) ** 0.5), _PICTURE_SIDE
    grid = Image.new("RGB", (columns * side,) * 2)
    for at, azimuth in enumerate(azimuths):
        grid.paste(whole_body(avatar, azimuth, side), (at % columns * side, at // columns * side))
    return encode_picture(grid, "PNG")


def _obj_zip(avatar: Avatar) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in obj_files(avatar, "avatar.obj").items():
            archive.writestr(name, content)
    return data.getvalue()


Writer = Callable[[Avatar], bytes]
_PICTURES: dict[str, Writer] = {
    "picture.png": partial(_views, azimuths=(20,)),
    "views.png": partial(_views, azimuths=(0, 60, 180, -60)),
}
_OF_THE_DRAFT, _OF_THE_RESULT = (
    {f"{stem}{ending}": partial(bytes_of, ending=ending) for ending in (".vrm", ".png")}
    for stem in ("draft", "avatar")
)
_WRITERS: dict[str, Writer] = {**_PICTURES, **_OF_THE_DRAFT, **_OF_THE_RESULT, "obj.zip": _obj_zip}
"""The files that are made from a GLB."""


def job_file(owner: str, job_id: str, file: str) -> bytes:
    run = open_job(owner, job_id)
    if file in run.preview_names():
        return (run.previews / file).read_bytes()
    is_done = run.result.is_file()
    if file in ("draft.glb", *_OF_THE_DRAFT) or (file in _PICTURES and not is_done):
        return _draft_file(run, file)
    if file not in ("avatar.glb", "turntable.webp", *_WRITERS):
        raise InputError(f"This avatar has no file '{file[:80]}'.", "not_found")
    if not is_done:
        raise InputError("The avatar is not finished. draft.glb is there meanwhile.", "not_ready")
    if file not in _WRITERS:
        return (run.folder / file).read_bytes()
    path = run.folder / f"avatar-{file}"
    return _kept(run, None, path, lambda: _WRITERS[file](read_glb(run.result)[0]))


def animate(owner: str, job_id: str, motion: str, bvh: bytes | None) -> Animation:
    """Gives a job's avatar a clip. `motion` is a built-in clip's name, or the `bvh` file's."""
    run = open_job(owner, job_id)
    avatar = read_glb(run.result)[0] if run.result.is_file() else _drafted(run, KeptDraft.of(run))
    if bvh is not None:
        capture = parse_bvh(decode_text(bvh, motion, MAX_BVH_BYTES), motion)
        clip, unmapped = retarget(capture, avatar.skeleton, Path(motion).stem)
        notes = frame_count_notes(capture, motion)
        return Animation(glb=glb_of(avatar, clip), unmapped_joints=unmapped, notes=notes)
    if motion not in NAMES:
        raise InputError(f"Upload a BVH file as 'motion', or name one. {suggest(motion, NAMES)}")
    return Animation(glb=glb_of(avatar, built_in_clip(motion, avatar.skeleton)))


def _draft_file(run: Run, file: str) -> bytes:
    if run.request.is_edit and file == "draft.glb":
        return (run.folder / EDITED).read_bytes()
    draft, write = KeptDraft.of(run), _WRITERS.get(file, glb_of)
    return _kept(run, draft.identity, draft.path_of(run, file), lambda: write(_drafted(run, draft)))


def _drafted(run: Run, draft: KeptDraft) -> Avatar:
    return read_glb(run.folder / EDITED)[0] if run.request.is_edit else draft.avatar(run)


def _kept(run: Run, identity: Identity | None, path: Path, make: Callable[[], bytes]) -> bytes:
    """Reads a file, or makes and keeps it. A change of the draft may remove it at any moment."""
    with suppress(FileNotFoundError):
        return path.read_bytes()
    with _making:
        with suppress(FileNotFoundError):
            return path.read_bytes()
        save_file(run, identity, path, data := make())
    return data
