"""Reads the published manifest, which may change or break at any moment."""

import logging
from pathlib import Path

from models.common.errors import InputError
from models.releases.publication import Publication, read_publication

log = logging.getLogger(__name__)


class PublicationReader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last_good = Publication()
        self._damaged = False

    def read(self) -> Publication:
        """Returns the manifest as it is now or, while it is damaged, as it last was."""
        try:
            self._last_good, self._damaged = read_publication(self.folder), False
        except (InputError, KeyError, TypeError) as error:
            if not self._damaged:
                log.warning("Ignoring the damaged manifest in %s: %s", self.folder, error)
            self._damaged = True
        return self._last_good
