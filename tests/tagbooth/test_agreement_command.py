import csv
import json

import pytest

from tests.support.command import run_tagbooth, tagbooth_json


@pytest.mark.parametrize(
    ("source", "level", "statistic", "known"),
    [
        ("krippendorff", "nominal", "alpha", 0.743),
        ("krippendorff", "ordinal", "alpha", 0.815),
        ("fleiss1971", "nominal", "fleiss_kappa", 0.430),
    ],
)
def test_published_results(shared_data, tmp_path, source, level, statistic, known):
    text = (shared_data / "agreement" / f"{source}.csv").read_text()
    (tmp_path / "tags.csv").write_text(text.replace("item,rater", "file,annotator", 1))
    options = sorted({row["label"] for row in csv.DictReader(text.splitlines())})
    schema = {"name": source, "attributes": [{"name": "label", "type": level, "options": options}]}
    (tmp_path / "schema.yaml").write_text(json.dumps(schema))
    report = tagbooth_json("agreement", tmp_path / "tags.csv", "--schema", tmp_path / "schema.yaml")
    assert round(report["attributes"]["label"][statistic], 3) == known


def test_notes_go_to_standard_error_and_a_catalogue_gives_top_k(shared_data):
    catalogue = shared_data / "asset-tags" / "bitmoji.csv"
    result = run_tagbooth(
        "agreement", shared_data / "fairface/tags.csv", "--system", catalogue, "--json"
    )
    assert result.stderr.count("headwear") == 1
    shares = list(json.loads(result.stdout)["retrieval"]["top"].values())
    assert len(shares) == 4
    assert 0 < shares[0] < shares[3] < 1


def test_an_error_is_one_line_and_json_when_asked(tmp_path):
    result = run_tagbooth("agreement", tmp_path / "absent.csv", "--json", check=False)
    assert result.returncode == 1
    assert json.loads(result.stdout)["error"]["code"] == "unreadable"
    assert result.stderr.startswith("Error: Cannot read")


def test_the_four_label_studio_exports_give_one_report_with_no_photos(shared_data, tmp_path):
    folder, home = shared_data / "label-studio", tmp_path / "home"
    reports = [
        tagbooth_json(
            "agreement", folder / name, "--schema", folder / "label_config.xml", home=home
        )
        for name in ("export.json", "export.min.json", "export.csv", "snapshot_expanded.json")
    ]
    assert [reports[0][key] for key in ("annotations", "items", "annotators")] == [10, 4, 3]
    assert reports[1:] == [reports[0]] * 3
    assert not home.exists()
