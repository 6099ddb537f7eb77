"""A second look at the blocks that the search left without a match."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from heapq import nlargest
from itertools import groupby, takewhile
from operator import is_not, itemgetter

from doclint._model.block import Kind
from doclint._translation.evidence import Evidence
from doclint._translation.moves import with_moves
from doclint._translation.path import Step
from doclint._translation.units import DIVISIBLE, Unit

_ACCIDENT = 1.5
"""The mean score under which a few matches amid leftovers are chance."""
_UNLIKELY = -3.0
"""The score under which a block is no version of another, even in its place."""
_JOINED = 0.75
"""What each further part of a split block must add to the score."""
_SIBLING = 4.0
"""And what it must add if it is a list item beside the others, as items are rarely split."""
_MAX_PARTS = 8


def settle(steps: list[Step], evidence: Evidence) -> list[Step]:
    steps = with_moves(list(_without_accidents(steps, evidence)), evidence)
    steps = _with_parts(steps, evidence, backward=False)
    steps = _with_parts(steps, evidence, backward=True)
    return list(_with_rewrites(_evened(steps), evidence))


def _without_accidents(steps: list[Step], evidence: Evidence) -> Iterator[Step]:
    """Undo the matches that only have their shape to show, in a stretch where the pages went separate ways."""
    runs = [list(group) for _, group in groupby(steps, all)]
    for n, run in enumerate(runs):
        around = [len(other) for other in runs[max(n - 1, 0) : n + 2] if other is not run]
        is_island = all(run[0]) and len(around) == 2 and len(run) <= 3 and sum(around) > 2 * len(run) + 1
        plain = is_island and all(len(a) == len(b) == 1 and a[0].kind is not Kind.HEADING for a, b in run)
        if plain and sum(evidence.score(a[0], b[0]) for a, b in run) < _ACCIDENT * len(run):
            yield from (half for a, b in run for half in (Step(a, ()), Step((), b)))
        else:
            yield from run


def _with_parts(steps: list[Step], evidence: Evidence, *, backward: bool) -> list[Step]:
    """Let a match take in the leftovers beside it, where one page has a list or many paragraphs for one."""
    pending = steps[:] if backward else steps[::-1]
    done = []
    while pending:
        step = pending.pop()
        if step.english and step.chinese and pending and not all(pending[-1]):
            step, taken = _widened(step, pending[:-_MAX_PARTS:-1], evidence, backward=backward)
            del pending[len(pending) - taken :]
        done.append(step)
    return done[::-1] if backward else done


def _widened(step: Step, neighbours: list[Step], evidence: Evidence, *, backward: bool) -> tuple[Step, int]:
    """The best match that `step` makes with its nearest neighbours, and how many of them it takes."""
    side = 0 if neighbours[0].english else 1
    parts, (whole, *others) = step[side], step[1 - side]
    if others or whole.kind not in DIVISIBLE or parts[0].kind is not whole.kind:
        return step, 0
    best, taken, best_score = parts, 0, evidence.joint_score(whole, parts)
    for count, neighbour in enumerate(neighbours, 1):
        if neighbour[1 - side] or not _may_be_part(neighbour[side][0], whole):
            break
        parts = (*neighbour[side], *parts) if backward else (*parts, *neighbour[side])
        if count == 1 and (
            (whole.opens_item and _is_merged(parts, whole))
            or (side == 0 and _is_absorbed(neighbour.english[0], step.english, whole))
        ):
            return Step((whole,), parts) if side else Step(parts, (whole,)), 1
        siblings = sum(part.opens_item and part.depth == whole.depth for part in parts[1:])
        if (score := evidence.joint_score(whole, parts) - _JOINED * count**0.5 - _SIBLING * siblings) > best_score:
            best, taken, best_score = parts, count, score
    return Step((whole,), best) if side else Step(best, (whole,)), taken


def _is_merged(parts: tuple[Unit, ...], whole: Unit) -> bool:
    """Whether one list item is as long as two opposite, and has most names of each."""
    names, known = [_latin_words(part) for part in parts], _latin_words(whole)
    sizes = [part.size for part in parts]
    is_as_long = whole.size > 1.1 * max(sizes) and 0.8 < sum(sizes) / whole.size < 1.25
    if not is_as_long or any(part.block.links for part in parts):  # the items of a reference repeat their words
        return False
    return all(len(own & known) > max(len(own) / 2, 1) for own in names)


def _is_absorbed(leftover: Unit, matched: tuple[Unit, ...], chinese: Unit) -> bool:
    """Whether a Chinese paragraph keeps an English word of its prose that only the leftover can have given it."""
    if not leftover.shape == chinese.shape == (Kind.PARAGRAPH, 0, False) or leftover.size > 1.5 * chinese.size:
        return False
    known = " ".join(unit.text for unit in matched).lower()
    kept = {word for word in re.findall(r"(?a)\b[a-z]{4,}\b", chinese.block.prose.text) if word[:-1] not in known}
    return bool(kept) and kept <= _latin_words(leftover)


def _latin_words(unit: Unit) -> set[str]:
    return set(re.findall("[a-z]{2,}", unit.text.lower()))


def _may_be_part(part: Unit, whole: Unit) -> bool:
    return part.kind is whole.kind or (part.kind is Kind.MATH and whole.kind is Kind.PARAGRAPH)


def _evened(steps: list[Step]) -> list[Step]:
    """A split on one page next to a leftover on the other is more likely two blocks against two."""
    done: list[Step] = []
    for step in steps:
        if done and all(step) != all(done[-1]):
            english, chinese = done[-1].english + step.english, done[-1].chinese + step.chinese
            if len(english) == len(chinese) and len({unit.shape for unit in english + chinese}) == 1:
                done[-1:] = [Step((a,), (b,)) for a, b in zip(english, chinese, strict=True)]
                continue
        done.append(step)
    return done


def _with_rewrites(steps: list[Step], evidence: Evidence) -> Iterator[Step]:
    """Where both pages have leftovers of one shape in one place, each is a free or outdated version of the other."""
    for matched, group in groupby(steps, all):
        if matched:
            yield from group
            continue
        run = list(group)
        english, chinese = ([unit for step in run for unit in step[side]] for side in (0, 1))
        if _is_retold(english, chinese, evidence):
            yield Step(tuple(english), tuple(chinese))
            continue
        left, right = iter(english), iter(chinese)
        for ours, theirs in _rewritten(english, chinese) or _likeliest(english, chinese, evidence):
            yield from unmatched(takewhile(partial(is_not, ours), left), takewhile(partial(is_not, theirs), right))
            yield Step((ours,), (theirs,))
        yield from unmatched(left, right)


def unmatched(english: Iterable[Unit], chinese: Iterable[Unit]) -> list[Step]:
    return [Step((unit,), ()) for unit in english] + [Step((), (unit,)) for unit in chinese]


def _is_retold(english: list[Unit], chinese: list[Unit], evidence: Evidence) -> bool:
    """Whether one paragraph says, however freely, what several say opposite."""
    whole, parts = sorted((english, chinese), key=len)
    if len(whole) != 1 or not 1 < len(parts) <= _MAX_PARTS or any(u.kind is not Kind.PARAGRAPH for u in whole + parts):
        return False
    alone = max(evidence.joint_score(whole[0], [part]) for part in parts)
    return evidence.joint_score(whole[0], parts) > max(alone, _UNLIKELY)


def _rewritten(english: list[Unit], chinese: list[Unit]) -> list[tuple[Unit, Unit]]:
    """What stands before a heading faces its like, and a title that is all that remains faces the one opposite."""
    left, right = (list(takewhile(lambda unit: unit.kind is not Kind.HEADING, side)) for side in (english, chinese))
    kinds = [unit.kind for unit in left]
    count = len(left) if kinds == [unit.kind for unit in right] and Kind.ROW not in kinds else 0
    rewritten = list(zip(left[:count], right[:count], strict=True))
    ours, theirs = ([unit for unit in side[count:] if unit.is_title] for side in (english, chinese))
    if len(ours) == len(theirs) == min(len(english), len(chinese)) - count == 1:
        rewritten.append((ours[0], theirs[0]))
    return rewritten


def _likeliest(english: list[Unit], chinese: list[Unit], evidence: Evidence) -> list[tuple[Unit, Unit]]:
    """A single block against several is a version of the one that is most like it."""
    if min(len(english), len(chinese)) != 1 or any(unit.kind is Kind.HEADING for unit in english + chinese):
        return []
    offers = [(evidence.score(a, b), a, b) for a in english for b in chinese if a.kind is b.kind is not Kind.ROW]
    return [(a, b) for score, a, b in nlargest(1, offers, key=itemgetter(0)) if score > _UNLIKELY]
