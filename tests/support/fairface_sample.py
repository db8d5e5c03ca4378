"""Builds the tests' FairFace sample from FairFace's own download.

    python -m tests.support.fairface_sample DOWNLOAD ../shared/data/fairface

DOWNLOAD holds the unzipped padding 1.25 photos (`train/`) and `fairface_label_train.csv`.
"""

import csv
import shutil
import sys
from pathlib import Path

TAGS = Path(__file__).parents[2] / "fixtures" / "starter" / "tags.csv"
LABELS = "fairface_label_train.csv"


def build_sample(download, sample):
    with TAGS.open() as tags, (download / LABELS).open() as labels:
        names = {row["file"] for row in csv.DictReader(tags)}
        header, *rows = csv.reader(labels)
    (sample / "train").mkdir(parents=True)
    for name in names:
        shutil.copy(download / name, sample / name)
    shutil.copy(TAGS, sample)
    with (sample / LABELS).open("w", newline="") as labels:
        csv.writer(labels).writerows([header, *(row for row in rows if row[0] in names)])


if __name__ == "__main__":
    build_sample(*map(Path, sys.argv[1:]))
