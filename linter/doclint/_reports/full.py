"""Each finding with its source line, and the place marked beneath it."""

from doclint._model.finding import Finding, Location, Outcome
from doclint._reports.concise import coloured, headline, where
from doclint._reports.summary import summary
from doclint._reports.terminal import display_width, printable

_BEFORE, _SHOWN = 40, 100
"""How many characters of a long line are shown before the place, and in all."""


def render(outcome: Outcome) -> str:
    return "\n".join([*("\n".join(_lines(finding)) for finding in outcome.findings), *summary(outcome)])


def _lines(finding: Finding) -> list[str]:
    lines = [headline(finding), *_quoted(finding, finding, "^")]
    for related in finding.related:
        place = f"{where(related)} {printable(related.message)}"
        lines += [f"  see {place.rstrip()}", *_quoted(finding, related, "-")]
    return [*lines, ""]


def _quoted(finding: Finding, location: Location, mark: str) -> list[str]:
    text = location.source_line
    if not text.strip() and location.column == location.end_column:
        return []
    start = location.column - 1
    end = location.end_column - 1 if location.end_line == location.line else len(text)
    left = max(0, min(start - _BEFORE, len(text) - _SHOWN))
    right = left + _SHOWN
    before, marked, after = (
        printable(part).replace("\t", "    ")
        for part in (text[left:start], text[start : min(end, right)], text[end:right])
    )
    before = "…" * (left > 0) + before
    underline = " " * display_width(before) + coloured(finding, mark * max(display_width(marked), 1))
    return [
        f"{location.line:>6} | {before}{marked}{after}{'…' * (right < len(text))}",
        f"{'':>6} | {underline}",
    ]
