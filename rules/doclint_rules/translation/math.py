import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from doclint._model.block import Block, Kind
from doclint._model.inline import RunKind
from doclint._model.issue import Issue
from doclint._model.pair import Match, Pair
from doclint._model.rule import rule
from doclint_rules.translation._inline import pieces, same_runs
from doclint_rules.translation._report import Difference, Piece, paired, report
from doclint_rules.translation._survey import survey

_WORDS = r"\\(?:text(?:rm|bf|it|sf|tt|normal)?|mbox)\s*\{[^{}]*\}|\\[a-z]+\s*\{[^{}\0-\x7f][^{}]*\}"
_BAR = r"\\(?:mid|[lr]?vert)(?![a-zA-Z])"
_RETOLD = "[一-鿿]{6}"
_LAYOUT = (
    r"\\(?:label|tag|begin|end)\{[^{}]*\}|\\(?:left|right|[Bb]igg?[lr]?|q?quad|displaystyle|limits|nonumber|rm)(?![a-zA-Z])"
    r"|\\(?:math(?:rm|it|cal|bf)|boldsymbol|operatorname)|\\[,;:! \\]|[\s{}&~]|[^\0-\u2fff]"
)


@rule(severity="error")
def math(pair: Pair) -> Iterator[Issue]:
    r"""A formula that differs between the two pages, or that only one side of a paragraph has.

    A formula has no language, so one of the two is wrong or out of date.

    ```markdown
    The degree is $\gcd(S, 32)$.
    ```

    ```markdown
    冲突度为 $\gcd(S, 16)$。
    ```

    Instead, write the same formula in both. Spacing, braces, and the words in `\text{...}` may differ, and a
    single symbol may be math on one page and plain text on the other.
    """
    if not any(
        mark in page.source.text for page in (pair.english, pair.chinese) for mark in ("$", "math", "\\(", "\\[")
    ):
        return
    for match in survey(pair).facing:
        if not _is_plainly_equal(match):
            english, chinese = _formulas(match.english), _formulas(match.chinese)
            differences = paired(
                _alone(english, chinese, match.chinese), _alone(chinese, english, match.english), likeness=0.5
            )
            differences = [d for d in differences if (_is_change(d) if all(d) else _is_loss(d, english, chinese))]
            yield from report(pair, match, differences, "formula")


def _is_plainly_equal(match: Match) -> bool:
    return all(block.kind is not Kind.MATH for side in match for block in side) and same_runs(match, RunKind.MATH)


def _formulas(blocks: Sequence[Block]) -> dict[str, Piece]:
    displayed = [Piece(block.place, block.text) for block in blocks if block.kind is Kind.MATH]
    return {_plain(piece.text): piece for piece in (*displayed, *pieces(blocks, RunKind.MATH))}


def _plain(formula: str) -> str:
    bare = re.sub(_LAYOUT, "", re.sub(_WORDS, "", re.sub(_BAR, "|", normalize("NFKC", formula))))
    return re.sub(r"\\[dt]frac", r"\\frac", bare).rstrip(".,;")


def _alone(ours: dict[str, Piece], theirs: dict[str, Piece], their_blocks: Sequence[Block]) -> list[Piece]:
    """The formulas that the other side has neither as math, whole or in parts, nor as plain text."""
    if "".join(ours) == "".join(theirs):
        return []
    prose = "".join(run.text for block in their_blocks for run in block.runs if run.kind is not RunKind.MATH)
    text = _plain(prose)
    return [piece for key, piece in ours.items() if key not in theirs and key not in text]


def _is_change(difference: Difference) -> bool:
    """A sentence may call a symbol `s` or `s_t`, and a formula may be retold with words in it."""
    if difference.chinese and re.search(_RETOLD, re.sub(_WORDS, "", difference.chinese.text)):
        return False
    short, long = sorted((_plain(piece.text) for piece in difference if piece), key=len)
    return not (long.startswith(f"{short}_") and _is_symbol(long))


def _is_loss(difference: Difference, english: dict[str, Piece], chinese: dict[str, Piece]) -> bool:
    """Whether a formula that only one side has is more than a symbol, or a part of a formula opposite."""
    sides = zip(difference, (chinese, english), strict=True)
    return any(
        piece and not _is_symbol(piece.text) and _plain(piece.text) not in " ".join(other) for piece, other in sides
    )


def _is_symbol(formula: str) -> bool:
    """Such as `x`, `s_t` or `Q(s, a)`, which a sentence may name or leave out."""
    return not re.search(
        r"[-+=<>/]|\\(?:frac|sum|prod|int|times|cdot|[lg]eq?|approx|equiv|sim|in)(?![a-z])",
        re.sub(r"[_^]\{[^{}]*\}", "", formula),
    )
