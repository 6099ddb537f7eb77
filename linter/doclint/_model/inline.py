"""What stands inside a block of text: runs and links."""

from enum import IntEnum, StrEnum, auto

from msgspec import Struct


class RunKind(StrEnum):
    TEXT = auto()
    """Prose. Its text is exactly the file's, and never holds a line end."""
    CHARACTER = auto()
    """Prose that the file spells otherwise: an entity or an escape."""
    BREAK = auto()
    """A wrapped line (its text is a space) or a forced break (a line end)."""
    CODE = auto()
    MATH = auto()
    URL = auto()
    """A URL or mail address that is shown as it is."""
    IMAGE = auto()
    """Its text is the alt text."""
    COMMENT = auto()
    OPAQUE = auto()
    """Visible, but not prose: a template, an emoji code, a footnote mark, a superscript, most roles."""


class Mark(IntEnum):
    """The bits of `Run.marks`. With an `IntFlag`, each test of one would take twenty times as long."""

    NONE = 0
    STRONG = 1
    EMPHASIS = 2
    LINK = 4
    FROZEN = 8
    """No fix may touch it: the text is also a reference key, or stands in an unknown directive."""


class Run(Struct, gc=False):
    """A stretch of one kind. The offsets of code, math and the like include their delimiters."""

    kind: RunKind
    text: str
    start: int
    end: int
    marks: int = Mark.NONE
    role: str = ""
    """The RST or MyST role or the HTML tag that made it."""


class LinkKind(StrEnum):
    URL = auto()
    """A URL or a path, as in an `href`."""
    IMAGE = auto()
    ROLE = auto()
    """A Sphinx cross-reference such as `ref`, `doc` or `download`; see `Link.role`."""
    NAME = auto()
    """An RST reference to a target that the page defines."""
    INCLUDE = auto()
    ENTRY = auto()
    """A toctree entry."""


class Link(Struct, gc=False):
    kind: LinkKind
    target: str
    start: int
    end: int
    text: str = ""
    """The visible or alt text, when the link has its own."""
    role: str = ""
    """The role, directive or HTML tag that made it; `reference` when a definition gave the target."""
