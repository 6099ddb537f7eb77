"""The output of `doclint claims`."""

from dataclasses import dataclass, field
from typing import Any

from click import style

from doclint._claims import Claim
from doclint._claims.quantities import Quantity
from doclint._model.project import Project
from doclint._model.source import Place
from doclint._reports.json import dumps
from doclint._reports.terminal import count, display_width, printable

Json = dict[str, Any]


@dataclass(slots=True)
class Listing:
    claims: list[Json] = field(default_factory=list)
    problems: list[Json] = field(default_factory=list)
    """What keeps the list from being whole: unreadable files and wrong comments."""
    suggestions: list[Json] | None = None
    """None unless they were asked for."""
    skeleton: str = ""

    @property
    def bound(self) -> int:
        return sum(claim["bound"] for claim in self.claims)


def claim_json(claim: Claim, project: Project) -> Json:
    """The object that `claims` and `verify` print. Fields may be added, never removed."""
    return _span(claim.place, project) | {
        "text": claim.text,
        "unit": claim.unit,
        "gpu": claim.conditions.gpu,
        "bound": True,
        "inherited": claim.inherited,
        "expression": claim.expression.text,
    }


def unbound_json(result: Quantity, gpu: str | None, project: Project) -> Json:
    """The same object for a number that nothing binds."""
    unbound = {"bound": False, "inherited": False, "expression": None}
    return _span(result.place, project) | {"text": result.text, "unit": result.symbol, "gpu": gpu, **unbound}


def place_json(place: Place, project: Project) -> Json:
    line, column = place.source.position(place.start)
    return {"path": project.display(place.source.path), "line": line, "column": column}


def _span(place: Place, project: Project) -> Json:
    end_line, end_column = place.source.position(place.end)
    return place_json(place, project) | {"end_line": end_line, "end_column": end_column}


def as_json(listing: Listing) -> str:
    summary = {"claims": len(listing.claims), "bound": listing.bound}
    fields = {"claims": listing.claims, "problems": listing.problems, "summary": summary}
    drafts = {} if listing.suggestions is None else {"suggestions": listing.suggestions, "skeleton": listing.skeleton}
    return dumps(fields | drafts)


def as_text(listing: Listing) -> str:
    lines = _table(listing.claims) if listing.suggestions is None else _drafts(listing.suggestions, listing.skeleton)
    lines += [f"{_place(p)}: {style(printable(p['message']), fg='yellow')}" for p in listing.problems]
    return "\n".join([*lines, style(_summary(listing), bold=True)])


def _summary(listing: Listing) -> str:
    if not listing.claims:
        return "Found no performance results."
    share = 100 * listing.bound // len(listing.claims)  # rounded down, so that 100% means all
    return f"Found {count(len(listing.claims), 'result')}, of which {listing.bound:,} ({share}%) bound to a benchmark."


def _table(claims: list[Json]) -> list[str]:
    rows = [[_place(claim), _stated(claim), printable(claim["gpu"] or "-")] for claim in claims]
    widths = [min(max(map(display_width, column)), 60) for column in zip(*rows, strict=True)]
    return [
        "".join(f"{cell}{' ' * (width - display_width(cell))}  " for cell, width in zip(row, widths, strict=True))
        + _binding(claim)
        for row, claim in zip(rows, claims, strict=True)
    ]


def _stated(claim: Json) -> str:
    """With the unit that a table keeps in its header."""
    text, unit = claim["text"], claim["unit"]
    if text == claim["expression"]:
        return "(ranking)"
    return printable(f"{text} {unit}" if unit and text[-1].isdigit() and unit not in text else text)


def _binding(claim: Json) -> str:
    if not claim["bound"]:
        return style("unbound", fg="yellow")
    return f"{style('inherited' if claim['inherited'] else 'bound', fg='green')}  {printable(claim['expression'])}"


def _drafts(suggestions: list[Json], skeleton: str) -> list[str]:
    lines = []
    for suggestion in suggestions:
        lines.append(style(f"{_place(suggestion)}: {printable(suggestion['where'])}", bold=True))
        lines += [*map(printable, suggestion["text"].rsplit("\n", 2)[0].split("\n")), ""]
    if skeleton:
        lines += [style('Save this as benchmarks.py, and set modules = ["benchmarks.py"] under [bench]:', bold=True)]
        lines += ["", skeleton]
    return lines


def _place(item: Json) -> str:
    return f"{printable(item['path'])}:{item['line']}:{item['column']}"
