"""Carries bindings over to the other language, which needs no comments of its own."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

from doclint._claims.binding import Bindings, own_bindings
from doclint._claims.claim import Claim
from doclint._claims.comments import may_bind
from doclint._claims.numbers import Numbers, numbers_of
from doclint._claims.quantities import Key, Qualifier, Quantity
from doclint._claims.units import Dimension
from doclint._model.block import Block, Kind
from doclint._model.page import Page
from doclint._translation.pairing import find_pairs

_GAIN = re.compile(r"(?:提升|提高|增加|增长|快)了?(?:约|近|超过)? ?\Z")


def bindings_of(page: Page) -> Bindings:
    """A page's own bindings and those that it inherits. Calculations stay with their comments."""
    own = own_bindings(page)
    found = replace(own, claims=list(own.claims), specifications=list(own.specifications), lost=[])
    for pair in page.project.pairs(page.path) if _has_commented_counterpart(page) else ():
        is_english = pair.english.path == page.path
        other, this = (pair.chinese, pair.english) if is_english else (pair.english, pair.chinese)
        # The pair may hold another parse of this file, whose blocks the page does not know.
        if this is not page:
            pair = page.project.align(*((page, other) if is_english else (other, page)))
        sides = [(match.chinese, match.english) if is_english else match for match in pair.facing]
        _inherit(found, page, other, sides)
    found.claims.sort(key=lambda claim: claim.place.start)
    return found


def _has_commented_counterpart(page: Page) -> bool:
    """Most pages have none, and so need no alignment."""
    paths = {path for pair in find_pairs(page.project, page.path) for path in pair} - {page.path}
    return any((source := page.project.source(path)) and may_bind(source.text) for path in paths)


def _inherit(
    found: Bindings, page: Page, other: Page, sides: Sequence[tuple[Sequence[Block], Sequence[Block]]]
) -> None:
    theirs = own_bindings(other)
    if not theirs.claims and not theirs.quantities():
        return
    numbers, their_numbers = numbers_of(page.document), numbers_of(other.document)
    bound_blocks = {quantity.block for quantity in theirs.quantities()}
    facing_blocks: dict[Block, Block] = {}
    facing: dict[Key, Quantity] = {}
    for there, here in sides:
        blocks = [block for top in there for block in top.walk()]
        facing_blocks |= dict.fromkeys(blocks, here[0])
        if not bound_blocks.isdisjoint(blocks):
            facing.update(_paired(their_numbers.within(there), numbers.within(here)))

    taken = {quantity.key for quantity in found.quantities()}
    rankings = {claim.expression for claim in found.claims if not claim.quantity}
    for claim in theirs.claims:
        if claim.quantity and (quantity := facing.get(claim.quantity.key)):
            if quantity.key not in taken:
                found.claims.append(_restated(claim, claim.quantity, _read_like(quantity, claim.quantity, numbers)))
        elif claim.quantity or not (block := facing_blocks.get(_first_text(claim.block))):
            found.lost.append(claim)
        elif claim.expression not in rankings:
            found.claims.append(replace(claim, place=block.place, block=block))
    for unmeasured in (*theirs.specifications, *(calculation.quantity for calculation in theirs.calculations)):
        if (quantity := facing.get(unmeasured.key)) and quantity.key not in taken:
            found.specifications.append(quantity)


def _first_text(block: Block) -> Block:
    return next((inner for inner in block.walk() if inner.runs or inner.kind is Kind.FIGURE), block)


def _values(quantity: Quantity) -> tuple[str, ...]:
    return tuple(f"{numeral.value * quantity.scale:.12g}" for numeral in quantity.numerals)


_LIKENESSES: tuple[tuple[Callable[[Quantity], Hashable], bool], ...] = (
    (lambda quantity: (quantity.dimension, _values(quantity)), True),
    (lambda quantity: tuple(numeral.value for numeral in quantity.numerals), False),
    (lambda quantity: quantity.dimension, False),
)
"""From the surest down, each with whether it counts even if one side has more such numbers than the other."""


def _paired(theirs: list[Quantity], ours: list[Quantity]) -> Iterator[tuple[Key, Quantity]]:
    """Equal numbers face each other in any order. What is left, such as a stale number, goes by unit and order."""
    if len(theirs) > len(ours) and all(len(quantity.numerals) == 1 for quantity in theirs):
        ours = [end for quantity in ours for end in quantity.ends()]  # the original binds each end of a range
    for likeness, is_sure in _LIKENESSES:
        groups: dict[Hashable, tuple[list[Quantity], list[Quantity]]] = defaultdict(lambda: ([], []))
        for n, side in enumerate((theirs, ours)):
            for quantity in side:
                groups[likeness(quantity)][n].append(quantity)
        pairs = [pair for a, b in groups.values() if is_sure or len(a) == len(b) for pair in zip(a, b, strict=False)]
        yield from ((there.key, here) for there, here in pairs if _can_face(there, here))
        done = {quantity for pair in pairs for quantity in pair}
        theirs, ours = ([quantity for quantity in side if quantity not in done] for side in (theirs, ours))


def _can_face(there: Quantity, here: Quantity) -> bool:
    return not there.unit or not here.unit or there.dimension is here.dimension


def _restated(claim: Claim, original: Quantity, quantity: Quantity) -> Claim:
    """One language may give a factor where the other gives the gain: "3× as fast" is 提升 2 倍, and "200% faster"."""
    expression, shift = claim.expression, round(quantity.value - original.value, 9)
    if quantity.dimension is Dimension.RATIO and abs(shift) == 1:
        gain = quantity if shift < 0 else original
        if gain.scale != 1 or _GAIN.search(gain.visible.text[max(gain.start - 6, 0) : gain.start]):
            expression = expression.plus(int(shift))
    return replace(claim, place=quantity.place, block=quantity.block, quantity=quantity, expression=expression)


def _read_like(quantity: Quantity, original: Quantity, numbers: Numbers) -> Quantity:
    """Where the translation's wording gives no unit or bound that doclint knows, it means the original's."""
    quantity = numbers.with_unit(quantity, original.dimension) if original.unit else quantity
    is_unqualified = (
        quantity.qualifier in (Qualifier.NONE, Qualifier.ABOUT) and original.qualifier is not Qualifier.NONE
    )
    qualifier = original.qualifier if is_unqualified else quantity.qualifier
    return replace(quantity, unit=quantity.unit or original.unit, qualifier=qualifier)
