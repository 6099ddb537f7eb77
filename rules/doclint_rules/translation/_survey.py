"""What every translation rule needs to know of a pair before it compares anything."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from doclint._model.block import Block, Kind
from doclint._model.document import Document, Format
from doclint._model.inline import Mark, RunKind
from doclint._model.language import has_han
from doclint._model.page import Page
from doclint._model.pair import Match, Pair
from doclint_rules.translation._locales import has_locale

_LANGUAGE_NAMES = frozenset(
    "english en eng chinese zh cn simplified traditional 中文 简体中文 繁體中文 繁体中文 简体 繁體 英文 英语".split()
    + "中文版 英文版 中文文档 英文文档".split()
)
_FUNCTION_WORDS = frozenset(
    "the a an is are was be to of and or in on for with that this it you can will if when not by from".split()
)
_CITATION = re.compile(
    r"\A.{0,30}(?:[Ee]rror|Exception):|\bet al\b|, [A-Z]\.[ ,]|\barXiv\b|\ACopyright |\ALicensed under "
)
"""A reference, an error message, or a legal notice."""
_LONGEST_SWITCHER = 160
_CREDIT = (
    r"\W*(?:Original|Translat(?:ors?|ed by)|[翻校]?[译譯][者注註]?|[审審]?校[对對]?|原文(?:链接|地址)?)\s*(?:[:：]|$)"
)
_NOTICE = (
    r"(?i)(?:this (?:page|document)|[本此][页頁文]).{0,40}(?:translated (?:by|from|with)|(?:由|使用).{1,20}翻[译譯])"
)
_UNTRANSLATED = (
    "(?i)not (?:yet )?(?:available in (?:English|Chinese)|(?:been )?translated yet)"
    "|(?:maintained|only available) in (?:English|Chinese)|[尚暂还][未没]有?翻译"
)
_LONGEST_NOTICE = 200
_MOST_FIELDS = 12
_LONGEST_INDENT = 20
_SAMPLE = 30
"""So many paragraphs show that a page is translated."""
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”')


class State(Enum):
    COMPARABLE = auto()
    STILL_ENGLISH = auto()
    STILL_CHINESE = auto()
    INCLUDED = auto()
    """One page has nothing of its own, only an include."""
    STUB = auto()
    """One page opens by saying that it is not translated."""
    DIVERGED = auto()
    """Under a third of the blocks have a match."""


@dataclass(frozen=True, slots=True)
class Survey:
    state: State
    matches: list[Match]
    """Without switchers and translators' notes. Empty unless the pair is comparable: it then gets one finding."""
    facing: list[Match]
    texts: list[Match]
    """The facing matches that have text on both sides."""


@lru_cache(1)
def survey(pair: Pair) -> Survey:
    state = _state(pair)
    switchers = set(filter(_names_languages, pair.english.document.texts + pair.chinese.document.texts))
    matches = [
        match
        for match in (pair.matches if state is State.COMPARABLE else ())
        if not (switchers and switchers.issuperset(match.english + match.chinese))
        and (match.english or not _is_credit(match.chinese[0], pair.chinese.document))
    ]
    facing = [match for match in matches if match.english and match.chinese]
    return Survey(state, matches, facing, [m for m in facing if m.english[0].runs and m.chinese[0].runs])


def _state(pair: Pair) -> State:
    if pair.chinese.document.format is Format.CATALOG:
        return State.COMPARABLE
    if any(_is_include(page) for page in (pair.english, pair.chinese)):
        return State.INCLUDED
    if _is_stub(pair.english, pair.chinese) or _is_stub(pair.chinese, pair.english):
        return State.STUB
    if _is_untranslated(pair.chinese, _has_chinese, is_english):
        return State.STILL_ENGLISH
    if pair.english.chinese_text and _is_untranslated(pair.english, is_english, is_chinese):
        return State.STILL_CHINESE
    blocks, matched = pair.coverage
    return State.DIVERGED if 3 * matched < blocks and blocks - matched > 2 else State.COMPARABLE


