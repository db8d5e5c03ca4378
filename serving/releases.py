"""The predictor and the systems being served, kept in step with what the site publishes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from models.matching.entries import STARTER_NAME
from models.matching.matcher import Matcher
from models.predictor.folder import STARTER, PredictorInfo, read_predictor_info
from models.renderers.registry import builtin_names, open_builtin, open_named
from models.tags.errors import InputError
from models.tags.publication import Publication, current_published_folder
from models.tags.schema import Schema, spelling_key
from models.tags.wording import suggest
from serving.publications import PublicationReader

POLL_SECONDS = 0.5
RETRY_SECONDS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class OpenSystem:
    catalogue: str | None
    """As the manifest names it; None for a built-in system with its own tags."""
    matcher: Matcher


@dataclass(frozen=True)
class Release:
    """A request keeps the release that it started with."""

    predictor: str | None
    info: PredictorInfo
    systems: Mapping[str, OpenSystem]
    """By the spelling key of the name."""
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.predictor or STARTER_NAME

    def matcher(self, name: str) -> Matcher:
        if found := self.systems.get(spelling_key(name)):
            return found.matcher
        names = (known.matcher.system.name for known in self.systems.values())
        message = f"'{name[:80]}' is not a rendering system here. {suggest(name, names)}"
        raise InputError(message, "unknown_system")

    def list_systems(self) -> list[dict[str, Any]]:
        return [
            {"name": system.name, "assets": int(system.catalogue.tagged.sum())}
            | asdict(system.credit)
            for system in (known.matcher.system for known in self.systems.values())
        ]


class Releases:
    """Whatever fails to open is logged and tried again later; what worked stays in service."""

    def __init__(self, folder: Path, load_predictor: Callable[[str], Awaitable[None]]) -> None:
        self._folder = folder
        self._publications = PublicationReader(folder)
        self._load_predictor = load_predictor
        self._release: Release | None = None
        self._followed: Publication | None = None
        self._problems: set[str] = set()
        self._tried_at = 0.0
        self._is_cut_off = False

    @property
    def current(self) -> Release:
        assert self._release is not None, "refresh() comes first"
        return self._release

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.refresh()
            except Exception:
                log.exception("Could not follow the published folder")
                await asyncio.sleep(RETRY_SECONDS)

    async def refresh(self) -> None:
        await self._catch_up()
        wanted = self._publications.read()
        retry = self._problems and time.monotonic() - self._tried_at > RETRY_SECONDS
        if wanted == self._followed and not retry:
            return
        problems: set[str] = set()
        predictor, info = await self._open_predictor(wanted.predictor, problems)
        notes = ("The released predictor could not be opened.",) if problems else ()
        systems = await asyncio.to_thread(self._open_systems, wanted, info.schema, problems)
        for problem in sorted(problems - self._problems):
            log.warning("%s", problem)
        self._release = Release(predictor, info, systems, notes)
        self._followed, self._problems, self._tried_at = wanted, problems, time.monotonic()

    async def _catch_up(self) -> None:
        """While the bucket is away, what was last fetched from it stays in service."""
        try:
            await asyncio.to_thread(current_published_folder)
            self._is_cut_off = False
        except (InputError, OSError) as error:
            if not self._is_cut_off:
                log.warning("%s", error)
            self._is_cut_off = True

    async def _open_predictor(
        self, name: str | None, problems: set[str]
    ) -> tuple[str | None, PredictorInfo]:
        before = self._release
        if before and before.predictor == name:
            return name, before.info
        try:
            info = read_predictor_info(self._folder / name if name else STARTER)
            await self._load_predictor(name or "")
        except Exception as error:
            if not before and not name:
                raise
            problems.add(f"Cannot open the released predictor: {error}")
            if before:
                return before.predictor, before.info
            return await self._open_predictor(None, problems)
        return name, info

    def _open_systems(
        self, wanted: Publication, schema: Schema, problems: set[str]
    ) -> dict[str, OpenSystem]:
        usable = self._release and self._release.info.schema == schema
        before = self.current.systems if usable else {}
        systems = {
            spelling_key(name): OpenSystem(None, Matcher(open_builtin(name, schema)))
            if (known := before.get(spelling_key(name))) is None or known.catalogue
            else known
            for name in builtin_names()
        }
        for name, catalogue in sorted(wanted.systems.items()):
            key = spelling_key(name)
            if key in before:
                systems[key] = before[key]
            if key not in before or before[key].catalogue != catalogue:
                try:
                    system = open_named(name, schema, self._folder)
                    systems[key] = OpenSystem(catalogue, Matcher(system))
                except Exception as error:
                    problems.add(f"Cannot open the published system '{name}': {error}")
        return systems
