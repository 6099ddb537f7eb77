import re
from collections.abc import Iterator

from doclint._model.document import Format
from doclint._model.issue import Fix, Issue
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint._model.source import Edit
from doclint_rules.text._verbatim import Verbatim

_BLANK_LINES = re.compile(r"^[ \t]*+\n(?P<extra>(?>(?:[ \t]*+\n)+))", re.MULTILINE)


@rule(strict=True, fixes=True)
def blank_lines(page: Page) -> Iterator[Issue]:
    """More than one blank line in a row.

    The page looks the same with one, and uneven gaps make its source harder to scan. Keep one.

    Blank lines in listings are left alone.
    """
    if page.document.format not in (Format.MARKDOWN, Format.RST):
        return
    if not (gaps := list(_BLANK_LINES.finditer(page.source.text))):
        return
    verbatim = Verbatim(page.document)
    for gap in gaps:
        if gap.start() not in verbatim:
            start, end = gap.span("extra")
            count = gap[0].count("\n")
            message = f"{count} blank lines stand in a row. Keep one."
            yield Issue(page.source.place(start, end - 1), message, Fix.of(Edit(start, end, "")))
