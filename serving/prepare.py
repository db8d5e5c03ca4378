"""Downloads and builds the models that the named inner services will load, showing progress.

This is a process that ends, because a first build loads PyTorch, which serving does without.
"""

import sys
from contextlib import suppress

from models.common.errors import TagboothError
from models.predictor.runtime import LocalPredictors, open_predictor
from models.predictor.served import served_predictors
from models.vision.faces.yunet import load_detector
from models.vision.landmarks import load_networks
from models.vision.outfit.parsing import body_encoder


def prepare_models(predictor: bool, engine: bool) -> None:
    load_detector()
    if engine:
        # Only a draft from photos needs these, and it reports what is wrong with them.
        with suppress(TagboothError):
            load_networks()
            body_encoder()
    if predictor:
        # The public service reports what is wrong with a release, and does without it.
        with suppress(TagboothError, OSError, KeyError, TypeError):
            LocalPredictors(served_predictors())
            return
        open_predictor()


if __name__ == "__main__":
    try:
        prepare_models("PredictorService" in sys.argv[1:], "EngineService" in sys.argv[1:])
    except (TagboothError, OSError) as error:
        sys.exit(str(error))
