"""Builds drafts and animations, and reads a job's files, making some on first use."""

import io
import threading
import zipfile
from pathlib import Path

from PIL import Image

from avatar_engine.body.choice import checked_body
from avatar_engine.distil.run import Run
from avatar_engine.distil.start import EDITED, starting_style
from avatar_engine.draft import draft
from avatar_engine.export.avatar import Avatar
from avatar_engine.export.glb import glb_of
from avatar_engine.export.read_glb import read_glb
from avatar_engine.export.turntable import whole_body
from avatar_engine.figure.style import checked_style
from avatar_engine.motion.built_in import NAMES, built_in_clip
from avatar_engine.motion.bvh import MAX_BVH_BYTES, parse_bvh
from avatar_engine.motion.choice import frame_count_notes
from avatar_engine.motion.retarget import retarget
from models.common.errors import InputError
from models.common.files import decode_text, write_atomically
from models.common.wording import suggest
from models.vision.photos import encode_picture
from serving.engine.jobs import appearance_from_photos, open_job
from serving.engine.schemas import Animation, Appearance

_OBJ_FILES = ("avatar.obj", "avatar.mtl", "avatar-colour.png", "avatar-normal.png")
_drafting = threading.Lock()


def draft_glb(appearance: Appearance, build: float, weight: float) -> bytes:
    style = checked_style(appearance.tags, appearance.colours)
    body = checked_body(None, build, weight)
    return glb_of(draft(style, body))


def job_file(owner: str, job_id: str, file: str) -> bytes:
    run = open_job(owner, job_id)
    if file == "draft.glb":
        return _draft_file(run).read_bytes()
    if file in ("picture.png", "views.png"):
        return _picture(run, file)
    if file in run.preview_names():
        return (run.previews / file).read_bytes()
    if file not in ("avatar.glb", "turntable.webp", "obj.zip"):
        raise InputError(f"This avatar has no file '{file[:80]}'.", "not_found")
    if not run.result.is_file():
        raise InputError("The avatar is not finished. draft.glb is there meanwhile.", "not_ready")
    if file != "obj.zip":
        return (run.folder / file).read_bytes()
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for part in _OBJ_FILES:
            archive.write(run.folder / part, part)
    return data.getvalue()


def animate(owner: str, job_id: str, motion: str, bvh: bytes | None) -> Animation:
    """Gives a job's avatar a clip. `motion` is a built-in clip's name, or the `bvh` file's."""
    avatar = _avatar_or_draft(open_job(owner, job_id))
    if bvh is not None:
        capture = parse_bvh(decode_text(bvh, motion, MAX_BVH_BYTES), motion)
        clip, unmapped = retarget(capture, avatar.skeleton, Path(motion).stem)
        notes = frame_count_notes(capture, motion)
        return Animation(glb=glb_of(avatar, clip), unmapped_joints=unmapped, notes=notes)
    if motion not in NAMES:
        raise InputError(f"Upload a BVH file as 'motion', or name one. {suggest(motion, NAMES)}")
    return Animation(glb=glb_of(avatar, built_in_clip(motion, avatar.skeleton)))


def _draft_file(run: Run) -> Path:
    if run.request.is_edit:
        return run.folder / EDITED
    if not (path := run.folder / "draft.glb").is_file():
        if (appearance := appearance_from_photos(run)) is None:
            raise InputError("The photos were deleted before this draft was built.", "not_found")
        with _drafting:
            if not path.is_file():
                style = starting_style(run.request, appearance.tags, appearance.colours)
                _save(path, glb_of(draft(style, run.request.body)))
    return path


def _avatar_or_draft(run: Run) -> Avatar:
    return read_glb(run.result if run.result.is_file() else _draft_file(run))[0]


def _picture(run: Run, file: str) -> bytes:
    path = run.folder / f"{'avatar' if run.result.is_file() else 'draft'}-{file}"
    if not path.is_file():
        avatar = _avatar_or_draft(run)
        azimuths = (20,) if file == "picture.png" else (0, 60, 180, -60)
        columns, side = round(len(azimuths) ** 0.5), 448
        grid = Image.new("RGB", (columns * side,) * 2)
        for at, azimuth in enumerate(azimuths):
            grid.paste(
                whole_body(avatar, azimuth, side), (at % columns * side, at // columns * side)
            )
        _save(path, encode_picture(grid, "PNG"))
    return path.read_bytes()


def _save(path: Path, data: bytes) -> None:
    # Writing would make the folder of a deleted job again.
    if not path.parent.is_dir():
        raise InputError("This avatar has been deleted.", "not_found")
    write_atomically(path, data)
