"""Compares the numbers and the inline code of facing text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from doclint._model.block import Block, Kind
from doclint._model.inline import RunKind
from doclint._model.language import has_han
from doclint._model.page import Page
from doclint._model.pair import Match, Pair
from doclint._translation.lexicon import chinese_meanings, english_meanings
from doclint._translation.numbers import differing_numbers, is_stated
from doclint._translation.units import total_length
from doclint_rules.translation._examples import is_same_example, names_mirror
from doclint_rules.translation._locales import without_locale
from doclint_rules.translation._moved_code import is_listing
from doclint_rules.translation._nearby import sibling, surroundings
from doclint_rules.translation._report import Difference, Piece, paired

_PLAIN_WORDS = re.compile(
    r"[A-Za-z][a-z]*(?:-[a-z]+)?|[A-Z]+|(?:[A-Za-z]+|[0-9.]+)(?: [A-Za-z]+)+|<[a-z]+(?: [a-z]+)+>"
)
_TABLE_READ = 4000
_LITERALS = frozenset({"true", "false", "none", "null"})
_CHINESE_MARKS = frozenset("，。、；：？！·～")


def number_differences(pair: Pair, match: Match) -> list[Difference]:
    """A number on one side only is no loss if the other page has it a block or two away, or in another cell."""
    if not (places := differing_numbers(*match)):
        return []
    found = (Difference(Piece(a, a.text) if a else None, Piece(b, b.text) if b else None) for a, b in places)
    return [
        Difference(a, b)
        for a, b in found
        if (a and (b or not _has_moved(a, match.english, match.chinese, pair.english, pair.chinese)))
        or (b and not _has_moved(b, match.chinese, match.english, pair.chinese, pair.english))
    ]


def _has_moved(number: Piece, ours: Sequence[Block], theirs: Sequence[Block], page: Page, their_page: Page) -> bool:
    """Whether the text around the other side states it as often as the text around ours.

    A sentence may also leave out a bare number that the other sentences of its page give.
    """
    if number.text.isdecimal() and not ours[0].enclosing(Kind.ROW) and number.text in _bare_numbers(their_page):
        return True
    here, there = (
        sum(is_stated(number.text, text) for text in surroundings(*side, reach=2))
        for side in ((ours, page), (theirs, their_page))
    )
    is_version = number.text.count(".") > 1  # a row may name it more than once
    return there >= (1 if is_version else max(here, 1)) or _is_tabulated(number, theirs[-1], their_page)


def _is_tabulated(number: Piece, block: Block, page: Page) -> bool:
    """Whether a sentence leaves a number to the table that it introduces."""
    after = sibling(block, page, 1)
    return after is not None and after.kind is Kind.TABLE and is_stated(number.text, after.place.text[:_TABLE_READ])


def pieces(blocks: Sequence[Block], kind: RunKind) -> list[Piece]:
    return [Piece(block.source.at(run), run.text) for block in blocks for run in block.runs if run.kind is kind]


def same_runs(match: Match, kind: RunKind) -> bool:
    """The common case, told cheaply."""
    english = {run.text for block in match.english for run in block.runs if run.kind is kind}
    return english == {run.text for block in match.chinese for run in block.runs if run.kind is kind}


def code_differences(pair: Pair, match: Match) -> list[Difference]:
    if same_runs(match, RunKind.CODE):
        return []
    english, chinese = ({_plain(piece.text): piece for piece in pieces(side, RunKind.CODE)} for side in match)
    lost, added = _without_respellings(
        [piece for key, piece in english.items() if key not in chinese and not is_listing(piece.text, pair.chinese)],
        [piece for key, piece in chinese.items() if key not in english and not is_listing(piece.text, pair.english)],
    )
    if len(lost) == len(added) and all(is_same_example(a.text, b.text) for a, b in zip(lost, added, strict=True)):
        return []
    # Chinese between backticks is a translated placeholder, label or message, and may stand for any English code.
    if is_translated := any(has_han(piece.text) for piece in added):
        lost = [piece for piece in lost if not (" " in piece.text and _PLAIN_WORDS.fullmatch(piece.text))]
    differences = paired(
        _unmentioned(lost, match.chinese, added), _unmentioned(added, match.english, lost), likeness=0.5
    )
    differences = [d for d in differences if not _is_localised(*d)]
    only_english = [] if is_translated else [a for a, b in differences if a and not b]
    only_chinese = [b for a, b in differences if b and not a]
    return [
        *filter(all, differences),
        *(Difference(piece, None) for piece in _missed(only_english, match.english, match.chinese, pair.chinese)),
        *(Difference(None, piece) for piece in _missed(only_chinese, match.chinese, match.english, pair.english)),
    ]


def _is_localised(english: Piece | None, chinese: Piece | None) -> bool:
    is_mirror = not english and chinese is not None and names_mirror(chinese.text)
    return is_mirror or any(piece and _is_chinese(piece.text) for piece in (english, chinese))


def _without_respellings(lost: list[Piece], added: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Without the names that the other side writes as plain words."""
    respelled: set[str] = set()
    for names, others in ((lost, added), (added, lost)):
        written = {other.text for other in others}
        for name in names:
            if (words := _as_words(name.text)) in written:
                respelled |= {name.text, words}
    return [a for a in lost if a.text not in respelled], [b for b in added if b.text not in respelled]