def _is_include(page: Page) -> bool:
    return not page.document.texts and any(block.name.endswith("include") for block in page.document.children)


def _is_stub(page: Page, other: Page) -> bool:
    is_short = 2 * len(page.document.texts) < len(other.document.texts)
    return is_short and any(says_untranslated(block) for block in page.document.texts[:2])


def says_untranslated(block: Block) -> bool:
    return len(block.text) < _LONGEST_NOTICE and re.search(_UNTRANSLATED, block.text) is not None


def _is_untranslated(page: Page, is_own: Callable[[Block], bool], is_foreign: Callable[[Block], bool]) -> bool:
    """Whether hardly any of a page's paragraphs are in its own language."""
    paragraphs = page.document.of_kind(Kind.PARAGRAPH)
    foreign = sum(map(is_foreign, paragraphs[:: len(paragraphs) // _SAMPLE + 1]))
    return foreign > 0 and sum(map(is_foreign, paragraphs)) > max(9 * sum(map(is_own, paragraphs)), 1)


def _has_chinese(block: Block) -> bool:
    return has_han(block.prose.text) and not _names_languages(block)


def _own_words(block: Block) -> str:
    """Without the titles and messages that it cites: links, emphasis and quotations."""
    cited = Mark.LINK | Mark.EMPHASIS
    words = (run.text if run.kind is RunKind.TEXT and not run.marks & cited else " " for run in block.runs)
    return _QUOTED.sub(" ", "".join(words))


def is_english(block: Block) -> bool:
    """Whether a block is an English sentence, and not only names."""
    if block.prose.text.count(" ") < 4 or has_han(block.prose.text):
        return False
    if _CITATION.search(block.prose.text):
        return False
    words = _own_words(block).split()
    plain = sum(word.isalpha() and word.islower() for word in words)
    return len(words) >= 5 and 2 * plain >= len(words) and any(word.lower() in _FUNCTION_WORDS for word in words)


def is_chinese(block: Block) -> bool:
    """Whether a block is a Chinese sentence, and not English with a Chinese name in it."""
    if not has_han(block.prose.text):
        return False
    words = _own_words(block)
    return sum(map(has_han, words)) >= max(6, 2 * len(re.findall("[A-Za-z]+", words)))


def _is_credit(block: Block, document: Document) -> bool:
    """Whether it is about the translation: who made it, from what, and how."""
    if block.kind is Kind.OPAQUE:  # a notice above the title, from a file that is named for the language
        is_on_top = not document.headings or block.start < document.headings[0].start
        return is_on_top and any(has_locale(link.target.rpartition("/")[2]) for link in block.links)
    if len(block.text) < _LONGEST_NOTICE and re.search(_NOTICE, block.text):
        return True
    fields = block.enclosing(Kind.LIST)
    labels = fields.children[:_MOST_FIELDS] if fields and fields.name == "field" else [block]
    if block.kind is Kind.CODE:  # the names under "Translators::", near the top
        labels = [above for above in document.texts[:_MOST_FIELDS] if 0 <= block.start - above.end < _LONGEST_INDENT]
    note = block.enclosing(Kind.ADMONITION, Kind.QUOTE)
    return any(re.match(_CREDIT, label.text) for label in (*labels, *(note.children[:1] if note else ())))


def _names_languages(block: Block) -> bool:
    """Whether a block is a line of links to the page in other languages."""
    if not block.runs or not (block.links or block.runs[0].role) or block.kind is not Kind.PARAGRAPH:
        return False
    if len(block.prose.text) > _LONGEST_SWITCHER:
        return False
    if _LANGUAGE_NAMES.isdisjoint(re.findall(r"\w+", " ".join([run.text for run in block.runs]).lower())):
        return False
    words = [(word, run) for run in block.runs for word in re.findall(r"\w+", run.text.lower())]
    others = [run for word, run in words if word not in _LANGUAGE_NAMES]
    unlinked = sum(not run.marks & Mark.LINK for run in others)
    return len(others) < len(words) and unlinked <= 4 and len(others) <= 2 * len(block.links) + 2
