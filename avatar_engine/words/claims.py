"""Settles which word wins when several would set the same tag or colour."""

from collections.abc import Mapping
from dataclasses import replace

from avatar_engine.figure.style import Style
from avatar_engine.words.data import data_file
from avatar_engine.words.lexicon import Meaning, Rank, Setting, meaning_of
from avatar_engine.words.scanning import Word

_TAGS_OF_COLOURS = {"hair": "hair_colour", "skin": "skin_tone"}


class Claims:
    """What a prompt's words ask for. The highest rank wins, and within a rank the first word."""

    def __init__(self, style: Style | None, role: Meaning) -> None:
        self.style = style
        """That of the person whom the prompt changes, if there is one."""
        worn = {one.name: one.options[0] for one in role if not one.is_colour}
        self.now: Mapping[str, str] = {**(style or Style()).tags, **worn}
        """The tags that the figure has before any word but its role's is applied."""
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

    def tags(self) -> dict[str, str]:
        return {
            one.name: self.now[one.name] if self.now[one.name] in one.options else one.options[0]
            for one in self._winners.values()
            if not one.is_colour
        }

    def colours(self) -> dict[str, str]:
        return {one.name: one.options[0] for one in self._winners.values() if one.is_colour}

    def settled(self) -> tuple[dict[str, str], dict[str, str]]:
        """Returns the tags and the colours, and marks the words that had a say in them as used."""
        for word, meaning in self._asked:
            word.is_used |= not meaning or any(map(self._is_met, meaning))
        tags, colours = self.tags(), self.colours()
        for part, name in _TAGS_OF_COLOURS.items():
            if part in colours and name in tags:
                if self._winners[name, False].rank > self._winners[part, True].rank:
                    del colours[part]
                else:
                    del tags[name]
        if tags.get("braid_type") == "none":
            tags.pop("braid_count", None)
            tags.pop("braid_position", None)
        return tags, colours

    def _is_met(self, setting: Setting) -> bool:
        """Whether a setting won, agrees with the winner, or was made more exact by another word."""
        winner = self._winners[setting.name, setting.is_colour]
        return winner.rank > setting.rank or winner.options[0] in setting.options

    def _stepped(self, setting: Setting) -> Meaning:
        """Replaces a step along a ladder, such as `length=+1`, with the tags of the next rung."""
        ladder = data_file("grammar")["ladders"].get(setting.name)
        if not ladder:
            return (setting,)
        rungs = [meaning_of(written, setting.rank) for written in ladder]
        # The figure is on the rung whose tags it has, the first tag first, or else in the middle.
        matches = [[self.now[one.name] in one.options for one in rung] for rung in rungs]
        here = max(range(len(rungs)), key=lambda at: (matches[at], -abs(at - len(rungs) // 2)))
        return rungs[min(max(here + int(setting.options[0]), 0), len(rungs) - 1)]
