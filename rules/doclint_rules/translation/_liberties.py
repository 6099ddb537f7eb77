"""Tells the gaps that a translator usually leaves on purpose, which only the `strict` preset reports."""

import re
from collections.abc import Sequence

from doclint._model.block import Block, Kind
from doclint._model.inline import RunKind
from doclint._model.language import has_han
from doclint._model.pair import Pair
from doclint._translation.units import english_length
from doclint_rules.translation._gaps import Gap
from doclint_rules.translation._nearby import sibling
from doclint_rules.translation._targets import hosts, is_chinese_source, read_target

_SENTENCE_BREAK = r"[。！？].|[.!?:] [A-Z]"
_ON_CHINESE = "中文|中国|中國|国内|國內"
_REFERRAL = "[参參详詳][见見考阅閱]"
_LONGEST_POINTER = 180
_LONGEST_LABEL = 30


def is_liberty(lack: Gap, pair: Pair) -> bool:
    if lack.instead:
        return False
    if lack.page is pair.source:
        return _is_delegated(lack, pair) or _is_title_item(lack)
    return _is_split_off(lack, pair) or (lack.page is pair.chinese and _is_for_chinese_readers(lack, pair))


def _is_delegated(lack: Gap, pair: Pair) -> bool:
    """Whether the Chinese page sends its readers to a Chinese source, in place of an explanation."""
    if lack.page is not pair.english or any(block.kind is not Kind.PARAGRAPH for block in lack.blocks):
        return False
    pointers = (match.chinese[0] for match in lack.beside if re.search(_REFERRAL, match.chinese[0].text))
    links = (link for block in pointers if english_length(block.text) < _LONGEST_POINTER for link in block.links)
    return any((target := read_target(link, pair.chinese)) and is_chinese_source(target) for link in links)


def _is_title_item(lack: Gap) -> bool:
    """Whether it is a list of one short item that serves as the title of the paragraph after it."""
    block, *more = lack.blocks
    items = block.enclosing(Kind.LIST)
    if more or not items or items.parent or items.text != block.text or not _is_plain(block):
        return False
    is_title = english_length(block.text) < _LONGEST_LABEL and block.text[-1:].isalpha()
    after = sibling(items, lack.page, 1)
    return is_title and after is not None and after.kind is Kind.PARAGRAPH


def _is_split_off(lack: Gap, pair: Pair) -> bool:
    """Whether it is one plain sentence, and a paragraph beside it has fewer sentences than its source."""
    block, *more = lack.blocks
    if more or block.parent or not _is_plain(block) or _sentences([block]) > 1:
        return False
    return any(_sentences(source) > _sentences(translation) for source, translation in map(pair.sides, lack.beside))


def _is_for_chinese_readers(lack: Gap, pair: Pair) -> bool:
    """Whether it is a section on the language or the country, or points to an article with a Chinese title."""
    block, *more = lack.blocks
    if block.kind is Kind.HEADING:
        return re.search(_ON_CHINESE, block.text) is not None
    if more or len(block.links) != 1 or english_length(block.text) > _LONGEST_POINTER:
        return False
    link = block.links[0]
    is_title = has_han(link.text) and 3 * english_length(link.text) > english_length(block.text)
    target = read_target(link, pair.chinese)
    return is_title and target is not None and bool(target.host) and target.host not in hosts(pair.english)


def _is_plain(block: Block) -> bool:
    is_text = block.kind is Kind.PARAGRAPH and all(run.kind is RunKind.TEXT for run in block.runs)
    return is_text and not block.links and not any(map(str.isdigit, block.text))


def _sentences(blocks: Sequence[Block]) -> int:
    return sum(1 + len(re.findall(_SENTENCE_BREAK, block.prose.text)) for block in blocks if block.runs)
