"""Text that was cut out of a file and still knows where each character came from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from doclint._model.source import starts_of


class Line(Struct, frozen=True, gc=False):
    """`text[i]` stands at `offset + i` in the file. Leading spaces may stand for part of a tab."""

    text: str
    offset: int

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" \t"))

    def after(self, column: int) -> Line:
        return Line(self.text[column:], self.offset + min(column, len(self.text)))


class Excerpt:
    """Lines of a file without the indentation, quote marks or table borders around them."""

    __slots__ = ("_lines", "_starts", "end", "start", "text")

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.text = "\n".join([line.text for line in lines])
        self.start = lines[0].offset if lines else 0
        self.end = lines[-1].offset + len(lines[-1].text) if lines else 0
        self._starts: list[int] | None = None

    @property
    def lines(self) -> Sequence[Line]:
        return self._lines

    def _position(self, index: int) -> tuple[int, int]:
        """The row and the column of `text[index]`."""
        if self._starts is None:
            self._starts = starts_of([line.text for line in self.lines[:-1]])
        row = bisect_right(self._starts, index) - 1
        return row, index - self._starts[row]

    def offset(self, index: int) -> int:
        """Where `text[index]` stands in the file."""
        if len(self._lines) == 1:
            return self.start + index
        row, column = self._position(index)
        return self._lines[row].offset + column

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.offset(start), self.offset(end)

    def cut(self, start: int, end: int | None = None) -> Excerpt:
        """The excerpt of `text[start:end]`."""
        end = len(self.text) if end is None else max(start, end)
        (first, left), (last, right) = self._position(start), self._position(end)
        lines = list(self.lines[first : last + 1])
        lines[-1] = Line(lines[-1].text[:right], lines[-1].offset)
        lines[0] = lines[0].after(left)
        return Excerpt(lines)

    def strip(self) -> Excerpt:
        """Without the white space around it."""
        stripped = self.text.strip(" \t\n")
        if len(stripped) == len(self.text):
            return self
        start = self.text.index(stripped)
        return self.cut(start, start + len(stripped))

    def dedent(self) -> Excerpt:
        """Without the indentation that all its lines share, and without blank lines around it."""
        filled = [row for row, line in enumerate(self.lines) if line.text.strip()]
        if not filled:
            return self.cut(0, 0)
        indent = min(self.lines[row].indent for row in filled)
        return Excerpt([line.after(indent) for line in self.lines[filled[0] : filled[-1] + 1]])


class Unbroken(Excerpt):
    """A stretch of the file with nothing left out, as most are. It needs no lines to find a place."""

    __slots__ = ()

    def __init__(self, text: str, start: int) -> None:
        self.text, self.start, self.end, self._lines = text, start, start + len(text), ()

    @property
    def lines(self) -> Sequence[Line]:
        if not self._lines:
            texts = self.text.split("\n")
            self._lines = list(map(Line, texts, starts_of(texts, self.start)))
        return self._lines

    def offset(self, index: int) -> int:
        return self.start + index

    def cut(self, start: int, end: int | None = None) -> Excerpt:
        return Unbroken(self.text[start:end], min(self.start + start, self.end))
