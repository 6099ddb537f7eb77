"""The Markdown front end's short cuts give what markdown-it gives without them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it.rules_block import StateBlock

from doclint._model.block import Kind
from doclint._model.site import Generator
from doclint._model.source import Source
from doclint._parse.context import Context
from doclint._parse.markdown import MarkdownReader
from doclint._parse.markdown.dialects import parser_for
from doclint._parse.markdown.simple import read_simple
from doclint._parse.markdown.states import BlockState

INLINE = [
    "a",
    "字",
    "，",
    " ",
    "\n",
    "**",
    "**b**",
    "*",
    "_",
    "`",
    "`c d`",
    "[",
    "](u)",
    "[t](u)",
    ")",
    "\\|",
    "www.a.b",
]
BLOCKS = [
    "\n",
    "\n\n",
    "a",
    "\n- a",
    "1. ",
    "  ",
    "\t",
    "> ",
    "# ",
    "---",
    "===",
    ": ",
    "| a |",
    "|-|",
    "```",
    "!!! note",
]
PARSER = parser_for(Generator.NONE, mdx=False)


def made_of(pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=10).map("".join)


def both_readings(text):
    context = Context(Source(Path("page.md"), text), Generator.NONE)
    simple = read_simple(context, Kind.PARAGRAPH, context.whole)
    return simple, MarkdownReader(context).any_text(Kind.PARAGRAPH, context.whole)


@pytest.mark.parametrize("text", ["Words", "Run `a b`\nand **see [the `c` page](c.md).**", "先**备份**数据"])
def test_the_usual_text_takes_the_short_cut(text):
    simple, full = both_readings(text)
    assert (simple.runs, simple.links) == (full.runs, full.links)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(made_of(INLINE))
def test_simple_text_is_read_as_markdown_it_reads_it(text):
    simple, full = both_readings(text)
    assert simple is None or (simple.runs, simple.links) == (full.runs, full.links)


def block_tokens(state):
    PARSER.block.tokenize(state, 0, state.lineMax)
    tokens = [token for token in state.tokens if not token.type.startswith("paragraph")]
    return [("inline" if token.type == "line" else token.type, token.map, token.content) for token in tokens]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(made_of(BLOCKS))
def test_blocks_are_read_as_markdown_it_reads_them(text):
    quick = block_tokens(BlockState(text, PARSER, {}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("doclint._parse.markdown.block_rules._LONE_LINE_END", re.compile("(?!)"))
        assert quick == block_tokens(StateBlock(text, PARSER, {}, []))
