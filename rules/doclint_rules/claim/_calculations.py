"""Checks the numbers that have a `calc:` comment."""

from collections.abc import Iterable, Iterator

from doclint._claims.binding import own_bindings
from doclint._model.issue import Issue, Related
from doclint._model.page import Page


def wrong_calculations(page: Page) -> Iterator[Issue]:
    for quantity, expression, value, tolerance, comment in own_bindings(page).calculations:
        if not quantity.allows(value, tolerance):
            message = f'{expression.text} is {quantity.show(value)}, not "{quantity.text}". Correct one of them.'
            yield Issue(quantity.place, message, related=(Related(comment, "the calculation"),))


def unexplained(page: Page, issues: Iterable[Issue]) -> Iterator[Issue]:
    """A number with a `calc:` comment says how it is meant, so a guess at that counts for nothing."""
    explained = {calculation.quantity.place for calculation in own_bindings(page).calculations}
    return (issue for issue in issues if issue.place not in explained)
