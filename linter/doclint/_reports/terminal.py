"""Text for a terminal. Colours are always added; Click removes them where they do not belong."""

import re
from functools import cache
from unicodedata import category, east_asian_width

_UNPRINTABLE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a document, with whatever could steer a terminal spelled out."""
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def display_width(text: str) -> int:
    """In columns. Importing wcwidth for this would add a tenth to the time of checking one pair."""
    return len(text) if text.isascii() else sum(map(_columns, text))


@cache
def _columns(character: str) -> int:
    return 0 if category(character) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(character) in "WF")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
