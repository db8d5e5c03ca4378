"""Annotations that were made elsewhere, with what is known of how."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from models.tags.table import TagTable


@dataclass(frozen=True, eq=False)
class Labels:
    """Each array has an entry for each of the table's rows."""

    table: TagTable
    times: NDArray[np.float64]
    """When it was made, in seconds since 1970. NaN is unknown."""
    seconds: NDArray[np.float64]
    """How long it took. NaN is unknown."""
    is_prefilled: NDArray[np.bool_]
    problems: tuple[str, ...] = ()
    """The answers that were left out, each with its place and its cause."""

    @classmethod
    def of_table(cls, table: TagTable) -> "Labels":
        unknown = np.full(len(table.codes), np.nan)
        return cls(table, unknown, unknown, np.zeros(len(table.codes), bool))
