"""What stands around a block on its own page."""

from bisect import bisect_left
from collections.abc import Sequence

from doclint._model.block import Block, Kind
from doclint._model.page import Page


def sibling(block: Block, page: Page, step: int) -> Block | None:
    """The block so many places after it, or before it if `step` is negative."""
    siblings = page.document.siblings(block)
    index = bisect_left(siblings, block.start, key=lambda other: other.start) + step
    return siblings[index] if 0 <= index < len(siblings) else None


def surroundings(blocks: Sequence[Block], page: Page, reach: int = 1) -> list[str]:
    """The row in which text stands, or else the text before and after it."""
    if row := blocks[0].enclosing(Kind.ROW):
        return [cell.text for cell in row.children]
    texts = page.document.texts
    first = bisect_left(texts, blocks[0].start, key=lambda block: block.start)
    return [block.text for block in texts[max(first - reach, 0) : first + len(blocks) + reach]]
