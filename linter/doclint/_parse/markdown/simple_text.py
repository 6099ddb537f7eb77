"""A short cut for the text of most blocks: words, code spans, links and bold that can be read in only one way.

markdown-it reads any other block. A property test holds the two to the same result.
"""

import re

from doclint._model.block import Block, Kind
from doclint._model.excerpt import Excerpt
from doclint._model.inline import LinkKind, Mark, Run, RunKind
from doclint._parse.context import Context
from doclint._parse.markdown.inline_rules import MARK
from doclint._parse.runs import RunWriter

_WORDS = re.compile(r"(?![ \t])[^\\`*_~\[<&${:@\n]{1,2000}+(?<![ \t])")
_MARKUP = re.compile(
    r"""` (?P<code> (?!\s) [^`\n]++ ) `(?!`)
      | \[ (?P<label> [^\[\]]*+ ) \] \( (?P<target> [^\0-\ \x7f()<\\&]*+ ) \)
      | \*\* (?: (?=[^\W_]) | (?<![^\ \n]\*\*)(?!\s) ) (?P<strong> [^*]++ )
             (?: (?<=[^\W_])\*\*(?!\*) | (?<!\s)\*\*(?![^\ \n]) )""",
    re.VERBOSE,
)


def read_simple(context: Context, kind: Kind, excerpt: Excerpt) -> Block | None:
    """None if the text has any other markup."""
    text, start, end = excerpt.text, excerpt.start, excerpt.end
    if _WORDS.fullmatch(text) and "www." not in text:
        return Block(kind, context.source, start, end, runs=[Run(RunKind.TEXT, text, start, end)])
    if "  \n" in text:
        return None
    writer = RunWriter(context, kind, excerpt)
    return writer.finish() if _write(writer, 0, len(text)) else None


def _write(writer: RunWriter, position: int, end: int) -> bool:
    text = writer.excerpt.text
    while special := MARK.search(text, position, end):
        if not (markup := _MARKUP.match(text, special.start(), end)):
            return False
        writer.text(position, special.start())
        position = markup.end()
        if markup["code"]:
            writer.atom(RunKind.CODE, *markup.span(), markup["code"].replace("\\|", "|"))
        elif markup["strong"]:
            if not _write_marked(writer, Mark.STRONG, *markup.span("strong")):
                return False
        else:
            link, first = writer.link(LinkKind.URL, *markup.span(), markup["target"]), len(writer.block.runs)
            if not _write_marked(writer, Mark.LINK, *markup.span("label")):
                return False
            link.text = "".join([run.text for run in writer.block.runs[first:]])
    writer.text(position, end)
    return True


def _write_marked(writer: RunWriter, mark: Mark, start: int, end: int) -> bool:
    writer.marks |= mark
    is_simple = _write(writer, start, end)
    writer.marks &= ~mark
    return is_simple
