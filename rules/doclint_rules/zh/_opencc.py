"""OpenCC, loaded only when a page needs it: its table of Simplified phrases takes about 0.1 s."""

from collections.abc import Callable
from functools import cache


def convert(text: str, *conversions: str) -> str:
    for name in conversions:
        text = _converter(name)(text)
    return text


@cache
def _converter(name: str) -> Callable[[str], str]:
    from opencc import OpenCC

    converter: Callable[[str], str] = OpenCC(name).convert
    return converter
