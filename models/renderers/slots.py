"""Choosing what fills each slot of an avatar besides its hair: the eyes, the hat and so on.

A slot is a small catalogue in the `person` schema, searched by the expected tag distance, as the
hair is. docs/rendering-systems.md describes its table.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.common.csv_files import read_csv
from models.renderers.system import PART_TAGS, Appearance
from models.tags.schema import Attribute, Schema
from models.tags.schema.files import load_schema
from models.tags.search import Floats, option_costs

SLOT_COLUMNS = ("asset", "confidence")
VARIED_SLOTS = ("mouth", "clothes")
"""The slots that say least about who somebody is, and so may differ between their avatars."""
_LEADING_WEIGHT = 2
_SURE_STYLING = 2 / 3
"""Below this a styling counts as neutral, which an even split would never be nearest to."""
_RUNNER_UP_MARGIN = 0.25
"""How much farther a runner-up may be in the attributes that do not lead."""


@dataclass(frozen=True, eq=False)
class Slot:
    assets: tuple[str, ...]
    """The assets in the table's order. The earlier one wins a tie, so the plainest is first."""
    confidence: Floats
    """How likely each of an asset's tags must be before it is drawn: [assets]."""
    costs: Mapping[str, Floats]
    """The weighted gaps [options, assets] by attribute, the leading attribute first."""

    def choose(self, probabilities: Mapping[str, Floats], variation: int = 0) -> str:
        """Returns the nearest asset or, for a variation, a runner-up in the leading attribute."""
        distances = np.zeros((len(self.costs), len(self.assets)))
        agreement = np.ones_like(distances)
        for row, (name, costs) in enumerate(self.costs.items()):
            if name in probabilities:
                distances[row] = probabilities[name] @ costs
                agreement[row] = probabilities[name] @ (costs == 0)
        allowed = (agreement >= self.confidence).all(axis=0)
        order = np.where(allowed, distances.sum(axis=0).round(6), np.inf).argsort(kind="stable")
        if variation and self.costs:
            rest = distances[1:].sum(axis=0)
            allowed &= (agreement[0] > 0) & (rest <= rest[order[0]] + _RUNNER_UP_MARGIN)
            allowed[order[0]] = True
            order = np.roll(order[allowed[order]], -variation)
        return self.assets[order[0]]


class Slots:
    """The slots of one style, from a table for each."""

    def __init__(self, tables: Mapping[str, Path]) -> None:
        self._schema = load_schema("person")
        self.by_name = {name: read_slot(path, self._schema) for name, path in tables.items()}
        self._options = {
            name: self._schema.attribute(name).option_names
            for slot in self.by_name.values()
            for name in slot.costs
        }
        self._drawable = {
            (name, self._options[name][code])
            for slot in self.by_name.values()
            for name, costs in slot.costs.items()
            for code in np.flatnonzero((costs[:, costs.any(axis=0)] == 0).any(axis=1))
        }

    def choose(self, appearance: Appearance) -> dict[str, str]:
        """Returns the asset for each slot. An attribute that nothing is known of does not count."""
        probabilities = {
            name: np.array([known.get(option, 0.0) for option in options])
            for name, options in self._options.items()
            if (known := appearance.probabilities_of(name)).keys() & options
        }
        if "styling" in probabilities and probabilities["styling"].max() < _SURE_STYLING:
            probabilities["styling"] = (np.array(self._options["styling"]) == "neutral") * 1.0
        return {
            name: slot.choose(probabilities, appearance.variation if name in VARIED_SLOTS else 0)
            for name, slot in self.by_name.items()
        }

    def not_drawn(self, appearance: Appearance) -> list[str]:
        """Lists the worn parts that are asked for, and that no asset is tagged with."""
        return [
            part
            for part, option in appearance.parts().items()
            if part in PART_TAGS and part != "hair_colour" and (part, option) not in self._drawable
        ]


def read_slot(path: Path, schema: Schema) -> Slot:
    """Reads a slot's table. A column that the schema lacks is passed over."""
    csv_file = read_csv(path, "asset")
    rows = [dict(zip(csv_file.header, cells, strict=True)) for _, cells in csv_file.rows]
    names = [name for name in csv_file.header if name not in SLOT_COLUMNS]
    costs = {}
    for name in names:
        if name in schema.names:
            weight = _LEADING_WEIGHT if name == names[0] else 1
            attribute = replace(schema.attribute(name), weight=weight)
            costs[name] = np.stack([_gaps(attribute, row[name]) for row in rows], axis=1)
    confidence = np.array([float(row.get("confidence") or 0) for row in rows])
    return Slot(tuple(row["asset"] for row in rows), confidence, costs)


def _gaps(attribute: Attribute, cell: str) -> NDArray[np.float64]:
    """Returns each option's gap to the nearest one in a cell. An empty cell suits them all."""
    codes = [attribute.code_of(option) for option in cell.split() or attribute.option_names]
    return np.asarray(option_costs(attribute, np.array(codes, np.int16)).min(axis=1))
