"""A page as the flat sequence that is aligned."""

from collections.abc import Iterable

from msgspec import Struct

from doclint._model.block import Block, Kind
from doclint._model.inline import LinkKind, Mark, RunKind

DIVISIBLE = frozenset({Kind.PARAGRAPH, Kind.CODE, Kind.MATH})
"""What a translator may split or merge."""

_WHOLE = frozenset({Kind.CODE, Kind.MATH, Kind.IMAGE, Kind.FIGURE, Kind.TOCTREE})
_LETTERS_PER_HAN = 3.1


class Unit(Struct, eq=False):
    """A leaf, or a table row with all its cells."""

    block: Block
    kind: Kind
    """The block's kind, except that all running text is a paragraph and an include is a listing."""
    depth: int
    """A heading's level, or the number of list items around the block."""
    opens_item: bool
    text: str
    size: float
    """The length that the text would have in English."""
    title: Block | None = None
    """Of the admonition that the block opens. Translators add and drop such titles, so they are not aligned."""
    clues: frozenset[str] = frozenset()
    doubt: float = 0
    """How much it speaks against a match if the other block has none of the clues."""

    @property
    def shape(self) -> tuple[Kind, int, bool]:
        return self.kind, self.depth, self.opens_item

    @property
    def is_title(self) -> bool:
        """A heading, or a line in bold that serves as one."""
        if self.kind is Kind.HEADING:
            return True
        runs = self.block.runs[:2] if self.size < 60 and not self.opens_item else ()
        return bool(runs and runs[0].marks & runs[-1].marks & Mark.STRONG)


def units_of(blocks: Iterable[Block], depth: int = 0) -> list[Unit]:
    units = []
    for block in blocks:
        kind = block.kind
        if kind is Kind.HEADING:
            units.append(unit_of(block, kind, block.level))
        elif block.runs:
            units.append(unit_of(block, Kind.IMAGE if block.links and is_image(block) else Kind.PARAGRAPH, depth))
            units += units_of(block.children, depth) if block.children else ()
        elif kind is Kind.ITEM and not (block.parent and block.parent.name == "definition"):
            if inner := units_of(block.children, depth + 1):
                inner[0].opens_item = True
            units += inner
        elif kind is Kind.ADMONITION:
            inner = units_of(block.children, depth)
            if len(inner) > 1 and inner[0].block.kind is Kind.TITLE and not inner[1].title:
                inner[1].title = inner[0].block
                del inner[0]
            elif len(inner) == 1 and inner[0].block.kind is Kind.TITLE:
                inner[0].kind = Kind.TITLE
            units += inner
        elif kind is Kind.ROW or kind in _WHOLE:
            units.append(unit_of(block, kind, depth))
        elif kind is Kind.OPAQUE and _is_include(block):
            units.append(unit_of(block, Kind.CODE, depth))
        else:
            units += units_of(block.children, depth)
    return units


def unit_of(block: Block, kind: Kind, depth: int = 0) -> Unit:
    text = block.runs[0].text if len(block.runs) == 1 else block.text  # a lone image is known by its alt text
    return Unit(block, kind, depth, False, text, english_length(text))


def english_length(text: str) -> float:
    if text.isascii():
        return len(text)
    han = (len(text.encode(errors="replace")) - len(text)) / 2  # three bytes each, like their punctuation
    return len(text) + han * (_LETTERS_PER_HAN - 1)


def total_length(blocks: Iterable[Block]) -> float:
    return sum(english_length(block.text) for block in blocks)


def is_image(block: Block) -> bool:
    """An image directive, or a paragraph with nothing but images."""
    if not block.runs:
        return block.kind is Kind.IMAGE
    return block.runs[0].kind is RunKind.IMAGE and all(
        run.kind is RunKind.IMAGE or not run.text.strip() for run in block.runs
    )


def _is_include(block: Block) -> bool:
    return block.name == "include" or any(link.kind is LinkKind.INCLUDE for link in block.links)
