"""Deciding which picture each task of another tool's export is about.

That is known only once all tasks are read, since a value that they all have identifies none.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from models.common.csv_files import no_such_column
from models.common.errors import InputError
from models.common.files import content_hash
from models.common.wording import listing, spelling_key
from models.labels.addresses import LONGEST_ADDRESS, Address, is_picture, read_address
from models.labels.labels import KEY, SYSTEM, Subject
from models.tags.schema import Schema
from models.tags.schema.formats import PICTURE

_FILE = "file"


class _Task(NamedTuple):
    id: str
    project: str
    texts: tuple[tuple[str, str], ...]
    """The keys of its data that may name its picture, with their values."""


class TaskNames:
    def __init__(self, source: str, schema: Schema, item_column: str) -> None:
        self._source, self._schema, self._item_column = source, schema, item_column
        self._wanted = spelling_key(item_column)
        abouts = (spelling_key(attribute.about) for attribute in schema.attributes)
        self._always = {_FILE, PICTURE, self._wanted, *abouts}
        self._tasks: dict[_Task | Subject, int] = {}
        self._keys: dict[str, str] = {}
        self.pictures: set[str] = set()
        """The keys that have named an item or held a picture."""
        self.notes: list[str] = []
        self.left_out: list[int] = []
        """The columns of the attributes that are about another picture than the one chosen."""

    @property
    def count(self) -> int:
        return len(self._tasks)

    def add(self, data: Mapping[str, Any], task_id: object, project: object = None) -> int:
        """Records a task, and returns its index in the list that `subjects` will give."""
        texts = []
        for name, text in _flattened(data):
            if name not in self._keys:
                self._keys[name] = spelling_key(name)
            if (key := self._keys[name]) in self._always or is_picture(text) or _is_inline(text):
                whole = text.encode()  # refuses half a character, which JSON can spell
                inline = f"data:{content_hash(whole)}" if _is_inline(text) else ""
                texts.append((key, inline or text[:LONGEST_ADDRESS]))
                self.pictures.add(key)
        number = str(task_id) if isinstance(task_id, int | str) else "?"
        task: _Task | Subject = _Task(number, str(project or ""), tuple(texts))
        if data.get(KEY) and not self._wanted:
            name, key, system = (str(data.get(key) or "") for key in (_FILE, KEY, SYSTEM))
            task = Subject(name or f"task {number}", key, system)
        return self._tasks.setdefault(task, len(self._tasks))

    def subjects(self, targets: Mapping[int, str]) -> list[Subject]:
        """Returns each task's subject. `targets` maps a column to its answers' `to_name`."""
        tasks = [task for task in self._tasks if isinstance(task, _Task)]
        if self._wanted and self._wanted not in self.pictures:
            raise no_such_column(self._source, self._item_column, list(self._keys))
        chosen = self._picture_keys(tasks, targets)
        pictures = [_address(task, chosen[_keys_of(task)]) for task in tasks]
        if not self._wanted and not self.left_out:
            pictures = _by_their_files(tasks, pictures)
        named = iter(self._distinct_subjects(tasks, pictures))
        return [next(named) if isinstance(task, _Task) else task for task in self._tasks]

    def _picture_keys(
        self, tasks: Sequence[_Task], targets: Mapping[int, str]
    ) -> dict[tuple[str, ...], str]:
        """Maps each set of keys that some task has to the key that holds its picture."""
        first: dict[str, str] = {}
        varying = {
            key for task in tasks for key, text in task.texts if first.setdefault(key, text) != text
        }
        chosen = {}
        for keys in dict.fromkeys(map(_keys_of, tasks)):
            changing = [key for key in keys if key in varying] or list(keys)
            abouts = {}
            for column, attribute in enumerate(self._schema.attributes):
                about, target = spelling_key(attribute.about), spelling_key(targets.get(column, ""))
                is_there = about in keys or (about == _FILE and _FILE in first)
                abouts[column] = about if is_there else target if target in changing else ""
            key = self._wanted or next(filter(None, abouts.values()), "")
            if not key and keys:
                distinct = _naming_other_files(keys, tasks)
                changing = [key for key in changing if key in distinct] or distinct
                key = self._guess(distinct, changing, is_one=len(set(targets.values())) < 2)
            if key in abouts.values():
                self.left_out += [at for at, about in abouts.items() if about not in ("", key)]
            chosen[keys] = key
        if self.left_out:
            names = listing(dict.fromkeys(self._schema.names[at] for at in self.left_out), most=50)
            self.notes.append(
                f"{self._source}: left out, as they are about another picture: {names}. To read "
                "them, name that picture as the item column."
            )
        return chosen

    def _guess(self, keys: Sequence[str], changing: Sequence[str], *, is_one: bool) -> str:
        """Picks the picture's key. `is_one` says that all questions are about one picture."""
        if len(keys) == 1:
            return keys[0]
        if not is_one or (len(changing) > 1 and PICTURE not in changing):
            raise InputError(
                f"{self._source} has several pictures in a task ({listing(keys)}). Say which one "
                "the answers are about: give a labelling config as the schema, or name the item "
                "column (--item-column).",
                "bad_table",
            )
        key = PICTURE if PICTURE in changing else changing[0]
        others = listing(other for other in keys if other != key)
        self.notes.append(f"{self._source}: took the pictures from '{key}', and not from {others}.")
        return key

    def _distinct_subjects(
        self, tasks: Sequence[_Task], pictures: Sequence[Address]
    ) -> Iterator[Subject]:
        """Yields a subject for each task, and the same one for the same picture.

        Uploads of one name are one picture if each is in a project of its own. Any other two
        locations are two pictures, even if their files have one name.
        """
        projects: dict[str, dict[str, str]] = defaultdict(dict)
        for task, picture in zip(tasks, pictures, strict=True):
            project = (picture.upload.project or task.project) if picture.upload else ""
            projects[picture.name][picture.location] = project
        several = {name: set(own.values()) - {""} for name, own in projects.items() if len(own) > 1}
        merged = {name: len(own) == len(projects[name]) for name, own in several.items() if name}
        for is_merged, note in (
            (True, "took uploads of one name in several projects for one photo"),
            (False, "kept apart pictures of one name, though they may be one"),
        ):
            if names := [name for name in merged if merged[name] == is_merged]:
                self.notes.append(f"{self._source}: {note}: {listing(names)}")
        subjects: dict[str, Subject] = {}
        for task, (name, location, upload) in zip(tasks, pictures, strict=True):
            first = next(iter(projects[name]))
            location = first if merged.get(name) else location
            if location not in subjects:
                numbered = f"task {task.id}{name and ': '}{name}"
                shown = name if name and location == first else numbered
                is_namesake = not merged.get(name, True)
                subjects[location] = Subject(
                    shown, location=location, upload=upload, is_namesake=is_namesake
                )
            yield subjects[location]


