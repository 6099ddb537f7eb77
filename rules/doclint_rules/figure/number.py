from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from doclint._model.block import Block
from doclint._model.issue import Issue, Skipped
from doclint._model.pair import Pair
from doclint._model.rule import rule
from doclint_rules._quoting import quote_start
from doclint_rules.figure._pairs import Versions, versions

if TYPE_CHECKING:
    from doclint._translation.numbers import Difference

_MOST_NAMED = 3
_MOST_DIFFERENCES = 500


@rule(severity="error")
def number(pair: Pair) -> Iterator[Issue | Skipped]:
    """A number that differs between the English and the Chinese version of a figure.

    A figure is easy to forget when a size or a measurement changes.

    ```xml
    <text x="10" y="20">32 threads</text>
    ```

    ```xml
    <text x="10" y="20">16 个线程</text>
    ```

    Instead, give both versions the same number. Notation is free, as in `translation/number`, and a number may
    move to another line or label.
    """
    for figure in versions(pair):
        english, chinese = figure
        if len(_digits(english.labels).keys() ^ _digits(chinese.labels).keys()) > _MOST_DIFFERENCES:
            yield Skipped("the numbers of two figures that have little in common", chinese.start_tag)
            continue
        differences = _in_labels(english.labels, chinese.labels)
        for kind in ("aria-label", "title", "desc"):
            left, right = ([name for name in drawing.names if name.name == kind] for drawing in figure)
            differences += _in_labels(left, right) if left and right else []
        yield from _report(figure, differences)


def _in_labels(english: Sequence[Block], chinese: Sequence[Block]) -> list[Difference]:
    from doclint._translation.numbers import differing_numbers

    anywhere = differing_numbers(english, chinese)
    ours, theirs = _digits(english), _digits(chinese)
    if len(english) != len(chinese) or ours == theirs:
        return anywhere
    # A wrong number often has an equal elsewhere in the figure, on an axis for one. Facing labels show it.
    facing = [
        difference
        for left, right in zip(english, chinese, strict=True)
        if (_digits([left]) - _digits([right])) & (ours - theirs) and _digits([right]) & (theirs - ours)
        for difference in differing_numbers([left], [right])
        if all(difference)
    ]
    known = {place.text for difference in facing for place in difference if place}
    return facing + [difference for difference in anywhere if not any(p and p.text in known for p in difference)]


def _digits(labels: Sequence[Block]) -> Counter[str]:
    return Counter(digits for label in labels for digits in re.findall(r"\d+(?:[.,]\d+)*", label.prose.text))


def _report(figure: Versions, differences: list[Difference]) -> Iterator[Issue]:
    """A finding for each number that replaced another, unless there are many, and one for all the rest."""
    swapped = [(english, chinese) for english, chinese in differences if english and chinese]
    if len(swapped) <= _MOST_NAMED:
        for english, chinese in swapped:
            statement = (
                f"The number is {quote_start(english.text)} in English and {quote_start(chinese.text)} in Chinese."
            )
            yield figure.differ(english, chinese, statement)
        differences = [difference for difference in differences if not all(difference)]
    statements, places = [], []
    for side, drawing in enumerate(figure):
        own = [place for difference in differences if (place := difference[side])]
        places.append(own[0] if own else drawing.start_tag)
        if own:
            more = f" and {len(own) - _MOST_NAMED} more" if len(own) > _MOST_NAMED else ""
            listed = ", ".join(quote_start(place.text) for place in own[:_MOST_NAMED]) + more
            statements.append(
                f"Only the {figure.language(drawing)} figure has the number{'s' * (len(own) > 1)} {listed}."
            )
    if statements:
        yield figure.differ(places[0], places[1], " ".join(statements))
