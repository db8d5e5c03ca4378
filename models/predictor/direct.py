"""The paper's Direct baseline (section 4.2.1): a photo's label is the asset nearest to its tags."""

from collections.abc import Sequence

import numpy as np

from models.tags.schema import UNANSWERED, Attribute, Codes, Option, Schema
from models.tags.search import AssetSearch, searchable


def asset_schema(assets: Sequence[str]) -> Schema:
    """Returns a schema whose options are assets, so that they train as any tags do."""
    return Schema("assets", (Attribute("asset", "nominal", 1, tuple(map(Option, assets))),))


def nearest_assets(search: AssetSearch, tags: Codes) -> Codes:
    """Maps tags [photos, attributes] to codes [photos, 1] in the catalogue's asset schema."""
    known = searchable(search.catalogue.schema, tags)[:, None]
    return np.where(known, search.nearest(tags, 1).assets, UNANSWERED).astype(np.int16)
