"""Gives each adjective and colour to its noun, and finds what is negated."""

from dataclasses import dataclass, field

from avatar_engine.words.lexicon import Term
from avatar_engine.words.scanning import Word

_JOINING = {"and", "or", "comma"}
_NEGATING = {"no", "not", "remove"}
_CLOTHES = {"top", "bottom", "shoes", "hat", "neckwear", "gloves", "belt", "cape", "apron"}
_BODY = {"hair", "beard", "moustache", "eyes", "brows", "nose", "face", "skin", "smile", "lips"}
_HAIRS = {"hair", "beard", "moustache"}


@dataclass(eq=False)
class Mention:
    """A noun with the small words before it and all that describes it, or a phrase with no noun."""

    links: set[str] = field(default_factory=set)
    words: list[Word] = field(default_factory=list)
    noun: Word | None = None
    is_negated: bool = False
    denied: list[Word] = field(default_factory=list)
    """The adjectives that are negated by themselves, as in "her hair is not curly"."""

    @property
    def term(self) -> Term:
        return self.noun.term if self.noun else Term()

    @property
    def is_definite(self) -> bool:
        """Whether it speaks of something that the figure has already, as "the coat" does."""
        return "the" in self.links and not self.links & {"with", "in", "to", "a"}

    @property
    def colours(self) -> list[Word]:
        return [word for word in self.words if word.colour]

    def qualities_for(self, word: Word) -> str | None:
        """Returns the key of the word's `qualities` that applies to this noun, if one does."""
        slot = "person" if self.term.is_role else self.term.slot
        keys = (self.term.kind, slot, "top" if slot == "outfit" else "")
        return next((key for key in keys if key in word.term.qualities), None)


def parse(words: list[Word]) -> list[Mention]:
    """Returns the prompt's nouns. The first stands for the person, with what is said of them."""
    phrases = _phrases(words)
    _negate(phrases)
    person = _implied("person")
    mentions, waiting, target = [person], list[Mention](), None
    for at, (phrase, looks_ahead) in enumerate(zip(phrases, _ahead(phrases), strict=True)):
        latest, links = mentions[-1], phrase.links
        if "scene" in links or (waiting and "scene" in waiting[0].links):
            waiting = [] if phrase.noun or not looks_ahead else [*waiting, phrase]
            target = _implied("")
        elif phrase.noun:
            _gather(phrase, waiting, person)
            _share_colour(phrase, latest)
            if not (phrase.term.slot == "person" and "with" in links and latest is not person):
                mentions.append(phrase)
            waiting, target = [], None
        elif phrase.words[-1].is_unknown:
            # The adjectives belong to a noun that the lexicon lacks, which may name the person.
            opening = (waiting or [phrase])[0]
            if not opening.links & {"with", "in", "and", "to"} and not phrase.is_negated:
                said = [word for one in [*waiting, phrase] for word in one.words]
                person.words += [word for word in said if "person" in word.term.qualities]
            waiting, target = [], None
        else:
            if not (target and links <= _JOINING | _NEGATING) and not waiting:
                target = _subject_of(phrase, latest, person) if at else None
            if target is None and looks_ahead:
                waiting.append(phrase)
                continue
            if target is None:
                target = _described_by((waiting or [phrase])[0], phrase, mentions)
            for one in [*waiting, phrase]:
                _describe(target, one, person)
            waiting = []
    return mentions


def _implied(slot: str) -> Mention:
    return Mention(noun=Word([], Term(slot=slot)))


def _phrases(words: list[Word]) -> list[Mention]:
    """Cuts the words after each noun, and before each small word."""
    phrases = [Mention()]
    for word, following in zip(words, [*words[1:], None], strict=False):
        term, last = word.term, phrases[-1]
        is_plain = not (term.qualities or term.slot or word.colour)
        if term.link == "filler" and is_plain:
            word.is_used = True
        elif term.link == "off" and not last.links and not last.words and len(phrases) > 1:
            phrases[-2].is_negated = word.is_used = True
        elif term.link == "matching":
            (last if following and not following.term.link else phrases[-2:][0]).links.add(
                "matching"
            )
            word.is_used = True
        elif term.link and term.link not in ("filler", "undrawn"):
            word.is_used = term.link != "scene"
            if last.words or (term.link == "stop" and last.links):
                phrases.append(Mention())
            phrases[-1].links.add(term.link)
        elif term.slot and not _is_attributive(word, following):
            last.noun = word
            phrases.append(Mention())
        else:
            last.words.append(word)
    return [phrase for phrase in phrases if phrase.noun or phrase.words]


def _is_attributive(word: Word, following: Word | None) -> bool:
    """Whether a noun only describes the next, as in "a biker helmet" or "a man's shirt"."""
    is_somebody = word.term.is_role or word.term.slot == "person"
    return bool(is_somebody and following and following.term.slot in _CLOTHES)


