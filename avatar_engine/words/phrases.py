"""Cuts a prompt's words into phrases, and finds which of them are negated."""

from dataclasses import dataclass, field

from avatar_engine.words.lexicon import Meaning, Term
from avatar_engine.words.scanning import Word

JOINING = {"and", "or", "comma"}
NEGATING = {"no", "not", "remove"}
_VERBS = {"make", "swap", "remove"}
CLOTHES = {"top", "bottom", "shoes", "hat", "neckwear", "gloves", "belt", "cape", "apron"}


@dataclass(eq=False)
class Phrase:
    """Small words, then adjectives and colours, and at most one noun: "with a long red coat"."""

    links: set[str] = field(default_factory=set)
    words: list[Word] = field(default_factory=list)
    noun: Word | None = None
    is_negated: bool = False
    denied: list[Word] = field(default_factory=list)
    """The adjectives that are negated by themselves, as in "her hair is not curly"."""
    pattern_colours: list[Word] = field(default_factory=list)
    """The colours that are only its pattern's, as in "a shirt with blue stripes"."""

    @property
    def term(self) -> Term:
        return self.noun.term if self.noun else Term()

    @property
    def slot(self) -> str:
        return self.term.slot

    @property
    def colours(self) -> list[Word]:
        return [word for word in self.words if word.colour]

    @property
    def has_pattern(self) -> bool:
        return any(word.term.is_pattern for word in self.words)

    @property
    def ends_unknown(self) -> bool:
        """Whether it ends in a word that the lexicon lacks, which is taken to be its noun."""
        return not self.noun and self.words[-1].is_unknown

    def meaning_of(self, word: Word) -> Meaning | None:
        """Returns what an adjective means of this noun, or None if it cannot describe it."""
        slot = "person" if self.term.is_role else {"outfit": "top"}.get(self.slot, self.slot)
        qualities = word.term.qualities
        return qualities.get(self.term.kind, qualities.get(slot))


def phrases_of(words: list[Word]) -> list[Phrase]:
    phrases = [Phrase()]
    for word, following in zip(words, [*words[1:], None], strict=False):
        term, last = word.term, phrases[-1]
        if term.slot and not _describes_next(word, following):
            last.noun = word
            phrases.append(Phrase())
        elif term.slot or term.qualities or word.colour or term.link in ("", "undrawn"):
            last.words.append(word)
        else:
            word.is_used = term.link != "scene"
            ends_clause = not following or following.term.link not in ("", "in")
            _add_link(phrases, term.link, ends_clause=ends_clause)
    phrases = [phrase for phrase in phrases if phrase.noun or phrase.words]
    _negate(phrases)
    return phrases


def _describes_next(word: Word, following: Word | None) -> bool:
    """Whether a noun only describes the next, as in "a biker helmet" or "a man's shirt"."""
    is_somebody = word.term.is_role or word.term.slot == "person"
    return bool(is_somebody and following and following.term.slot in CLOTHES)


def _add_link(phrases: list[Phrase], link: str, *, ends_clause: bool) -> None:
    last = phrases[-1]
    if link == "no" and ends_clause and last.links <= {"is"}:
        link = "off"  # as in "hat: no"
    looks_back = link in ("off", "matching", "all") and ends_clause and len(phrases) > 1
    if looks_back and not last.words:
        phrases[-2].links.add(link)
    elif link not in ("filler", "off"):
        if last.words or (link == "stop" and last.links):
            phrases.append(Phrase())
        phrases[-1].links.add(link)


def _negate(phrases: list[Phrase]) -> None:
    """Marks what is negated, and how far along a list a negation reaches.

    "No" reaches along a list that has an "or", "without" across an "and", and "remove" along any.
    """
    followers = [*phrases[1:], Phrase({"stop"})]
    ends_in_or = set()
    for phrase, following in reversed(list(zip(phrases, followers, strict=False))):
        if "or" in phrase.links or (phrase.links == {"comma"} and following in ends_in_or):
            ends_in_or.add(phrase)
        # As in "take her hat and glasses off".
        if "the" in phrase.links and following.links - {"the"} == {"and", "off"}:
            phrase.links.add("off")
    negator: set[str] = set()
    for phrase, following in zip(phrases, followers, strict=False):
        links = phrase.links
        if phrase.noun and "not" in links and links & _VERBS and "the" in links:
            # "Don't change the hair" keeps it, and "don't make the hair red" negates only "red".
            links -= {"not", *_VERBS}
            following.links = following.links or {"not"}
        is_listed = bool(links & JOINING) and links <= JOINING | {"the", "a"}
        is_bare = ("the" in links or not (phrase.words or "a" in links)) and bool(following.links)
        reaches = "remove" in negator or ("not" in negator and "and" in links)
        if not (is_listed and (phrase in ends_in_or or (reaches and is_bare))):
            negator = links & NEGATING
        is_swapped = "swap" in links and following.noun and following.links & {"to", "with"}
        phrase.is_negated = bool(negator or "off" in links or (is_swapped and phrase.term.meaning))
