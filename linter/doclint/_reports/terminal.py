"""Text for a terminal. Colours are always added; Click removes them where they do not belong."""

import re
from unicodedata import category, east_asian_width

_UNPRINTABLE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a document, with whatever could steer a terminal spelled out."""
    return _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def display_width(text: str) -> int:
    """In columns. Importing wcwidth for this would add a tenth to the time of checking one pair."""
    if text.isascii():
        return len(text)
    return sum(0 if category(c) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(c) in "WF") for c in text)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
