from collections.abc import Iterator
from dataclasses import replace

from doclint._model.block import Kind
from doclint._model.issue import Issue, Related
from doclint._model.pair import Pair
from doclint._model.rule import rule
from doclint_rules._quoting import quote
from doclint_rules.translation._inline import code_differences
from doclint_rules.translation._listing import Change, listing_differences
from doclint_rules.translation._moved_code import is_moved
from doclint_rules.translation._report import differs, replaced, report
from doclint_rules.translation._retelling import is_retold_code
from doclint_rules.translation._survey import survey

_HABIT = 3
"""A difference that a page repeats so often has one cause."""


@rule(severity="error")
def code(pair: Pair) -> Iterator[Issue]:
    """Inline code, a listing, or an include that differs between the two pages.

    Readers copy code, so a flag that was corrected in one language still fails in the other. Each differing run
    of lines in a listing is one finding, and so is a difference that recurs in three or more places on a page.

    ```sh
    serve --port 8080  # start the server
    ```

    ```sh
    serve --prot 8080  # 启动服务器
    ```

    Instead, write `--port` in both. Comments, strings, sample output, and diagrams may be translated. Spacing,
    wrapping, and the kind of quotes may differ, and so may whether a word is set in backticks. A line that only prints
    a few words may stand on one side alone.

    Only the `strict` preset reports lines in another order or in another listing, and a listing that does the same
    in another style: with other names for what it declares, other words in what it prints, an unused import, other
    blanks to fill in, or the Chinese locale loaded. The same holds for inline code that the other page has close by,
    or that stands in an explanation that the translation adds to a paragraph.
    """
    in_listings: dict[tuple[str, str, bool], list[Issue]] = {}
    for match in survey(pair).facing:
        english, chinese = match.english[0], match.chinese[0]
        if english.runs and chinese.runs:
            if differences := code_differences(pair, match):
                yield from report(pair, match, differences, "code", strict=is_retold_code(pair, match, differences))
        elif english.kind is chinese.kind and english.kind in (Kind.CODE, Kind.OPAQUE):
            for change in listing_differences(*match):
                issue = _in_listing(pair, change)
                in_listings.setdefault((change.english.text, change.chinese.text, issue.strict), []).append(issue)
    for alike in in_listings.values():
        yield from alike if len(alike) < _HABIT else [_as_one(*alike)]


def _as_one(first: Issue, *others: Issue) -> Issue:
    message = f"{first.message} The same holds in {len(others)} more places."
    related = (*first.related, *(Related(other.place, "the same difference") for other in others))
    return replace(first, message=message, related=related)


def _is_listed_apart(pair: Pair, change: Change) -> bool:
    """Whether the lines that a listing lacks are in another listing of its page."""
    english, chinese = change.english, change.chinese
    piece, page, other = (
        (chinese, pair.chinese, pair.english) if chinese.text else (english, pair.english, pair.chinese)
    )
    code = piece.place.text
    return not (english.text and chinese.text) and is_moved(code, page, other)


def _in_listing(pair: Pair, change: Change) -> Issue:
    english, chinese, is_move, is_restyling = change
    if is_move or _is_listed_apart(pair, change):
        statement = f"The listings have {quote(english.text or chinese.text)} in different places."
        return replace(differs(pair, english.place, chinese.place, statement), strict=True)
    if english.text and chinese.text:
        return replace(replaced(pair, english, chinese, "code"), strict=is_restyling)
    statement = (
        f"Only the {'English' if english.text else 'Chinese'} listing has {quote(english.text or chinese.text)}."
    )
    return replace(differs(pair, english.place, chinese.place, statement), strict=is_restyling)
