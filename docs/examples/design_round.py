"""A design round through the REST API alone: schema, photos, tagging, report, revision, export.

    python design_round.py SITE TOKEN PHOTOS.zip

Made-up answers stand in for the annotators', so run it on a project that is for trying things.
"""

import sys
import time
from pathlib import Path

import httpx

site, token, photos = sys.argv[1:]


def client(token):
    return httpx.Client(base_url=f"{site}/api/", headers={"Authorization": f"Bearer {token}"})


def call(who, method, path, **content):
    reply = who.request(method, path, **content)
    if reply.is_error:
        sys.exit(f"{method} {path}: {reply.json()['error']['message']}")
    return reply.json() if reply.content else None


def every(path):
    while path:
        page = call(manager, "GET", path)
        yield from page["results"]
        path = page["next"]


def finished(job):
    while job["status"] in ("waiting", "running"):
        time.sleep(0.2)
        job = call(manager, "GET", f"jobs/{job['id']}/")
    print(job["outcome"]["summary"])
    if job["status"] == "failed":
        sys.exit(1)
    return job


def tag_everything(annotator, round_id, parting):
    held, count = call(annotator, "POST", f"work/{round_id}/lease/")["assignments"], 0
    while held:
        answers = {"length": "long", "parting": parting} if count % 2 else SHORT
        reply = call(annotator, "POST", f"assignments/{held[0]['id']}/", json={"answers": answers})
        held, count = reply["assignments"], count + 1


def schema(*partings):
    attributes = [
        {"name": "length", "type": "ordinal", "weight": 2, "options": ["short", "long"]},
        {"name": "parting", "type": "nominal", "options": ["none", *partings]},
    ]
    body = {"schema": {"name": "sketch", "attributes": attributes}}
    return call(manager, "POST", "schemas/", json=body)["id"]


def alpha_of_parting(round_id):
    report = call(manager, "GET", f"rounds/{round_id}/report/")
    print("α of parting:", report["agreement"]["attributes"]["parting"]["alpha"])
    return report


SHORT = {"length": "short", "parting": "none"}
manager = client(token)

version = schema("left", "right")
with Path(photos).open("rb") as archive:
    finished(call(manager, "POST", "photos/", files={"photos": archive}))

team = {}
for name in ("sketch-a", "sketch-b", "sketch-c"):
    person = call(manager, "POST", "people/", json={"username": name, "role": "annotator"})["id"]
    made = call(manager, "POST", "tokens/", json={"name": name, "person": person})
    team[person] = client(made["token"])
*people, asset_person = team

plan = {"name": "sketch 1", "version": version, "count": 10, "people": people}
plan["asset_people"] = [asset_person]
plan["system"] = next(one["id"] for one in every("systems/") if one["name"] == "avataaars")
first = call(manager, "POST", "rounds/design/", json=plan)["id"]
for annotator, parting in zip(team.values(), ("left", "right", "left"), strict=True):
    tag_everything(annotator, first, parting)

# The report finds that the two cannot agree on the side. Merging the options asks nothing again.
(weak,) = alpha_of_parting(first)["weak_attributes"]
merged = schema({"name": "side", "was": weak["confused"]})
revision = {"name": "sketch 2", "previous": first, "version": merged}
second = call(manager, "POST", "rounds/next/", json=revision)["id"]
alpha_of_parting(second)

Path("sketch.csv").write_bytes(manager.get(f"rounds/{second}/export/table/").content)
export = finished(call(manager, "POST", f"rounds/{second}/dataset/"))
Path("sketch.zip").write_bytes(manager.get(f"jobs/{export['id']}/dataset/").content)
