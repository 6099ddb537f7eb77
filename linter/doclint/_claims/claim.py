"""A statement of a page that a benchmark can confirm."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf

from doclint._claims.conditions import Conditions
from doclint._claims.expression import Expression
from doclint._claims.interval import Interval
from doclint._claims.quantities import Qualifier, Quantity, widened
from doclint._claims.rewriting import rewritten
from doclint._model.block import Block
from doclint._model.source import Edit, Place

_DEFAULT_TOLERANCE = 0.05


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """A bound number, range or bound, or a ranking. Values are in base units unless a name says otherwise."""

    place: Place
    """The number with its unit. For a ranking, its comment or, in a translation, the facing block."""
    block: Block = field(repr=False)
    """The text that states it."""
    quantity: Quantity | None
    """None for a ranking."""
    expression: Expression
    conditions: Conditions
    tolerance: float | None
    """Its own `tol`, as a share."""
    comment: Place
    """The comment that binds it. That of an inherited claim is in the other page."""

    @property
    def inherited(self) -> bool:
        return self.comment.source is not self.place.source

    @property
    def text(self) -> str:
        return self.quantity.text if self.quantity else self.expression.text

    @property
    def unit(self) -> str:
        """The page's unit, perhaps from a header; empty for a bare ratio. A ranking's lead is shown in percent."""
        return self.quantity.symbol if self.quantity else "%"

    @property
    def scale(self) -> float:
        """Divide a value by this to have it in `unit`."""
        return self.quantity.scale if self.quantity else 0.01

    @property
    def stated(self) -> tuple[float, ...]:
        """In `unit`: one number, the two ends of a range, or nothing for a ranking."""
        return tuple(numeral.value for numeral in self.quantity.numerals) if self.quantity else ()

    def band(self) -> Interval:
        """The values of the expression for which the page is right: its number, widened by rounding and tolerance.

        A bound is open on one side. A ranking needs a lead above 0, and has no tolerance but its own.
        """
        if self.quantity is None:
            return Interval(0.0 - (self.tolerance or 0.0), inf)
        tolerance = _DEFAULT_TOLERANCE if self.tolerance is None else self.tolerance
        values = widened(self.quantity.rounding(), tolerance) * Interval.point(self.scale)
        return values if self._is_best_case else self.quantity.opened(values)

    @property
    def _is_best_case(self) -> bool:
        """Bound to `max(...)`, "up to 3×" promises that the best case reaches 3×."""
        return bool(self.quantity and self.quantity.qualifier is Qualifier.UP_TO and self.expression.is_maximum)

    def rewrite(self, value: float) -> Edit | None:
        """The edit that makes the page state `value`. Only digits change, and they keep their precision and style.

        A range moves the end that `value` is beyond, and a bound is rounded so that it stays true. None for a
        ranking, and for a number that cannot be edited safely.
        """
        return rewritten(self.quantity, value, as_bound=not self._is_best_case) if self.quantity else None