def _flattened(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yields each text in a task's data, with the name by which a labelling config refers to it."""
    for key, value in data.items():
        inner: Mapping[str, Any] = {key: value}
        if isinstance(value, dict):
            inner = {f"{key}.{name}": one for name, one in value.items()}
        elif isinstance(value, list):
            inner = {f"{key}[{number}]": one for number, one in enumerate(value)}
        for name, one in inner.items():
            if type(one) in (str, int) and one != "":
                yield name, str(one)


def _is_inline(text: str) -> bool:
    return text.startswith("data:image/")


def _keys_of(task: _Task) -> tuple[str, ...]:
    return tuple(key for key, _ in task.texts if key != _FILE)


def _address(task: _Task, key: str) -> Address:
    text = dict(task.texts).get(key, "")
    if text and not text.startswith("data:"):
        return read_address(text)
    return Address("", text or f"task {task.project} {task.id}")


def _naming_other_files(keys: Sequence[str], tasks: Sequence[_Task]) -> list[str]:
    """Drops each key that only repeats the file names of another, as a thumbnail's may."""
    if len(keys) == 1:
        return list(keys)
    by_names: dict[tuple[str, ...], str] = {}
    for key in sorted(keys, key=lambda key: key != PICTURE):
        addresses = (_address(task, key) for task in tasks)
        by_names.setdefault(tuple(one.name or one.location for one in addresses), key)
    return list(by_names.values())


def _by_their_files(tasks: Sequence[_Task], pictures: list[Address]) -> list[Address]:
    """Names each photo by its task's `file`, unless several pictures have the same `file`."""
    named = []
    meanings: dict[str, str] = {}
    for task, picture in zip(tasks, pictures, strict=True):
        file = _address(task, _FILE)
        if not file.name or (is_picture(picture.name) and not is_picture(file.name)):
            named.append(picture)
            continue
        is_alone = not _keys_of(task) and is_picture(file.name)
        meaning = "" if is_alone else picture.name or picture.location
        if meanings.setdefault(file.location, meaning) != meaning:
            return pictures
        named.append(file)
    return named
