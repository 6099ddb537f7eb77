"""The stretches of a pair that only one page has."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from doclint._model.block import Block, Kind
from doclint._model.page import Page
from doclint._model.pair import Match, Pair
from doclint._model.source import Place
from doclint_rules.translation._survey import survey


class Gap(NamedTuple):
    page: Page
    blocks: list[Block]
    """Consecutive blocks of `page` that have no match."""
    instead: list[Block]
    """What the other page has in their place, also without a match."""
    opposite: Place
    """The nearest block of the other page."""
    section: int
    """How many headings that both pages have stand before it."""
    beside: list[Match]
    """The last facing text before it and the first after it."""


def gaps(pair: Pair) -> Iterator[Gap]:
    found = survey(pair)
    if len(found.facing) == len(found.matches):
        return
    nearest = [page.source.line(1) for page in (pair.english, pair.chinese)]
    section = 0
    runs = [list(group) for _, group in groupby(found.matches, all)]
    for n, matches in enumerate(runs):
        if all(matches[0]):
            nearest = [side[-1].place for side in matches[-1]]
            section += sum(match.english[0].kind is Kind.HEADING for match in matches)
            continue
        sides = [[block for match in matches for block in match[side]] for side in (0, 1)]
        around = [run[::-1] for run in runs[max(n - 1, 0) : n]] + runs[n + 1 : n + 2]
        beside = [text for run in around if (text := next((m for m in run if m.english[0].runs), None))]
        for side, page in enumerate((pair.english, pair.chinese)):
            if sides[side]:
                instead = sides[1 - side]
                opposite = instead[0].place if instead else nearest[1 - side]
                yield Gap(page, sides[side], instead, opposite, section, beside)


def facing_containers(pair: Pair, kind: Kind) -> dict[Block, Block]:
    """Each row or table of either page that holds a matched block, with the one opposite."""
    found: dict[Block, Block] = {}
    for english, chinese in survey(pair).facing:
        if english[0].parent and (left := english[0].enclosing(kind)) and (right := chinese[0].enclosing(kind)):
            found.setdefault(left, right)
            found.setdefault(right, left)
    return found
