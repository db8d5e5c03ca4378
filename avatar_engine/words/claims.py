"""Settles which word wins when several would set the same tag or colour."""

from collections.abc import Mapping
from dataclasses import replace

from avatar_engine.words.colours import data_file
from avatar_engine.words.lexicon import Meaning, Rank, Setting, meaning_of
from avatar_engine.words.scanning import Word


class Claims:
    """What a prompt's words ask for. The highest rank wins, and within a rank the first word."""

    def __init__(self, now: Mapping[str, str]) -> None:
        self._now = now
        self._winners: dict[tuple[str, bool], Setting] = {}
        self._asked: list[tuple[Word, Meaning]] = []

    def add(self, meaning: Meaning, word: Word | None = None, rank: Rank | None = None) -> None:
        meaning = tuple(one for setting in meaning for one in self._stepped(setting))
        for setting in meaning:
            ranked = setting if rank is None else replace(setting, rank=rank)
            key = setting.name, setting.is_colour
            if key not in self._winners or ranked.rank > self._winners[key].rank:
                self._winners[key] = ranked
        if word:
            self._asked.append((word, meaning))

    def paint(self, part: str, colour: str, word: Word) -> None:
        self.add((Setting(part, (colour,), Rank.FIRM, is_colour=True),), word)

    def paints(self, part: str) -> bool:
        return (part, True) in self._winners

    def tags(self) -> dict[str, str]:
        return {
            one.name: self._now[one.name] if self._now[one.name] in one.options else one.options[0]
            for one in self._winners.values()
            if not one.is_colour
        }

    def settled(self) -> tuple[dict[str, str], dict[str, str]]:
        """Returns the tags and the colours, and marks the words that had a say in them as used."""
        for word, _ in self._asked:
            word.is_used = False
        for word, meaning in self._asked:
            word.is_used |= not meaning or any(map(self._is_met, meaning))
        tags = self.tags()
        colours = {one.name: one.options[0] for one in self._winners.values() if one.is_colour}
        # A colour and the tag that names one are two ways to say the same thing.
        for part, name in (("hair", "hair_colour"), ("skin", "skin_tone")):
            if part in colours and name in tags:
                is_stated = self._winners[name, False].rank > self._winners[part, True].rank
                colours.pop(part) if is_stated else tags.pop(name)
        if tags.get("braid_type") == "none":
            tags = {
                name: tags[name] for name in tags if name not in ("braid_count", "braid_position")
            }
        return tags, colours

    def _is_met(self, setting: Setting) -> bool:
        winner = self._winners[setting.name, setting.is_colour]
        return winner.rank > setting.rank or winner.options[0] in setting.options

    def _stepped(self, setting: Setting) -> Meaning:
        """Replaces a step along a ladder, such as `length=+1`, with the tags of the next rung."""
        ladder = data_file("grammar")["ladders"].get(setting.name)
        if not ladder:
            return (setting,)
        rungs = [meaning_of(written, setting.rank) for written in ladder]
        # The rung that the figure is on has its tags, of which the first counts most.
        likeness = [[self._now[one.name] in one.options for one in rung] for rung in rungs]
        here = max(range(len(rungs)), key=lambda at: (likeness[at], -abs(at - len(rungs) // 2)))
        return rungs[min(max(here + int(setting.options[0]), 0), len(rungs) - 1)]
