"""Writes an edited file back, or shows what would change."""

import os
from dataclasses import dataclass
from difflib import unified_diff

from doclint._engine.writing import write_atomically
from doclint._model.source import Source


@dataclass(frozen=True, slots=True)
class Rewrite:
    before: Source
    after: Source

    def diff(self, name: str) -> str:
        old, new = ([f"{line}\n" for line in s.text.removesuffix("\n").split("\n")] for s in (self.before, self.after))
        return "".join(unified_diff(old, new, f"a/{name}", f"b/{name}"))

    def write(self) -> str | None:
        """Replace the file in one step, keeping its mode. Returns the reason if it was left alone."""
        path = self.before.path
        try:
            if not os.access(path, os.W_OK):
                return "it is read-only" if path.exists() else "it is gone"
            if path.read_bytes().decode(self.before.encoding, "replace") != self.before.saved:
                return "it changed on disk since it was read"
            write_atomically(path, self.after.data)
        except OSError as error:
            return str(error.strerror).lower()
        except UnicodeEncodeError:
            return f"the new text cannot be written in {self.after.encoding}"
        return None
