"""Finds the leftovers that are one block in two places."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from doclint._model.block import Kind
from doclint._translation.evidence import Evidence, link_name
from doclint._translation.path import Step
from doclint._translation.units import Unit

_MOVED = 6.0
"""The score from which two blocks are the same although they stand in different places."""
_REORDERED = 4.0
"""The same for rows and list items, which are often sorted differently."""
_SAME_LINKS = -3.0
"""The same for items and headings with the same links, whose words are often retold."""
_MOVED_ALONG = 1.5
"""The same for the neighbours of a block that moved."""
_COMMON = 8
"""A clue that so many leftovers have does not single one out."""


def with_moves(steps: list[Step], evidence: Evidence) -> list[Step]:
    """Each match takes the place of its English block."""
    partners = dict(_swapped_headings(steps))
    seeds = []
    for score, ours, theirs in sorted(_offers(steps, evidence), key=lambda offer: -offer[0]):
        if score >= _bar(ours, theirs) and ours not in partners and theirs not in partners:
            partners |= {ours: theirs, theirs: ours}
            seeds.append((ours, theirs))
    for following in (_next_leftovers(steps), _next_leftovers(steps[::-1])) if seeds else ():
        for ours, theirs in seeds:
            while ours in following and theirs in following:
                ours, theirs = following[ours], following[theirs]
                is_free = ours not in partners and theirs not in partners
                if not is_free or ours.shape != theirs.shape or evidence.score(ours, theirs) < _MOVED_ALONG:
                    break
                partners |= {ours: theirs, theirs: ours}
    return [
        Step(step.english, (partners[step.english[0]],)) if step.english and step.english[0] in partners else step
        for step in steps
        if step.english or step.chinese[0] not in partners
    ]


def _swapped_headings(steps: list[Step]) -> Iterator[tuple[Unit, Unit]]:
    """A heading that stands before a paragraph on one page and after it on the other, in both directions."""
    for before, between, after in zip(steps, steps[1:], steps[2:], strict=False):
        if all(between) and not all(before) and not all(after) and bool(before.english) != bool(after.english):
            first, second = (before.english or before.chinese)[0], (after.english or after.chinese)[0]
            if first.kind is Kind.HEADING and first.shape == second.shape:
                yield from ((first, second), (second, first))


def _bar(english: Unit, chinese: Unit) -> float:
    if english.shape == chinese.shape and english.text and english.text in chinese.text:  # a name, or a bilingual title
        return 0
    links = [link_name(link) for link in english.block.links]
    if english.kind is chinese.kind is Kind.TOCTREE and not set(links).isdisjoint(map(link_name, chinese.block.links)):
        return _SAME_LINKS
    if english.shape == chinese.shape and any(links) and links == [link_name(link) for link in chinese.block.links]:
        return _SAME_LINKS if english.opens_item or english.kind is Kind.HEADING else _REORDERED
    return _REORDERED if english.kind is Kind.ROW or english.opens_item else _MOVED


def _offers(steps: list[Step], evidence: Evidence) -> Iterator[tuple[float, Unit, Unit]]:
    """Each English leftover, scored against the few Chinese ones that share the most clues with it."""
    holders: dict[str, list[Unit]] = {}
    for unit in (step.chinese[0] for step in steps if not step.english):
        for clue in unit.clues:
            holders.setdefault(clue, []).append(unit)
    for unit in (step.english[0] for step in steps if not step.chinese):
        groups = (holders.get(clue, []) for clue in sorted(unit.clues))
        votes = Counter(other for group in groups if len(group) < _COMMON for other in group)
        yield from ((evidence.score(unit, other), unit, other) for other, _ in votes.most_common(3))


def _next_leftovers(steps: list[Step]) -> dict[Unit, Unit]:
    """For each block, the next one on its page if that is a leftover."""
    pages = ([(step[side][0], all(step)) for step in steps if step[side]] for side in (0, 1))
    return {unit: after for page in pages for (unit, _), (after, matched) in pairwise(page) if not matched}
