"""Annotators who keep at it, as the work page does: an answer is sent until it is acknowledged."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from models.tags.schema.files import load_schema
from tests.support.stack import wait_for
from tests.support.tags import made_up_answers

SCHEMA = load_schema("hairstyle")


class Crowd:
    def __init__(self, round_id):
        self.round_id, self.acknowledged, self.setbacks = round_id, {}, 0
        self.stop, self.working = threading.Event(), []

    def finish(self):
        self.stop.set()
        for one in self.working:
            one.result()

    def goes_on(self, answers=50):
        wanted = len(self.acknowledged) + answers
        wait_for(lambda: len(self.acknowledged) >= wanted, 180)

    def work(self, number, api):
        rng, standing = random.Random(number), self._send(api, f"work/{self.round_id}/lease/")
        while standing["assignments"] and not self.stop.wait(rng.uniform(1, 3)):
            held, answers = standing["assignments"][0]["id"], made_up_answers(SCHEMA, rng)
            standing = self._send(api, f"assignments/{held}/", answers=answers, seconds=1)
            assert held not in self.acknowledged
            self.acknowledged[held] = answers

    def _send(self, api, path, **body):
        def reply():
            try:
                response = api.post(path, json=body)
            except httpx.TransportError:
                response = None
            if response is None or response.status_code in (502, 503):
                self.setbacks += 1
                return None
            assert response.is_success, response.text
            return response.json()

        return wait_for(reply, 180)


@contextmanager
def crowd_at_work(apis, round_id):
    crowd = Crowd(round_id)
    with ThreadPoolExecutor(len(apis)) as pool:
        crowd.working = [pool.submit(crowd.work, *pair) for pair in enumerate(apis)]
        try:
            yield crowd
        finally:
            crowd.finish()
