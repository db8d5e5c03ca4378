"""A predictor that runs apart. These hold what serving/inner.py assumes of BentoML."""

import asyncio
import os

import httpx
import numpy as np
import pytest
from bentoml.exceptions import BentoMLException

from models.predictor.manifest import read_predictor_info
from models.releases.chain import STARTER_NAME
from serving import inner
from serving.predictor import PredictorService
from tests.support.services import service

KEY = "an inner key for these tests alone"


@pytest.fixture(scope="module")
def predictor(tmp_path_factory):
    home = tmp_path_factory.mktemp("inner") / "home"
    with service(home, "serve", "--only", "predictor", TAGBOOTH_INNER_KEY=KEY) as process:
        yield process
        process.terminate()
        process.wait(60)


@pytest.fixture
def score_with_key(predictor, monkeypatch):
    monkeypatch.setenv("TAGBOOTH_PREDICTOR_URL", predictor.url)
    monkeypatch.setenv("BENTO_CLOUD_API_KEY", "the operator's own")
    framing = read_predictor_info().framing
    pixels = np.zeros((framing.height, framing.width, 3), np.uint8)

    async def score(key):
        monkeypatch.setenv("TAGBOOTH_INNER_KEY", key)
        PredictorService.inject_config()
        proxy = await inner.depends(PredictorService).get().__aenter__()
        try:
            return await proxy.to_async.score({STARTER_NAME: pixels})
        finally:
            await proxy.close()

    return lambda key: asyncio.run(score(key))


def test_with_the_key_arrays_travel_to_the_url_and_back(score_with_key):
    [scores] = score_with_key(KEY)
    assert scores.dtype == np.float32
    assert os.environ["BENTO_CLOUD_API_KEY"] == "the operator's own"


@pytest.mark.parametrize("key", ["", KEY.upper()])
def test_without_the_key_a_call_is_refused(score_with_key, key):
    with pytest.raises(BentoMLException, match="takes the TAGBOOTH_INNER_KEY"):
        score_with_key(key)


def test_only_its_health_is_open(predictor):
    paths = ("/readyz", "/", "/schema.json", "/metrics")
    statuses = [httpx.get(predictor.url + path, trust_env=False).status_code for path in paths]
    assert statuses == [200, 401, 401, 401]
