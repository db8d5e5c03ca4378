"""The paper's Direct baseline: a photo's one label is the asset nearest to its tags."""

from collections.abc import Sequence

import numpy as np

from models.tags.schema import UNANSWERED, Attribute, Codes, Option, Schema
from models.tags.search import AssetSearch, searchable


def asset_schema(assets: Sequence[str]) -> Schema:
    """Choosing an asset, put as a schema, so that it trains as any nominal attribute does."""
    return Schema("assets", (Attribute("asset", "nominal", 1, tuple(map(Option, assets))),))


def nearest_assets(search: AssetSearch, tags: Codes) -> Codes:
    """Tags [photos, attributes] → codes [photos, 1] in the asset schema of the whole catalogue."""
    known = searchable(search.catalogue.schema, tags)[:, None]
    return np.where(known, search.nearest(tags, 1).assets, UNANSWERED).astype(np.int16)
