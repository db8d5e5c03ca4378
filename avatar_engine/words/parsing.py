"""Gives each adjective and colour to the noun that it describes, before or after it."""

from avatar_engine.words.lexicon import Term
from avatar_engine.words.phrases import CLOTHES, JOINING, NEGATING, Phrase, phrases_of
from avatar_engine.words.scanning import Word

_HAIRS = {"hair", "beard", "moustache"}
_BODY = {*_HAIRS, "eyes", "brows", "nose", "head", "face", "skin", "smile", "lips"}
_SCENERY = ""
"""The slot of what is no part of the figure."""


def parse(words: list[Word]) -> list[Phrase]:
    """Returns the prompt's nouns, each with all that describes it. The first is the person."""
    phrases, person = phrases_of(words), _implied("person")
    nouns, target = [person], None
    waiting: list[Phrase] = []
    for phrase, leads_on in zip(phrases, _leading_on(phrases), strict=True):
        run, links = [*waiting, phrase], (waiting or [phrase])[0].links
        if not (waiting or phrase.noun or phrase.ends_unknown):
            goes_on = target and phrase.links <= JOINING | NEGATING
            target = target if goes_on else _subject_of(phrase, nouns)
        else:
            target = None
        if leads_on and not (target or phrase.noun or phrase.ends_unknown):
            waiting.append(phrase)
            continue
        waiting = []
        if "scene" in links:
            target = None
        elif phrase.noun:
            # In "a woman with a baby", the second person is somebody else.
            if not (phrase.slot == "person" and "with" in links and len(nouns) > 1):
                _gather(run, person)
                _share_colour(phrase, nouns[-1])
                nouns.append(phrase)
        elif phrase.ends_unknown:
            if not (links & {"with", "in", "and", "to"} or phrase.is_negated):
                person.words += [word for one in run for word in one.words if _is_personal(word)]
        else:
            target = target or _described_by(links, phrase, nouns)
            _describe(target, run, person)
    return nouns


def _implied(slot: str) -> Phrase:
    return Phrase(noun=Word([], Term(slot=slot)))


def _is_personal(word: Word) -> bool:
    return "person" in word.term.qualities


def _leading_on(phrases: list[Phrase]) -> list[bool]:
    """Marks the phrases that a list joins to a later noun, as "red" in "a red and white shirt"."""
    marks, noun = [False] * len(phrases), None
    for at in reversed(range(len(phrases) - 1)):
        phrase, following = phrases[at : at + 2]
        if following.noun or following.ends_unknown:
            noun = following
        elif not marks[at + 1]:
            continue
        is_joined = following.links <= JOINING and bool(following.words)
        marks[at] = is_joined and noun is not None and not _stands_alone(phrase, following, noun)
    return marks


def _stands_alone(phrase: Phrase, following: Phrase, noun: Phrase) -> bool:
    """Whether adjectives cannot be the later noun's, as in "in red, brown hair" or "with dots"."""
    if phrase.is_negated or (phrase.has_pattern and "with" in phrase.links):
        return True
    if (phrase.has_pattern or "in" in phrase.links) and noun.slot in _BODY:
        return True
    is_second_colour = phrase.colours and following.colours and "comma" in following.links
    return bool(is_second_colour and following.noun and not following.has_pattern)


def _subject_of(phrase: Phrase, nouns: list[Phrase]) -> Phrase | None:
    """Returns what a phrase is the predicate of, as "red" is of the coat in "make the coat red"."""
    links = phrase.links - NEGATING
    if links & {"a", "the", "in", "with", "all", "scene"}:
        return None
    if "subject" in links:
        return nouns[0]
    is_predicate = not phrase.links or links & {"is", "to", "it"}
    return nouns[-1] if is_predicate and len(nouns) > 1 else None


