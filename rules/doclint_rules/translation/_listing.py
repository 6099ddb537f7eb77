"""Compares two listings line by line, leaving out what a translator may change."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from html import unescape
from typing import NamedTuple
from unicodedata import normalize

from doclint._model.block import Block
from doclint._model.language import has_han
from doclint._model.source import Place
from doclint_rules.translation._examples import PRINT_CALL, is_same_example, names_mirror
from doclint_rules.translation._locales import has_locale, without_locale
from doclint_rules.translation._report import Piece, span
from doclint_rules.translation._restyling import Styles

_STRING = r"""(?<!\\)"(?>(?:[^"\\\n]++|\\.)*)"|(?<![A-Za-z]{2})(?<!\\)'(?>(?:[^'\\\n]++|\\.)*)'"""
_COMMENTS = {
    "#": r"(?<![^\s;,)])#(?![!\[]|(?:include|define|pragma|if|ifn?def|else|endif)\b).*|#[ ].*",
    "//": r"(?<![:/\w])//.*|//[ ].*",
    "/*": r"(?<![\w/.*])/\*(?s:.*?)(?:\*/|\Z)",
    "<!--": r"<!--(?s:.*?)(?:-->|\Z)",
    '"""': r'''^[ \t]*r?(?:"""(?s:.*?)(?:"""|\Z)|\'\'\'(?s:.*?)(?:\'\'\'|\Z))''',
    "--": r"(?<!\S)--[ ].*",
    ";": r"(?<!\S);.*",
    "%": r"(?<!\S)%.*",
}
_SYNTAXES = {
    ("#", '"""'): "python py python3 pycon ipython",
    ("//", "/*"): "c cpp c++ cuda cu rust rs go java kotlin swift csharp cs css less scss",
    ("--", "/*", "#"): "sql lua haskell",
    (";", "#"): "ini lisp clojure asm",
    ("%",): "tex latex matlab erlang",
}
_MARKERS = {language: markers for markers, languages in _SYNTAXES.items() for language in languages.split()}
_ANY_LANGUAGE = ("#", "//", "/*", "<!--", '"""')
_PROSE = frozenset("md markdown mermaid graphviz dot digraph graph uml plantuml blockdiag seqdiag packetdiag".split())
_PLACEHOLDER = re.compile(r"[<{]([A-Za-z]+(?:[ _-][A-Za-z]+)+)[>}]")
"""`<node-name>` and `{node name}` are one."""
_NO_BRACKETS = str.maketrans("", "", "()")
"""A formatter adds them to wrap a line."""
_BRACKETED_VALUE = re.compile(r"=\(([^(),]+)\)$")
_FIXED_MESSAGE = re.compile(PRINT_CALL + r'"[^"{%0-9]{1,40}"\)')
"""A line that prints a few words, which one side may leave out as it may a comment."""
_BORDER = re.compile("[-=|+─-╿]{8,}")
"""Of a drawing or a table, whose width follows its text."""
_DATA = frozenset({"yaml", "yml", "toml"})
_MOST_LINES = 1000
"""Longer stretches are not searched for the lines that they share."""


class _Line(NamedTuple):
    key: str
    """What is compared."""
    piece: Piece


class Change(NamedTuple):
    """A side that lacks the lines has an empty piece where they would be."""

    english: Piece
    chinese: Piece
    is_move: bool = False
    is_restyling: bool = False


