"""A line on the terminal that shows how far a long run is."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from doclint._engine.run import Progress

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1
_BAR_WIDTH = 30


@contextmanager
def progress_line() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _QUIET_SECONDS

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _REDRAW_SECONDS
            bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "-")
            print(f"\rChecking [{bar}] {done / total:4.0%}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
