"""What the workers of `check` and `verify` have in common."""

from collections.abc import Callable
from multiprocessing import parent_process
from threading import Thread


def follow_parent(end: Callable[[], None]) -> None:
    """Call `end` once the parent is gone. A worker would outlive one that is killed, and keep its output open."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            end()

    Thread(target=wait, daemon=True).start()
