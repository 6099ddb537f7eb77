"""Finds code that the other page has in another listing, or between backticks."""

from collections import Counter
from functools import lru_cache

from doclint._model.block import Kind
from doclint._model.inline import RunKind
from doclint._model.page import Page


def is_moved(code: str, page: Page, other: Page) -> bool:
    """Whether the other page has each of its lines as often as its own page does."""
    lines = _lines(code)
    return bool(lines) and all(0 < _census(page)[line] <= _census(other)[line] for line in lines)


def is_listing(code: str, page: Page) -> bool:
    """Whether the page gives a command a listing of its own."""
    return " " in code and code in _listings(page)


def _lines(code: str) -> list[str]:
    return [*filter(None, map(str.strip, code.split("\n")))]


@lru_cache(2)
def _listings(page: Page) -> Counter[str]:
    return Counter(block.text.strip() for block in page.document.of_kind(Kind.CODE))


@lru_cache(2)
def _census(page: Page) -> Counter[str]:
    spans = (run.text for block in page.document.texts for run in block.runs if run.kind is RunKind.CODE)
    return Counter(_lines("\n".join([*_listings(page).elements(), *spans])))
