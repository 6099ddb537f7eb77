"""A block's text as one string that patterns can search, with the way back to the file."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING

from doclint._model.inline import Mark, Run, RunKind
from doclint._model.source import Edit, Place

if TYPE_CHECKING:
    from doclint._model.block import Block

# Whatever is visible but is not prose becomes one private-use character, which `\w` and `\s` do not match.
CODE, MATH, URL, IMAGE, OPAQUE = "\ue000", "\ue001", "\ue002", "\ue003", "\ue004"
ATOMS = CODE + MATH + URL + IMAGE + OPAQUE

_STAND_INS = {
    RunKind.CODE: CODE,
    RunKind.MATH: MATH,
    RunKind.URL: URL,
    RunKind.IMAGE: IMAGE,
    RunKind.OPAQUE: OPAQUE,
    RunKind.COMMENT: "",
}


class Prose:
    """What a reader sees of one block. Markup and comments are gone; a wrapped line is a space."""

    __slots__ = ("_run_starts", "block", "text")

    def __init__(self, block: Block) -> None:
        self.block = block
        self._run_starts: list[int] | None = None
        text = ""
        for run in block.runs:
            text += _STAND_INS.get(run.kind, run.text)
        self.text = text

    @property
    def _starts(self) -> list[int]:
        """Only a block with a finding needs the way back."""
        if self._run_starts is None:
            lengths = (len(_STAND_INS.get(run.kind, run.text)) for run in self.block.runs[:-1])
            self._run_starts = list(accumulate(lengths, initial=0))
        return self._run_starts

    def run(self, index: int) -> Run:
        """The run that holds `text[index]`."""
        return self.block.runs[bisect_right(self._starts, index) - 1]

    def start_of(self, index: int) -> int:
        """The offset in the file at which `text[index]` starts."""
        n = bisect_right(self._starts, index) - 1
        run = self.block.runs[n]
        return run.start + index - self._starts[n] if run.kind is RunKind.TEXT else run.start

    def end_of(self, index: int) -> int:
        """The offset in the file at which `text[index]` ends."""
        run = self.run(index)
        return self.start_of(index) + 1 if run.kind is RunKind.TEXT else run.end

    def place(self, start: int, end: int) -> Place:
        """Where `text[start:end]`, which is not empty, stands in the file."""
        return Place(self.block.source, self.start_of(start), self.end_of(end - 1))

    def visible(self, start: int, end: int) -> str:
        """`text[start:end]` with code and the like spelled out, for a message."""
        return "".join(self.run(i).text if c in ATOMS else c for i, c in enumerate(self.text[start:end], start))

    def replace(self, start: int, end: int, text: str) -> Edit | None:
        """The edit that replaces `text[start:end]`, or None if that is not plain, editable text."""
        run = self.run(start)
        if run.kind is not RunKind.TEXT or run.marks & Mark.FROZEN or run is not self.run(end - 1):
            return None
        return Edit(self.start_of(start), self.end_of(end - 1), text)

    def insert(self, index: int, text: str) -> Edit | None:
        """The edit that puts `text` before `text[index]`, outside markup that opens or closes there."""
        before = self.run(index - 1) if index else None
        after = self.run(index) if index < len(self.text) else None
        if before and (not after or (after.marks & before.marks) == before.marks):
            host, offset = before, self.end_of(index - 1)
        elif after:
            host, offset = after, self.start_of(index)
        else:
            return None
        return None if host.marks & Mark.FROZEN else Edit(offset, offset, text)
