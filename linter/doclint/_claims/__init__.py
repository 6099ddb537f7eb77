"""The numbers that pages state and the comments that bind them to benchmarks. It reads the model only.

Whoever measures needs just this:

    bindings = bindings_of(page)
    for claim in bindings.claims:                    # its own and the inherited ones, in reading order
        claim.expression.calls                       # what to measure, under claim.conditions
        value = claim.expression.evaluate(measure)   # measure(call, metric) gives an Interval in base units
        claim.band().contains(value)                 # whether the page is right
        claim.rewrite(value.middle)                  # the Edit that makes it right
    bindings.faults, bindings.lost                   # what cannot be judged, and so must be said

Base units are seconds, bytes a second, operations or items a second, and 1 for 100%.
"""

from doclint._claims.binding import Bindings, Fault
from doclint._claims.claim import Claim
from doclint._claims.conditions import Conditions
from doclint._claims.expression import Call, Expression, Metric, Reading
from doclint._claims.inheritance import bindings_of
from doclint._claims.interval import Interval
from doclint._claims.units import Dimension

__all__ = [
    "Bindings",
    "Call",
    "Claim",
    "Conditions",
    "Dimension",
    "Expression",
    "Fault",
    "Interval",
    "Metric",
    "Reading",
    "bindings_of",
]
