"""Finds the numbers that one side of a translation states and the other does not."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from doclint._model.block import Block, Kind
from doclint._model.inline import RunKind
from doclint._model.source import Place
from doclint._translation.number_digits import AMOUNT, Need, Number, key, read_digits
from doclint._translation.number_words import chinese_counts, english_counts, possible_values

_DIGIT = re.compile("[0-9０-９]")
_DIGIT_OR_COUNT = re.compile("[0-9０-９两兩三四五六七八九十]")
_MOST_CANDIDATES = 20
_IN_EXAMPLE = r"(?i)[(（](?:[例比]?如(?!果)|e\.g\.|for example|such as)[^()（）]*$"
_LONGEST_EXAMPLE = 60
_IN_HAN = r"(?:[-~～到至 ]{1,3}[0-9]+)? ?个?(?:中文|汉)字"
_IN_LETTERS = r"(?:[-– to]{1,4}[0-9]+)? (?:characters|letters|words)"


class Difference(NamedTuple):
    """A number with no equal opposite. It has both places when one number seems to have replaced another."""

    english: Place | None
    chinese: Place | None


class _Stated(NamedTuple):
    number: Number
    block: Block

    @property
    def place(self) -> Place:
        return self.block.prose.place(self.number.start, self.number.end)

    def counts(self, unit: str) -> bool:
        return re.compile(unit).match(self.block.prose.text, self.number.end) is not None

    @property
    def is_example(self) -> bool:
        """Whether it stands in an aside such as "(e.g., 512)", which a translator may add or drop."""
        start = self.number.start
        return re.search(_IN_EXAMPLE, self.block.prose.text[max(start - _LONGEST_EXAMPLE, 0) : start]) is not None


def differing_numbers(english: Sequence[Block], chinese: Sequence[Block]) -> list[Difference]:
    """Compare blocks of text that say the same. The order of the numbers and their notation do not matter."""
    if len(english) == len(chinese) == 1 and _cannot_differ(english[0].prose.text, chinese[0].prose.text):
        return []
    left, right = _in_digits(english) + _in_words(english, english_counts), _in_digits(chinese)
    if not left and not right:
        return []
    right += _in_words(chinese, chinese_counts)
    lost, added = _without_equal(left, right, chinese), _without_equal(right, left, english)
    if any(stated.counts(_IN_HAN) for stated in added):  # a text has a different length in each script
        lost, added = [s for s in lost if not s.counts(_IN_LETTERS)], [s for s in added if not s.counts(_IN_HAN)]
    differences = []
    for ours in lost:
        if theirs := _replacement(ours.number, added):
            added.remove(theirs)
            if not _is_rounded(ours, theirs):
                differences.append(Difference(ours.place, theirs.place))
        elif ours.number.need is Need.EQUAL and not ours.is_example:
            differences.append(Difference(ours.place, None))
    return differences + [Difference(None, theirs.place) for theirs in added if _is_addition(theirs)]


def _cannot_differ(english: str, chinese: str) -> bool:
    """The common cases, told cheaply."""
    return english == chinese or not (_DIGIT.search(english) or _DIGIT_OR_COUNT.search(chinese))


def is_stated(number: str, text: str) -> bool:
    """Whether a text has a number, both in digits."""
    values = {value for read in read_digits(number) for value in read.values}
    return any(not values.isdisjoint(other.values) for other in read_digits(text))


def _in_digits(blocks: Sequence[Block]) -> list[_Stated]:
    texts = (block for block in blocks if _DIGIT.search(block.prose.text))
    return [_Stated(number, block) for block in texts for number in read_digits(block.prose.text)]


def _in_words(blocks: Sequence[Block], read: Callable[[str], Iterable[tuple[int, int, float]]]) -> list[_Stated]:
    return [
        _Stated(Number(start, end, frozenset({key(value)}), Need.NO_OTHER), block)
        for block in blocks
        for start, end, value in read(block.prose.text)
    ]


def _without_equal(ours: list[_Stated], theirs: list[_Stated], their_blocks: Sequence[Block]) -> list[_Stated]:
    """Each once, however often it is repeated."""
    alone = _unmatched([s for s in ours if s.number.need is not Need.NOTHING], (s.number for s in theirs))
    firsts: dict[tuple[frozenset[str], str], _Stated] = {}
    for stated in _unmatched(alone, _implied(their_blocks)) if alone else ():
        firsts.setdefault((stated.number.values, stated.number.name), stated)
    return list(firsts.values())


def _unmatched(ours: list[_Stated], theirs: Iterable[Number]) -> list[_Stated]:
    units: dict[str, set[str]] = {}
    for number in theirs:
        for value in number.values:
            units.setdefault(value, set()).add("" if AMOUNT in value else number.unit)

    def has_equal(number: Number) -> bool:
        found = [units[value] for value in number.values if value in units]
        return any(not number.unit or "" in known or number.unit in known for known in found)

    return [stated for stated in ours if not has_equal(stated.number)]


def _implied(blocks: Sequence[Block]) -> Iterator[Number]:
    """The numbers that words, code and math hold."""
    for block in blocks:
        yield Number(0, 0, frozenset(map(key, possible_values(block.prose.text))), Need.NOTHING)
        for run in block.runs:
            if run.kind not in (RunKind.TEXT, RunKind.COMMENT):
                yield from read_digits(run.text)


def _replacement(number: Number, candidates: list[_Stated]) -> _Stated | None:
    """The digits of a name can only replace those of the same name."""
    alike = (stated for stated in candidates[:_MOST_CANDIDATES] if stated.number.name == number.name)
    return max(alike, key=lambda s: (bool(s.number.values & number.values), s.number.unit == number.unit), default=None)


def _is_rounded(english: _Stated, chinese: _Stated) -> bool:
    """Whether a sentence gives as 40% what the other gives as 40.2%. In a table, digits are expected to agree."""
    if english.number.unit != chinese.number.unit or not english.number.unit or english.block.enclosing(Kind.ROW):
        return False
    short, long = sorted((re.sub("[^0-9.]", "", stated.place.text) for stated in (english, chinese)), key=len)
    return len(short) > 1 and re.fullmatch(rf"{re.escape(short)}\.[0-4][0-9]*", long) is not None


def _is_addition(chinese: _Stated) -> bool:
    """Chinese prose often spells out a small count that English only implies: 这 3 个参数 for "these options"."""
    number, block = chinese
    is_prose = block.kind is not Kind.LABEL and not block.prose.text.isascii()
    return number.need is Need.EQUAL and not (is_prose and number.end - number.start == 1) and not chinese.is_example
