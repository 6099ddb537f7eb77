"""Tells the parts of an example that each language may have in its own way: placeholders, locales and mirrors."""

import re

PRINT_CALL = r"(?:print(?:ln!?|f)?|puts|console\.log|fmt\.Println)\("

_PLACEHOLDER = r"(?<![\w$])[<{\[]([A-Za-z]+(?:[ _-][A-Za-z]+)*)[>}\]]"
_FILLERS = frozenset({"a", "of", "the", "your"})
_REGIONAL_LOCALE = r"\b[a-z]{2}[-_]?[A-Z]{2}\b"
_SENTENCE = r"""(["'])([A-Za-z]+,? [A-Za-z ,]*)[.!]?\1"""
_MIRROR = r"https?://(?:[\w.-]{0,60}mirror|[\w.-]{1,60}\.edu\.cn\b)[^\s`'\")]*"


def is_same_example(english: str, chinese: str) -> bool:
    """Whether two pieces of code differ only in what a reader is meant to replace or to read."""
    if re.search(r"\bzh[-_]?[A-Z]{2}\b", chinese):  # each page shows a locale that its readers might want
        english, chinese = (re.sub(_REGIONAL_LOCALE, "", code) for code in (english, chinese))
    ours, theirs = (re.split(_PLACEHOLDER, _plain(code)) for code in (english, _without_mirror_option(chinese)))
    if [text.split() for text in ours[::2]] != [text.split() for text in theirs[::2]]:
        return False
    return all(map(_describe_one_thing, ours[1::2], theirs[1::2]))


def _plain(code: str) -> str:
    """A string of words such as "Hello, world!" is a sample text, whatever its capitals and commas."""
    return re.sub(_SENTENCE, lambda found: f'"{found[2].lower().replace(",", "")}"', code)


def _describe_one_thing(english: str, chinese: str) -> bool:
    """A placeholder with spaces is a description, which may have more words than the other or another order."""
    if " " not in english + chinese:
        return english == chinese
    ours, theirs = (set(re.split("[ _-]", words.lower())) - _FILLERS for words in (english, chinese))
    return ours <= theirs or theirs <= ours


def names_mirror(text: str) -> bool:
    """Readers in China are often sent to a mirror that nobody else needs."""
    return "://" in text and re.search(_MIRROR, text) is not None


def _without_mirror_option(command: str) -> str:
    return re.sub(rf" (?:-i|--index-url|--registry)[ =]{_MIRROR}", "", command)
