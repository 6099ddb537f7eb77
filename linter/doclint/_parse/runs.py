"""Turns stretches of an excerpt into the runs and links of a block."""

import re
from unicodedata import normalize

from doclint._model.block import Block, Kind
from doclint._model.excerpt import Excerpt
from doclint._model.inline import Link, LinkKind, Mark, Run, RunKind
from doclint._model.limits import MAX_PARAGRAPH_CHARACTERS
from doclint._parse.context import Context

# A URL ends at the first character that is not ASCII, unless a whole segment is written in another script.
_URL_PART = r"(?:[\w\-.~:/?#@!$&+,;=%']|\((?:[\w\-.~,%']*)\))"
BARE_URL = re.compile(
    rf"(?a:(?:(?:https?|ftps?|wss?|file)://|\bwww\.){_URL_PART}+)(?:(?<=[/#=])\w+(?a:{_URL_PART}*))*(?<![.,:;!?'_~])"
)
_MAIL_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}\b", re.ASCII)
_EMBEDDED = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+|<svg\b[^>]*>(?>(?:[^<]++|<(?!/?svg))*)</svg>")


class RunWriter:
    """Fills one block of text. Positions are indexes into the excerpt's text."""

    def __init__(self, context: Context, kind: Kind, excerpt: Excerpt) -> None:
        text = excerpt.text
        if len(text) > MAX_PARAGRAPH_CHARACTERS and len(_EMBEDDED.sub("", text)) > MAX_PARAGRAPH_CHARACTERS:
            cause = f"this paragraph is longer than {MAX_PARAGRAPH_CHARACTERS:,} characters"
            raise context.too_large(excerpt.start, cause)
        self.excerpt = excerpt
        self.block = Block(kind, context.source, excerpt.start, excerpt.end)
        self.marks: int = 0
        self._has_address = "://" in text or "www." in text or "@" in text

    def text(self, start: int, end: int) -> None:
        """Prose, which may be wrapped and may hold bare URLs."""
        if start == end:
            return
        text, write = self.excerpt.text, self._line if self._has_address else self._plain
        while (line_end := text.find("\n", start, end)) >= 0:
            words = text[start:line_end].rstrip(" \t")
            write(start, words)
            words_end, start = start + len(words), end - len(text[line_end:end].lstrip(" \t\n"))
            self.atom(RunKind.BREAK, words_end, start, " ")
        write(start, text[start:end])

    def atom(self, kind: RunKind, start: int, end: int, text: str, role: str = "") -> None:
        """A run whose text is not the file's own. It is composed, so that it compares alike however it was saved."""
        offset = self.excerpt.offset
        self.block.runs.append(Run(kind, normalize("NFC", text), offset(start), offset(end), self.marks, role))

    def link(self, kind: LinkKind, start: int, end: int, target: str, text: str = "", role: str = "") -> Link:
        link = Link(kind, target, *self.excerpt.span(start, end), text, role)
        self.block.links += (link,)
        return link

    def finish(self) -> Block:
        """Trim the white space that invisible markup left at either end."""
        runs = self.block.runs
        while runs and runs[0].text[:1] in " \t\n" and _strip(runs[0], left=True):
            del runs[0]
        while runs and runs[-1].text[-1:] in " \t\n" and _strip(runs[-1], left=False):
            del runs[-1]
        return self.block

    def _line(self, start: int, line: str) -> None:
        done = 0
        for url in BARE_URL.finditer(line) if "://" in line or "www." in line else ():
            self._words(start + done, line[done : url.start()])
            self.atom(RunKind.URL, start + url.start(), start + url.end(), url[0])
            if not self.marks & Mark.LINK and "://" in url[0]:
                self.link(LinkKind.URL, start + url.start(), start + url.end(), url[0])
            done = url.end()
        self._words(start + done, line[done:])

    def _words(self, start: int, words: str) -> None:
        done = 0
        for address in _MAIL_ADDRESS.finditer(words) if "@" in words else ():
            self._plain(start + done, words[done : address.start()])
            self.atom(RunKind.URL, start + address.start(), start + address.end(), address[0])
            done = address.end()
        self._plain(start + done, words[done:])

    def _plain(self, start: int, words: str) -> None:
        if words:
            offset = self.excerpt.offset(start)
            self.block.runs.append(Run(RunKind.TEXT, words, offset, offset + len(words), self.marks))


def _strip(run: Run, *, left: bool) -> bool:
    """Strip one end of a run, and say whether nothing is left."""
    if run.kind is not RunKind.TEXT:
        return run.kind is RunKind.BREAK
    if left:
        run.text = run.text.lstrip(" \t")
        run.start = run.end - len(run.text)
    else:
        run.text = run.text.rstrip(" \t")
        run.end = run.start + len(run.text)
    return not run.text
