"""Reads numbers that are written in digits, with their scale and unit."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from math import prod
from typing import NamedTuple

from doclint._translation.number_words import SCALES, word_table

AMOUNT = " in "
"""Marks a value that carries its own unit."""


class Need(IntEnum):
    """What a translation owes a number."""

    NOTHING = auto()
    """It only counts off a heading or a step."""
    NO_OTHER = auto()
    """It may be put in words or left out, but not changed."""
    EQUAL = auto()


class Number(NamedTuple):
    start: int
    end: int
    values: frozenset[str]
    """Each thing that it may mean: `7B` is 7 as well as 7000000000."""
    need: Need
    unit: str = ""
    name: str = ""
    """The letters before the digits of a name such as GPIO5."""


_UNITS = word_table(
    "ns nanosecond nanoseconds 纳秒, us µs μs microsecond microseconds 微秒, ms millisecond milliseconds 毫秒,"
    "s sec secs second seconds 秒, min mins minute minutes 分钟 分鐘, h hr hrs hour hours 小时 小時 个小时,"
    "day days 天, week weeks 星期, % ％ percent, px pixel pixels 像素, byte bytes 字节 个字节, bit bits 比特,"
    "kb kib, mb mib, gb gib, tb tib, kb/s kib/s, mb/s mib/s, gb/s gib/s, tb/s tib/s, kbps, mbps, gbps,"
    "hz, khz, mhz, ghz, gflops gflop/s, tflops tflop/s, pflops pflop/s, mv, ma, mm, cm, km, kg, dbm"
)
_SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "day": 86400, "week": 604800}
_BYTES = {"byte": 0, "kb": 1, "mb": 2, "gb": 3, "tb": 4}
_SUFFIXES = {"k": (1e3, 2**10), "w": (1e4,), "m": (1e6, 2**20), "b": (1e9,), "t": (1e12,)}
_PLAIN = str.maketrans("０１２３４５６７８９．·−–", "0123456789..--")
_NOT_PLAIN = re.compile("[０-９．·−–]")
_BEFORE_COUNT = ("step ", "these ", "the following ")
_LONGEST_NAME = 40
_LETTERS = "abcdefghijklmnopqrstuvwxyz_"


@cache
def _pattern() -> re.Pattern[str]:
    scale = "(?:hundred|thousand|[mb]illion|trillion)|[多余]?[十百千]?[万萬亿億]{1,2}|千(?![克米瓦字兆])"
    return re.compile(
        rf"""(?=[0-9])
            (?P<digits> 0[xX][0-9a-fA-F]+
                      | (?<![\[,]) [0-9]{{1,3}} (?:,[0-9]{{3}})+ (?![0-9]) (?:\.[0-9]+)?
                      | (?:19|20)[0-9][0-9] (?=\.[01]?[0-9]\.|\.0[1-9]\b|\.1[0-2]\b)  # a date's year
                      | (?<=[12][09][0-9][0-9]\.) [0-9]+                              # and its month
                      | [01]?[0-9] (?=\.[0-3]?[0-9]/(?:19|20)[0-9][0-9]\b)            # a month before day and year
                      | [0-9]+ (?:\.[0-9]+)* )
            (?= (?: [ ]? (?:[-~～到至]|to|or) [ ]? [0-9.]{{1,9}} [ ]? (?P<shared_scale>{scale}) )? )
            (?: \+? [ -]? (?P<scale>{scale}) )?
            (?: (?P<gap> [ \xa0-]? )
                (?P<unit> [A-Za-zµμ]+ (?:/s(?![a-z]))? | [%％秒天倍] | [纳微毫]秒 | 分[钟鐘]
                        | 个?(?:小[时時]|字节) | 星期 | 像素 | 比特 ) )?
        """,
        re.VERBOSE,
    )


def key(value: float) -> str:
    return f"{value:.15g}"


def read_digits(text: str) -> Iterator[Number]:
    text = text.translate(_PLAIN) if _NOT_PLAIN.search(text) else text
    position = 0
    while match := _pattern().search(text, position):
        start, position = match.span("digits")
        before = text[max(start - _LONGEST_NAME, 0) : start]
        name = _name(before)
        word = (match["unit"] or "").lower()
        unit = "" if name else _UNITS.get(word, "")
        suffix = word if word.isascii() and not match["gap"] else ""
        end = match.end() if unit or suffix else max(position, match.end("scale"))
        values = _signed(_values(match, unit, suffix, before), before)
        need = (
            Need.EQUAL
            if unit or match["scale"]
            else _need(match["digits"], name, before, text[position : position + 3])
        )
        start -= all(value.startswith("-") for value in values)
        yield Number(start - len(name), end, frozenset(values), need, unit, "" if name == "v" else name)


def _name(before: str) -> str:
    rest = before.lower().rstrip(_LETTERS)
    name = before.lower()[len(rest) :]
    return "" if name == "x" and rest[-1:].isdigit() else name  # 16x16 is a product


def _need(digits: str, name: str, before: str, after: str) -> Need:
    if name:
        return Need.EQUAL if name == "v" and "." in digits else Need.NO_OTHER
    if len(digits) <= 2 and _is_enumerator(before.rstrip()[-1:], after):
        return Need.NOTHING
    in_name = before.endswith("-") and before[-2:-1].isalpha() and before[-2:].isascii()  # UTF-8
    in_name |= before.endswith("++")
    in_fraction = len(digits) == 1 and (before.endswith("/") or after.startswith("/"))
    is_word = (digits in ("0", "1") and not before.endswith("-")) or before.lower().endswith(_BEFORE_COUNT)
    return Need.NO_OTHER if in_name or in_fraction or is_word or after.startswith((".x", "D")) else Need.EQUAL


def _is_enumerator(mark: str, after: str) -> bool:
    """As in "2. Install", "(1)" and "first: 1. this; 2. that"."""
    if not mark:
        return after.startswith(tuple(".)）、。"))
    if mark in "(（[":
        return after.startswith(tuple(")）]"))
    return mark in ".;。；：" and after.startswith((". ", ")", "）"))


def _signed(values: set[str], before: str) -> set[str]:
    """A hyphen is no minus sign after a letter or a digit. It is one in "is -1", and may be in "默认-1" or "1 -2"."""
    if before.rstrip("了约 ").endswith(("降低", "下降", "减少", "減少")):  # "down by 5%" for -5%
        return values | {f"-{value}" for value in values}
    if not before.endswith("-") or (before[-2:].isascii() and before[-2:-1].isalnum()):
        return values
    is_sure = before[-2:-1] in " ([:：（" and not before[-3:-2].isdigit()
    return {f"-{value}" for value in values} | (set() if is_sure else values)


def _values(match: re.Match[str], unit: str, suffix: str, before: str) -> set[str]:
    digits = match["digits"].lower()
    if digits.startswith("0x"):
        return {key(int(digits, 16)) if len(digits) < 14 else digits}
    if digits.count(".") > 1 or len(digits) > 15:
        return {digits.replace(",", ""), digits.removesuffix(".0")}
    value = float(digits.replace(",", "")) * _factor(match["scale"])
    values = {value, *(value * factor for factor in _SUFFIXES.get(suffix, ()))}
    if not match["scale"]:
        values.add(value * _factor(match["shared_scale"]))  # "1 to 2 million"
    if match["unit"] == "倍" and any(word in before[-6:] for word in "高升快增"):
        values.add(value + 1)  # faster by 3 times is 4 times as fast
    return {*map(key, values), *_amounts(value, unit)}


def _factor(scale: str | None) -> float:
    return prod(SCALES.get(word, 1) for word in ([scale] if scale.isascii() else scale)) if scale else 1


def _amounts(value: float, unit: str) -> list[str]:
    """A time in seconds or a size in bytes, by which 60 s equals 1 min."""
    if unit in _SECONDS:
        return [f"{value * _SECONDS[unit]:.12g}{AMOUNT}seconds"]
    if unit in _BYTES:
        return [f"{key(value * base ** _BYTES[unit])}{AMOUNT}bytes" for base in (1000, 1024)]
    return []
