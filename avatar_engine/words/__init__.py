"""Reads a description in ordinary English as a figure's tags and colours, with no model.

1. `lexicon` loads the known words from the files in `data`, and `colours` the colours' names.
2. `scanning` finds those words in a prompt.
3. `phrases` groups them and finds what is negated, and `parsing` gives each adjective to its noun.
4. `reading` turns the nouns into changes to a style, with the help of `garments`, `roles` and
   `removal`. `claims` settles which word wins.
"""

from avatar_engine.words.lexicon import words_by_topic
from avatar_engine.words.reading import Reading, check_length, read_prompt

__all__ = ["Reading", "check_length", "read_prompt", "words_by_topic"]