def listing_differences(english: Sequence[Block], chinese: Sequence[Block]) -> list[Change]:
    """One for each run of lines that differs, or one in all if the lines differ only in their order."""
    if [block.text for block in english] == [block.text for block in chinese]:
        return []
    language = english[0].name or chinese[0].name
    if language in _PROSE and any(has_han(block.text) for block in chinese):
        return []
    ours, theirs = ([_without_comments(block, language) for block in side] for side in (english, chinese))
    if " ".join(ours).split() == " ".join(theirs).split():
        return []
    left, right = list(_lines(english, ours)), list(_lines(chinese, theirs))
    unequal = (run for run in _changed(left, right) if not (language in _DATA and _same_data(left, right, *run)))
    runs = [part for run in unequal for part in _untranslated(left, right, *run)]
    if not (changed := _without_moves(left, right, runs)):
        return [Change(_piece(left, a, english), _piece(right, b, chinese), is_move=True) for a, b in runs[:1]]
    runs = changed
    if 3 * sum(len(a) + len(b) for a, b in runs) > 2 * (len(left) + len(right)):  # written anew
        runs = [(range(runs[0][0].start, runs[-1][0].stop), range(runs[0][1].start, runs[-1][1].stop))]
    styles = Styles("\n".join(ours), "\n".join(theirs))
    pieces = ((_piece(left, a, english), _piece(right, b, chinese)) for a, b in runs)
    return [Change(a, b, is_restyling=styles.explain(a.text, b.text)) for a, b in pieces]


def _without_comments(block: Block, language: str) -> str:
    """The code that a reader sees, line for line, with spaces where its comments were."""
    lines = block.text.split("\n")
    shown = "\n".join(unescape(line).replace("\n", " ") for line in lines) if _is_escaped(block) else block.text
    return _comment_or_string(_MARKERS.get(language, _ANY_LANGUAGE)).sub(_blanked, shown)


@cache
def _comment_or_string(markers: tuple[str, ...]) -> re.Pattern[str]:
    comments = "|".join(_COMMENTS[marker] for marker in markers)
    return re.compile(f"""(?=[#/<;%"'-]|^)(?:(?P<comment>{comments})|{_STRING})""", re.MULTILINE)


def _blanked(found: re.Match[str]) -> str:
    return "\n".join([" " * len(line) for line in found[0].split("\n")]) if found["comment"] else found[0]


def _is_escaped(block: Block) -> bool:
    return block.options.get("escaped") == "html"


def _lines(blocks: Sequence[Block], codes: list[str]) -> Iterator[_Line]:
    for block, code in zip(blocks, codes, strict=True):
        written, is_escaped = block.text.split("\n"), _is_escaped(block)
        lines = block.content.lines if block.content else ()
        for text, source, line in zip(code.split("\n"), written, lines, strict=False):
            if key := _key(text):
                marked = source if is_escaped else text  # an entity is longer than its character
                start, end = line.offset + len(marked) - len(marked.lstrip()), line.offset + len(marked.rstrip())
                yield _Line(key, Piece(block.source.place(start, end), text.strip()))


@lru_cache(1024)  # the two sides share most of their lines
def _key(line: str) -> str:
    """Without a prompt, and without what formatters disagree on."""
    bare = without_locale(normalize("NFC", line).strip().removeprefix("$ ").removeprefix(">>> "))
    bare = _PLACEHOLDER.sub(lambda found: f"<{re.sub('[ _-]', '', found[1]).lower()}>", bare)
    key = "".join(bare.split()).replace("'", '"').strip(",;").rstrip("\\")
    key = _BRACKETED_VALUE.sub(r"=\1", key)
    return "" if key in ("...", "…", "{}") or _BORDER.fullmatch(key) else key


def _changed(left: list[_Line], right: list[_Line]) -> Iterator[tuple[range, range]]:
    ours, theirs = [line.key for line in left], [line.key for line in right]
    start, end, other_end = 0, len(ours), len(theirs)
    while start < min(end, other_end) and ours[start] == theirs[start]:
        start += 1
    while start < min(end, other_end) and ours[end - 1] == theirs[other_end - 1]:
        end, other_end = end - 1, other_end - 1
    if max(end, other_end) - start > _MOST_LINES:
        yield range(start, end), range(start, other_end)
        return
    for operation, i, i_end, j, j_end in SequenceMatcher(None, ours[start:end], theirs[start:other_end]).get_opcodes():
        if operation != "equal":
            yield range(start + i, start + i_end), range(start + j, start + j_end)


