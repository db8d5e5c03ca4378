from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from models.tags.schema.files import load_schema
from tests.support.pictures import write_photos

ANSWERS = dict.fromkeys(load_schema("hairstyle").names, "unknown")


def test_20_annotators_leave_exactly_1500_annotations_on_500_items(stack, tmp_path):
    stack.run("photos", "import", write_photos(tmp_path / "photos", 500))
    passwords = stack.add_annotators(*(f"annotator{number}" for number in range(20)))
    fields = {"version": 1, "what": "photos", "overlap": 3, "system": 1}
    stack.signed_in().send_form("/rounds/new/", name="rush", **fields)
    together = Barrier(20, timeout=120)

    def work(name):
        client = stack.signed_in(name, passwords[name])
        together.wait()
        standing = client.send_json("/api/work/1/lease/")
        while standing["assignments"]:
            url = f"/api/assignments/{standing['assignments'][0]['id']}/"
            standing = client.send_json(url, revision=1, seconds=1, answers=ANSWERS)
        return standing["done"]

    with ThreadPoolExecutor(20) as pool:
        done = list(pool.map(work, passwords))
    assert (sum(done), min(done) > 0) == (1500, True)
    per_item = stack.query(
        "select count(*), count(distinct person_id), min(state), max(state) "
        "from rounds_assignment group by task_id"
    )
    assert per_item == [(3, 3, "done", "done")] * 500
