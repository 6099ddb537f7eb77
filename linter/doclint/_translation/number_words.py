"""Reads numbers that are written in English words or Chinese numerals."""

import re
from collections.abc import Iterator


def word_table(text: str) -> dict[str, str]:
    """From groups of words that are parted by commas: each word to the first of its group."""
    return {word: group.split()[0] for group in text.split(",") for word in group.split()}


SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
SCALES |= {"十": 10, "百": 1e2, "千": 1e3, "万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}

_ENGLISH = word_table(
    "0 zero zeros no none, 1 one first once single a an each every per january jan, 0.5 half,"
    "2 two second twice double doubles doubled doubling both dual pair couple binary square squared february feb,"
    "3 three third triple march mar, 4 four fourth quad april apr, 5 five fifth may, 6 six sixth june jun,"
    "7 seven seventh july jul, 8 eight eighth octal august aug, 9 nine ninth september sep sept,"
    "10 ten tenth tens decade decimal october oct, 11 eleven eleventh november nov,"
    "12 twelve twelfth dozen december dec, 13 thirteen, 14 fourteen, 15 fifteen, 16 sixteen hex hexadecimal,"
    "17 seventeen, 18 eighteen, 19 nineteen, 20 twenty, 30 thirty, 40 forty, 50 fifty, 60 sixty, 70 seventy,"
    "80 eighty, 90 ninety"
)
_CHINESE = word_table("0 零 〇, 1 一, 2 二 两 兩, 3 三, 4 四, 5 五, 6 六, 7 七, 8 八, 9 九")
_CHINESE_HINTS = {"无": 0, "無": 0, "半": 0.5, "单": 1, "單": 1, "首": 1, "每": 1, "双": 2, "雙": 2, "倍": 2, "俩": 2}
_CHINESE_HINTS |= {"数量级": 10, "數量級": 10}
_COUNTS = frozenset("two three four five six seven eight nine ten eleven twelve".split())
_ENGLISH_COUNT = (
    rf"(?i)(?<!ty.)\b(?:{'|'.join(sorted(_COUNTS))})\b(?![ -](?:{'|'.join(filter(str.isascii, SCALES))}|dozen))"
)
_CHINESE_COUNT = "(?<![零一二两三四五六七八九十百千万几数第])[两兩三四五六七八九十](?=[个個种種步次条條项項层層类類])"


def english_counts(text: str) -> Iterator[tuple[int, int, float]]:
    """The words that can only be a count, each with its start, end and value."""
    if not _COUNTS.isdisjoint(text.lower().split()):
        yield from (
            (*word.span(), float(_ENGLISH[word[0].lower()])) for word in re.finditer(_ENGLISH_COUNT, text, re.ASCII)
        )


def chinese_counts(text: str) -> Iterator[tuple[int, int, float]]:
    return ((*word.span(), _numeral(word[0])) for word in re.finditer(_CHINESE_COUNT, text))


def possible_values(text: str) -> set[float]:
    """Every number that words may stand for. Too many do no harm, since none of them needs an equal."""
    values = {*_english_values(text), *_chinese_values(text)}
    return values | {50} if 0.5 in values else values


def _english_values(text: str) -> Iterator[float]:
    total = group = 0.0
    for word in re.findall("[a-z]+", text.lower()):
        if word in _ENGLISH:
            group += float(_ENGLISH[word])
            yield from (float(_ENGLISH[word]), total + group)
        elif scale := SCALES.get(word.removesuffix("s")):
            total, group = (total, (group or 1) * scale) if scale == 100 else (total + (group or 1) * scale, 0)
            yield total + group
        elif word != "and":
            total = group = 0


def _chinese_values(text: str) -> Iterator[float]:
    yield from (value for hint, value in _CHINESE_HINTS.items() if hint in text)
    for numeral in re.findall("[零〇一二两兩三四五六七八九十百千万萬亿億]{1,20}", text):
        digits = [_CHINESE[character] for character in numeral if character in _CHINESE]
        if len(digits) == len(numeral):  # a year, or a guess such as 两三
            yield from map(float, (*digits, "".join(digits)))
        else:
            yield _numeral(numeral)


def _numeral(numeral: str) -> float:
    total = group = digit = 0.0
    for character in numeral:
        if character in _CHINESE:
            digit = float(_CHINESE[character])
        elif (scale := SCALES[character]) < 1e4:
            group, digit = group + (digit or 1) * scale, 0
        else:
            total = total + (group + digit) * scale if total > scale else (total + group + digit or 1) * scale
            group = digit = 0
    return total + group + digit