def _same_data(left: list[_Line], right: list[_Line], a: range, b: range) -> bool:
    """Whether the lines differ only in optional quotes, or in how they write a list."""
    ours, theirs = (
        re.sub(r'[\[\]",]', "", "".join(lines[n].key.removeprefix("-") for n in run))
        for lines, run in ((left, a), (right, b))
    )
    return ours == theirs


def _without_moves(left: list[_Line], right: list[_Line], runs: list[tuple[range, range]]) -> list[tuple[range, range]]:
    """Without the lines that only stand elsewhere, and the closing brackets that go with another difference."""
    lost, added = (Counter(lines[n].key for run in runs for n in run[side]) for side, lines in enumerate((left, right)))
    if lost == added:
        return []
    changed = {key for key in (lost - added) + (added - lost) if any(map(str.isalnum, key))}
    return [
        (a, b)
        for a, b in runs
        if not changed or any(left[n].key in changed for n in a) or any(right[n].key in changed for n in b) or (a and b)
    ]


def _untranslated(left: list[_Line], right: list[_Line], a: range, b: range) -> Iterator[tuple[range, range]]:
    """The parts of a differing run that neither wrapping nor translation explains."""
    ours, theirs = ("".join(lines[n].key for n in run).replace(",", "") for lines, run in ((left, a), (right, b)))
    breaks, other_breaks = (
        [len(lines[n].key.translate(_NO_BRACKETS)) for n in run] for lines, run in ((left, a), (right, b))
    )
    is_rewrapped = breaks != other_breaks and ours.translate(_NO_BRACKETS) == theirs.translate(_NO_BRACKETS)
    if ours == theirs or is_rewrapped or (not a and all(_is_for_china(right[n].piece.text) for n in b)):
        return
    if len(a) == len(b):
        unequal = [n for n in range(len(a)) if not _translates([left[a[n]]], [right[b[n]]])]
        if unequal:
            yield a[unequal[0] : unequal[-1] + 1], b[unequal[0] : unequal[-1] + 1]
    elif not _translates(left[a.start : a.stop], right[b.start : b.stop]) and not _adds_message(left, right, a, b):
        yield a, b


def _adds_message(left: list[_Line], right: list[_Line], a: range, b: range) -> bool:
    ours, theirs = (
        [lines[n] for n in run if not _FIXED_MESSAGE.fullmatch(lines[n].key)] for lines, run in ((left, a), (right, b))
    )
    if "".join(line.key for line in ours) == "".join(line.key for line in theirs):
        return True
    return len(ours) == len(theirs) and _translates(ours, theirs)


def _is_for_china(line: str) -> bool:
    """Such as loading a locale or choosing a mirror."""
    return has_locale(line) or names_mirror(line)


def _translates(english: list[_Line], chinese: list[_Line]) -> bool:
    """Whether lines are equal but for their strings. Chinese outside a string is output or a drawing."""
    ours, theirs = (" ".join(line.piece.text for line in lines) for lines in (english, chinese))
    if not has_han(ours + theirs):
        return [line.key for line in english] == [line.key for line in chinese] or is_same_example(ours, theirs)
    ours, theirs = (re.sub(f"{_STRING}|`[^`]*`", " ", text) for text in (ours, theirs))
    return re.findall(r"\w+", ours) == re.findall(r"\w+", theirs) or has_han(ours + theirs)


def _piece(lines: list[_Line], run: range, blocks: Sequence[Block]) -> Piece:
    if not run:
        return Piece(lines[max(run.start - 1, 0)].piece.place if lines else span(blocks), "")
    first, last = lines[run[0]].piece.place, lines[run[-1]].piece.place
    return Piece(Place(first.source, first.start, last.end), " ".join(lines[n].piece.text for n in run))
