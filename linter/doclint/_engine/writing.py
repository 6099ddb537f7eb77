"""The one way in which doclint replaces a file."""

import os
from contextlib import suppress
from pathlib import Path

TEMPORARY_FILES = ".doclint-" + "[0-9a-f]" * 16
"""A glob for the files that a killed process may leave."""


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees all of the old file or all of the new one, which keeps its mode. Raises `OSError`."""
    target = path.resolve()
    temporary = target.with_name(f".doclint-{os.urandom(8).hex()}")
    try:
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError):  # before the data, which may be private
                temporary.chmod(target.stat().st_mode)
            file.write(data)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
