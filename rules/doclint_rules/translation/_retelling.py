"""Tells the numbers and the inline code that differ only because a paragraph was freely retold.

Only the `strict` preset reports them. Where the source has changed instead, `translation/stale` says so.
"""

import re
from collections.abc import Sequence

from doclint._model.block import Block, Kind
from doclint._model.page import Page
from doclint._model.pair import Match, Pair
from doclint._translation.numbers import is_stated
from doclint._translation.units import total_length
from doclint_rules.translation._nearby import sibling, surroundings
from doclint_rules.translation._report import Difference

_SHORTEST_PARAGRAPH = 60
_SHORTEST_ESSAY = 300
_LISTING_READ = 4000


def are_retold_numbers(pair: Pair, match: Match, differences: list[Difference]) -> bool:
    return any(is_cause(pair, match, differences) for is_cause in (_is_elaboration, _is_summary, _is_reminder))


def is_retold_code(pair: Pair, match: Match, differences: list[Difference]) -> bool:
    if _is_elaboration(pair, match, differences):
        return True
    english, chinese = _vicinity(match.english, pair.english), _vicinity(match.chinese, pair.chinese)
    return all(_is_named(difference, english, chinese) for difference in differences)


def _is_elaboration(pair: Pair, match: Match, differences: list[Difference]) -> bool:
    """Whether only the translation has them, in a paragraph that says a good deal more than its source."""
    source, translation = pair.sides(match)
    if any(in_source for in_source, _ in map(pair.sides, differences)) or source[0].enclosing(Kind.ROW):
        return False
    size = total_length(source)
    return size > _SHORTEST_PARAGRAPH and total_length(translation) > 1.2 * size


def _is_summary(pair: Pair, match: Match, differences: list[Difference]) -> bool:
    """Whether they are small counts with no unit, in a long paragraph that the translation tells in half the words."""
    source, translation = map(total_length, pair.sides(match))
    are_counts = all(a and not b and re.fullmatch("[0-9]{1,2}", a.text) for a, b in map(pair.sides, differences))
    return are_counts and source > max(_SHORTEST_ESSAY, 2 * translation)


def _is_reminder(pair: Pair, match: Match, differences: list[Difference]) -> bool:
    """Whether the translation repeats numbers that the source gives close by."""
    source, _ = pair.sides(match)
    nearby = _vicinity(source, pair.source)
    return all(b and not a and is_stated(b.text, nearby) for a, b in map(pair.sides, differences))


def _is_named(difference: Difference, english: str, chinese: str) -> bool:
    """Whether the text around the other side has the code too. `Clone` and `clone` may be a trait and its method."""
    a, b = difference
    if a and b:
        return a.text == b.text.capitalize() and b.text in english and a.text in chinese
    return a.text in chinese if a else b is not None and b.text in english


def _vicinity(blocks: Sequence[Block], page: Page) -> str:
    """Two blocks of text each way, and the listing that follows."""
    after = sibling(blocks[-1], page, 1)
    listing = after.text[:_LISTING_READ] if after and after.kind is Kind.CODE else ""
    return " ".join([*surroundings(blocks, page, reach=2), listing])
