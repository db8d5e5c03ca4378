import asyncio
from types import SimpleNamespace

from serving.inference import Inference


def test_photos_are_batched_only_while_another_is_being_scored():
    async def score(inputs):
        await asyncio.sleep(0)
        return "at once"

    async def score_batch(batch):
        return ["batched"] * len(batch)

    inference = Inference(SimpleNamespace(load=None, score=score, score_batch=score_batch))

    async def together(count):
        return await asyncio.gather(*(inference.score({}) for _ in range(count)))

    assert asyncio.run(together(3)) == ["at once", "batched", "batched"]
    assert asyncio.run(together(1)) == ["at once"]