def _negate(phrases: list[Mention]) -> None:
    """Marks what is negated. "No" reaches along a list that has an "or", and "without" along any."""
    ends_in_or = [False] * (len(phrases) + 1)
    for at in reversed(range(len(phrases))):
        links = phrases[at].links
        ends_in_or[at] = "or" in links or (links == {"comma"} and ends_in_or[at + 1])
    negator: set[str] = set()
    for at, phrase in enumerate(phrases):
        links, following = phrase.links, phrases[at + 1 : at + 2]
        is_listed = bool(links) and links <= _JOINING | {"the", "a"}
        is_bare = "the" in links or not (phrase.words or "a" in links)
        is_bare = is_bare and not (following and not following[0].links)
        reaches = "remove" in negator or ("not" in negator and "and" in links)
        if not (is_listed and (ends_in_or[at] or (reaches and is_bare))):
            negator = links & _NEGATING
        is_replaced = "swap" in links and any(
            one.noun and one.links & {"to", "with"} for one in following
        )
        phrase.is_negated |= bool(negator) or is_replaced


def _ahead(phrases: list[Mention]) -> list[bool]:
    """Marks the phrases that a list joins to a later noun, as "red" in "a red and white shirt"."""
    marks = [False] * len(phrases)
    for at in reversed(range(len(phrases) - 1)):
        following = phrases[at + 1]
        has_noun = following.noun or following.words[-1].is_unknown
        is_joined = following.links <= _JOINING and bool(following.words)
        marks[at] = is_joined and bool(has_noun or marks[at + 1]) and not phrases[at].is_negated
    return marks


def _subject_of(phrase: Mention, latest: Mention, person: Mention) -> Mention | None:
    """Returns what a phrase is the predicate of, as "red" is in "make the coat red"."""
    links = phrase.links - _NEGATING
    if "subject" in links and not links & {"with", "in", "a"}:
        return person
    if links & {"a", "the", "in", "with", "all"}:
        return None
    if "it" in links and latest is person:
        return None
    return latest if not phrase.links or links & {"is", "to", "it"} else None


def _described_by(first: Mention, last: Mention, mentions: list[Mention]) -> Mention:
    """Returns what a run of phrases with no noun describes, and adds it if it is only implied."""
    latest = mentions[-1]
    is_pattern = any(is_a_pattern(word) for word in last.words)
    if first.links & {"a", "the"} and not is_pattern:
        return _implied("") if first.links & {"in", "with"} else mentions[0]
    if latest.term.slot in _CLOTHES | {"outfit"} and "all" not in first.links:
        return latest
    if first.links & {"in", "all", "with", "it"} or is_pattern:
        is_worn = "with" not in first.links or last.colours
        if is_pattern or is_worn:
            mentions.append(
                _implied("outfit" if first.links & {"in", "all"} and not is_pattern else "top")
            )
            mentions[-1].links = first.links & {"all"}
            return mentions[-1]
    return mentions[0] if "stop" in first.links else latest


def is_a_pattern(word: Word) -> bool:
    return any(one.name == "top_pattern" for one in word.term.qualities.get("top", ()))


def _describe(target: Mention, phrase: Mention, person: Mention) -> None:
    """Gives a phrase's words to the target. Those that do not suit it may suit the person."""
    has_colour = bool(target.colours)
    for word in phrase.words:
        is_spare = has_colour or target.term.slot not in _BODY or "comma" in phrase.links
        is_personal = "person" in word.term.qualities and (is_spare or not word.colour)
        owner = (
            person
            if is_personal and target.term.slot and not target.qualities_for(word)
            else target
        )
        if word.colour and target.term.slot in _CLOTHES and not phrase.links & _JOINING:
            owner = target
        (owner.denied if phrase.is_negated else owner.words).append(word)
    if "with" in phrase.links and any(map(is_a_pattern, phrase.words)):
        target.links.add("with_pattern")


def _gather(phrase: Mention, waiting: list[Mention], person: Mention) -> None:
    """Gives a noun the adjectives that were listed before it, unless they describe the person."""
    own, carried, is_personal = phrase.words, [], False
    for word in (word for one in waiting for word in one.words):
        suits = phrase.qualities_for(word) or (word.colour and phrase.term.slot in _CLOTHES)
        is_personal = "person" in word.term.qualities and (is_personal or not suits)
        if is_personal and word.colour and phrase.term.slot in _HAIRS:
            is_personal = False
        (person.words if is_personal else carried).append(word)
    # In "a short red-haired man", the noun is itself an adjective, and takes only the last word.
    is_adjective = phrase.noun is not None and phrase.noun.tokens[-1].endswith("ed")
    for word in own:
        stands_alone = word is not own[-1] or bool(phrase.term.meaning)
        is_astray = phrase.term.slot in _BODY and not (phrase.qualities_for(word) or word.colour)
        is_personal = "person" in word.term.qualities and (
            is_astray or (is_adjective and stands_alone)
        )
        (person.words if is_personal else carried).append(word)
    phrase.words = carried
    if waiting:
        phrase.links = waiting[0].links


def _share_colour(phrase: Mention, latest: Mention) -> None:
    """Gives the gloves their colour in "black boots and gloves", but not "a red shirt and shorts"."""
    if phrase.colours or not phrase.noun or not latest.noun:
        return
    slots = {phrase.term.slot, latest.term.slot}
    is_plural = phrase.noun.tokens[-1].endswith("s")
    is_listed = bool(phrase.links) and phrase.links <= _JOINING and "and" in phrase.links
    is_akin = slots <= _HAIRS or slots <= _CLOTHES
    has_jeans = "bottom=jeans" in (phrase.term.kind, latest.term.kind)
    shares = (
        is_listed
        and is_akin
        and not (has_jeans or phrase.words or ("a" in latest.links and is_plural))
    )
    if shares or "matching" in phrase.links:
        phrase.words = latest.colours[:1] + phrase.words