def _as_words(name: str) -> str:
    """`wasm` for `WASM`, or `block size` for `block_size`."""
    is_word = name.rstrip("+").isalnum() and name.isupper() and name.lower() not in _LITERALS
    return name.lower() if is_word else name.replace("_", " ")


def _is_chinese(code: str) -> bool:
    """In Han characters, a Chinese punctuation mark, or the name of the locale where English has that of another."""
    return has_han(code) or code in _CHINESE_MARKS or not without_locale(code)


def _plain(code: str) -> str:
    """Without the spacing, quotes, ellipses and call brackets that writers vary."""
    return without_locale("".join(code.split()).replace("'", '"').replace("...", "").strip('"').removesuffix("()"))


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall("[a-z0-9]+(?:_+[a-z0-9]+)*", text.lower())]


def _unmentioned(ours: list[Piece], blocks: Sequence[Block], rivals: list[Piece]) -> list[Piece]:
    """Without the code whose words the other side has outside backticks, or cut into other spans."""
    text = " ".join(run.text for block in blocks for run in block.runs if run.kind is not RunKind.COMMENT)
    prose = " ".join(block.prose.text for block in blocks).lower()
    vocabulary, in_other_case = set(_words(text)), {rival.text.lower() for rival in rivals}

    meanings = chinese_meanings(prose) if ours and not rivals else set()

    def is_mentioned(code: str) -> bool:
        if not (words := _words(code)):
            return code.strip() in text
        if vocabulary.issuperset(words):
            return True
        parts = code.lower().split("_")  # `batch_size` may be "batch size" or 批量大小
        return len(parts) > 1 and all(parts) and (" ".join(parts) in prose or english_meanings({*parts}) <= meanings)

    return [piece for piece in ours if piece.text.lower() in in_other_case or not is_mentioned(piece.text)]


def _missed(alone: list[Piece], ours: Sequence[Block], theirs: Sequence[Block], their_page: Page) -> Iterator[Piece]:
    """Of the code that only one side has, that which is a loss.

    Translators repeat a name for a pronoun and the reverse, and they translate words such as `string`. So a name
    must be missing from the whole page, or a good part of the text with it. For plain words it takes both.
    """
    nearby = " ".join(surroundings(theirs, their_page))
    size, their_size = total_length(ours), total_length(theirs)
    for piece in (piece for piece in alone if piece.text not in nearby):
        is_unknown = not _page_vocabulary(their_page).issuperset(_words(piece.text))
        is_cut = size - len(piece.text) > 1.4 * their_size + 20
        if (is_unknown and is_cut) if _PLAIN_WORDS.fullmatch(piece.text) else (is_unknown or is_cut):
            yield piece


@lru_cache(2)
def _bare_numbers(page: Page) -> frozenset[str]:
    text = " ".join(block.prose.text for block in page.document.texts if not block.enclosing(Kind.ROW))
    return frozenset(re.findall(r"(?a)(?<![\w.])\d{2,}(?!\.?\w)", text))


@lru_cache(2)
def _page_vocabulary(page: Page) -> frozenset[str]:
    blocks = (block for block in page.document.blocks if block.runs or block.kind is Kind.CODE)
    return frozenset(_words(" ".join(block.text for block in blocks)))
