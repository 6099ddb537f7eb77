"""From samples to an estimate."""

from collections.abc import Sequence
from math import floor, sqrt
from statistics import median

from doclint_gpu._measurement import Estimate

_Z_95 = 1.96


def estimate(samples: Sequence[float]) -> Estimate:
    """The median, with a 95% interval from the order of the samples, which assumes nothing about their distribution.

    Timings are skewed and have outliers, so a mean and its standard error would mislead. With fewer than nine
    samples, the interval is their whole range.
    """
    ordered = sorted(samples)
    beyond = max(0, floor((len(ordered) - 1 - _Z_95 * sqrt(len(ordered))) / 2))
    return Estimate(median(ordered), ordered[beyond], ordered[-1 - beyond])


def per_second(amount: float, time: Estimate) -> Estimate:
    return Estimate(amount / time.value, amount / time.high, amount / time.low)
