"""Reads the word lists in `data/`, each on its first use."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"

_ENTRIES_PER_LINE = 48


@cache
def word_list(name: str) -> frozenset[str]:
    """The entries of a short list: one to a line, with `#` before a comment."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if line and not line.startswith("#"))


def pack(table: Mapping[str, str]) -> str:
    """A large table as sorted lines of ` word=value`, which `look_up` searches without building a dictionary."""
    entries = sorted(f" {word}={value}" for word, value in table.items())
    return "".join(
        "".join(entries[n : n + _ENTRIES_PER_LINE]) + "\n" for n in range(0, len(entries), _ENTRIES_PER_LINE)
    )


def look_up(name: str, word: str) -> str | None:
    """The value of a word in a table that `pack` wrote."""
    lines, key = _lines(name), f" {word}="
    line = lines[bisect_right(lines, key + "~") - 1]
    start = line.find(key)
    return line[start + len(key) : line.find(" ", start + 1)] if start >= 0 else None  # or up to the line's end


@cache
def _lines(name: str) -> list[str]:
    with (DATA / name).open(encoding="ascii") as file:
        return file.readlines()
