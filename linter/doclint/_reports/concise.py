"""One line for each finding."""

from doclint._model.finding import Finding, Location, Outcome
from doclint._reports.summary import summary
from doclint._reports.terminal import printable

_COLOURS = {"error": "\x1b[1;31m", "warning": "\x1b[1;33m"}


def render(outcome: Outcome) -> str:
    return "\n".join([*map(headline, outcome.findings), *summary(outcome)])


def headline(finding: Finding) -> str:
    return f"{where(finding)}: {coloured(finding, f'{finding.severity} {finding.rule}')} {printable(finding.message)}"


def where(location: Location) -> str:
    return f"{printable(location.path)}:{location.line}:{location.column}"


def coloured(finding: Finding, text: str) -> str:
    return f"{_COLOURS[finding.severity]}{text}\x1b[0m"