def _described_by(links: set[str], phrase: Phrase, nouns: list[Phrase]) -> Phrase:
    """Returns what adjectives with no noun describe, and adds it to `nouns` if it is implied."""
    person, latest = nouns[0], nouns[-1]
    if links & {"a", "the"} and not phrase.has_pattern:
        if links & {"in", "with"}:
            # Only a phrase such as "beer belly" holds its own noun.
            is_whole = len(phrase.words[-1].tokens) > 1 and not phrase.colours
            return latest if is_whole else _implied(_SCENERY)
        # As in "her hair is a deep red", but not "a blonde".
        return latest if phrase.colours and (links & {"is"} or links == {"the"}) else person
    if latest.slot in {*CLOTHES, "outfit"} and "all" not in links:
        return latest
    if phrase.has_pattern or (phrase.colours and links & {"in", "all", "with", "it"}):
        is_outfit = links & {"in", "all", "with"} and not phrase.has_pattern
        nouns.append(_implied("outfit" if is_outfit else "top"))
        nouns[-1].links = links & {"all"}
        return nouns[-1]
    return person if "stop" in links else latest


def _describe(target: Phrase, run: list[Phrase], person: Phrase) -> None:
    """Gives adjectives to the noun before them. Those that do not suit it may suit the person."""
    colours = [word for phrase in run for word in phrase.colours]
    if "with" in run[0].links and run[-1].has_pattern and len(colours) == 1:
        target.pattern_colours += colours
    for phrase in run:
        is_aside = bool(phrase.links & JOINING) and target.slot not in _HAIRS
        for word in phrase.words:
            colours_it = (word.colour or word.term.is_comparative) and not is_aside
            suits = colours_it or target.meaning_of(word) is not None or target.slot == _SCENERY
            owner = person if _is_personal(word) and not suits else target
            if word.term.is_comparative and target.slot in {*CLOTHES, "hair"}:
                owner = target
            if word not in target.pattern_colours:
                (owner.denied if phrase.is_negated else owner.words).append(word)


def _gather(run: list[Phrase], person: Phrase) -> None:
    """Gives a noun the adjectives that are listed before it, unless they describe the person."""
    *listed, phrase = run
    kept: list[Word] = []
    # "Chubby, red cheeks" starts with the person, and "with chubby, red cheeks" does not.
    is_had = "with" in run[0].links
    went_to_person = phrase.slot == "face" and not is_had
    for word in (word for one in listed for word in one.words):
        colours_it = word.colour and phrase.slot in CLOTHES | _HAIRS
        suits = bool(colours_it) or (phrase.meaning_of(word) is not None and not went_to_person)
        went_to_person = _is_personal(word) and not (suits or is_had)
        (person.words if went_to_person else kept).append(word)
    # In "a short red-haired man" and "a short bearded man", the noun is itself an adjective.
    is_adjective = bool(phrase.noun and phrase.noun.tokens[-1].endswith("ed"))
    for word in phrase.words:
        suits = bool(word.colour) or word.term.is_comparative or phrase.meaning_of(word) is not None
        is_apart = is_adjective and (word is not phrase.words[-1] or phrase.term.meaning)
        is_astray = (is_apart and not word.colour) or (phrase.slot in _BODY and not suits)
        (person.words if _is_personal(word) and is_astray else kept).append(word)
    phrase.words, phrase.links = kept, run[0].links
    phrase.is_negated |= run[0].is_negated


def _share_colour(phrase: Phrase, latest: Phrase) -> None:
    """Colours both of "black boots and gloves", but only the first of "a red top and shorts"."""
    if phrase.colours or not phrase.noun:
        return
    slots, kinds = {phrase.slot, latest.slot}, {phrase.term.kind, latest.term.kind}
    is_listed = bool(phrase.links) and phrase.links <= JOINING and not phrase.words
    is_small = slots.isdisjoint({"top", "bottom"})
    is_akin = slots <= _HAIRS or (slots <= CLOTHES and (is_small or "and" in phrase.links))
    is_apart = (
        "bottom=jeans" in kinds
        or kinds == {"top=shirt", "neckwear=tie"}
        or ("a" in latest.links and phrase.noun.tokens[-1].endswith("s") and not is_small)
    )
    if "matching" in phrase.links or (is_listed and is_akin and not is_apart):
        phrase.words = latest.colours[:1] + phrase.words
