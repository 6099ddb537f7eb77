"""Common words that are known in both languages, from `lexicon.txt`."""

import re
from functools import cache
from operator import add
from pathlib import Path

from doclint._model.language import has_han

MEANING = "~"
"""Starts the name of a meaning, so that it differs from every word."""

_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ments?|ings?|ied|ies|ed|es|ly|[esy])$")
_FUNCTION_WORDS = frozenset("the of to and in is it an as be by on at that this are with for you your we".split())


def english_meanings(words: set[str]) -> set[str]:
    """Of lower-case words. One that the lexicon lacks stands for itself, by its stem."""
    return set(map(_meaning, words - _FUNCTION_WORDS))


def chinese_meanings(text: str) -> set[str]:
    if not has_han(text):
        return set()
    meanings = _meanings()
    return {meanings[word] for word in meanings.keys() & map(add, text, text[1:]) if not word.isascii()}


@cache
def _meaning(word: str) -> str:
    stem = _ENDING.sub("", word)
    return _meanings().get(stem, stem)


@cache
def _meanings() -> dict[str, str]:
    """The meaning of each English stem and each pair of Han characters."""
    lines = Path(__file__).with_name("lexicon.txt").read_text(encoding="utf-8").splitlines()
    groups = (line.split() for line in lines if not line.startswith("#"))
    return {_ENDING.sub("", word): MEANING + words[0] for words in groups for word in words}
