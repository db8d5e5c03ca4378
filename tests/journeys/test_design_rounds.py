"""Two design rounds by three annotators, with a merge and a split between them."""

import json
from collections import Counter

from playwright.sync_api import expect

from models.labels.tag_tables import read_tag_table
from models.renderers.registry import DEFAULT_SYSTEM, open_builtin
from models.tags.schema.files import load_schema, schema_from_data

HAIRSTYLE = load_schema("hairstyle")
ITEM_OF_ASSIGNMENT = """
    select item.name from rounds_assignment assignment
    join rounds_task task on task.id = assignment.task_id
    join library_item item on item.id = task.item_id where assignment.id = ?"""


def scripts(shared_data):
    """What each annotator will answer, by item: two model passes, and the shipped asset tags."""
    table = read_tag_table(shared_data / "fairface" / "tags.csv", HAIRSTYLE)
    passes = {name: {} for name in table.annotators}
    for item, annotator, codes in table.rows():
        passes[annotator][item] = HAIRSTYLE.decode(codes)
    catalogue = open_builtin(DEFAULT_SYSTEM, HAIRSTYLE).catalogue
    unknown = dict.fromkeys(HAIRSTYLE.names, "unknown")
    assets = zip(catalogue.assets, catalogue.codes, strict=True)
    by_asset = {asset.name: unknown | HAIRSTYLE.decode(codes) for asset, codes in assets}
    return {"ann": passes["model-a"], "bo": passes["model-b"], "cy": by_asset}


def work(stack, annotator, schema, answers_for):
    """Gives each item met, with the questions asked about it."""
    annotator.page.goto("/")
    annotator.page.get_by_role("link", name="Start").or_(
        annotator.page.get_by_role("link", name="Open")
    ).last.click()
    met = {}
    while assignment := annotator.next_assignment():
        item = stack.query(ITEM_OF_ASSIGNMENT, assignment)[0][0]
        met[item] = annotator.questions()
        annotator.answer(schema, answers_for(item))
    return met


def option_row(manager, attribute, option):
    section = manager.page.locator(".attribute").nth(HAIRSTYLE.column_of(attribute))
    return section.locator(".option").nth(option)


def test_only_the_split_is_asked_again(stack, visitor, shared_data):
    stack.run("photos", "import", shared_data / "fairface")
    passwords, script = stack.add_annotators("ann", "bo", "cy"), scripts(shared_data)
    annotators = {name: visitor().sign_in(name, password) for name, password in passwords.items()}

    manager = visitor().sign_in()
    manager.follow("Design round")
    manager.fill({"Name": "first", "Schema": "hairstyle v1", "How many photos": 14})
    manager.tick("Who tags the photos", "ann", "bo")
    manager.tick("Who tags the assets", "cy")
    manager.press("Start the round")
    races = stack.query(
        "select race from rounds_task join library_item item on item.id = item_id where race != ''"
    )
    assert list(Counter(races).values()) == [2] * 7

    first = {name: work(stack, annotators[name], HAIRSTYLE, script[name].get) for name in script}
    assert [len(met) for met in first.values()] == [14, 14, len(script["cy"])]
    before = stack.json("agreement", "--round", "first")

    manager.follow("Report")
    manager.check_page()
    manager.follow("Revise the schema")
    row, options = option_row(manager, "top_direction", 2), manager.page.locator(".option")
    count = options.count()
    row.get_by_label("Merge into").press("ArrowDown")
    assert options.count() == count
    row.get_by_label("Merge into").select_option("slant_down")
    row.get_by_role("button", name="Merge").click()
    option_row(manager, "top_direction", 1).get_by_label("Option", exact=True).fill("slanted")
    option_row(manager, "top_length", 5).get_by_role("button", name="Split").click()
    option_row(manager, "top_length", 6).get_by_label("Option", exact=True).fill("very_long")
    manager.press("Save draft")
    manager.sees("Merged slant_down, slant_up → slanted")
    manager.sees("Split long → long, very_long")
    manager.check_page()
    manager.follow("Continue a round with it")
    manager.fill({"Name of the new round": "second", "Round to continue": "first"})
    manager.press("Start the round")

    ((data,),) = stack.query("select data from schemas_schemaversion where number = 2")
    revised = schema_from_data(json.loads(data))
    for name, annotator in annotators.items():
        touched = [item for item in first[name] if script[name][item]["top_length"] == "long"]
        assert 0 < len(touched) < len(first[name])
        asked = work(stack, annotator, revised, lambda item: {"top_length": "very_long"})
        assert asked == {item: ["top_length"] for item in touched}

    assert stack.json("agreement", "--round", "first") == before
    after = stack.json("agreement", "--round", "second")
    assert after["annotations"] == before["annotations"] == 28
    for name, row in after["attributes"].items():
        assert row["items"] == before["attributes"][name]["items"]
    manager.page.reload()
    expect(manager.page.locator(".stats")).to_contain_text("100.0%")
    manager.follow("Report")
    manager.sees("This round against the last")
    manager.check_page()
