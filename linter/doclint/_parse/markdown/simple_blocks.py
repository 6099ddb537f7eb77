"""Short cuts for the commonest blocks, where a pattern shows that markdown-it could read them in only one way.

Each is tried before markdown-it's own rules. A property test holds the two to the same result.
"""

import re

from markdown_it.rules_block import StateBlock

from doclint._parse.markdown.block_rules import BlockRule

_OPENS_TEXT = r"(?:[^\W\d_]|\*\*\w|`[^`\n]|\[[^\[\]\n\\]*\]\()"
_LONE_LINE = re.compile(rf"{_OPENS_TEXT}.*(?=\n(?:[ \t]*\n(?![ \t]*[:~])|[ \t]*(?P<item>[-*+] +[^\s-])))")
"""The next line shows that no table, heading or definition starts here."""
_HEADING = re.compile(r"(#{1,6}) ([^ \t].*)(?<![ \t#])$")
_LIST = re.compile(rf"([-*+]) {_OPENS_TEXT}.*(?>(?:\n\1 {_OPENS_TEXT}.*)*)(?=\n\n+(?![\s*+:~-])|\n\Z)")
_FENCE = re.compile(r"```(?P<info>[^`\n]*)\n(?P<content>(?>(?:(?![ \t]*```).*\n)*))```$", re.MULTILINE)


def _lone_line(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    match = _LONE_LINE.match(state.src, state.bMarks[start] + state.tShift[start])
    if not match or state.is_code_block(start) or (match["item"] and not _starts_item(state, start + 1)):
        return False
    _emit_line(state, start, "p", match[0])
    return True


def _starts_item(state: StateBlock, line: int) -> bool:
    """Whether a bullet there stands where it must end a paragraph."""
    indent = state.sCount[line]
    return 0 <= indent - state.blkIndent < 4 or 0 <= state.listIndent == indent


def _heading(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    """One with nothing to trim. A bar would let it be the first row of a table."""
    match = not state.level and _HEADING.match(state.src, state.bMarks[start], state.eMarks[start])
    if not match or "|" in match[2]:
        return False
    _emit_line(state, start, f"h{len(match[1])}", match[2])
    return True


def _list(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    """Bullets of one line each, outside any container."""
    if state.level or not (match := _LIST.match(state.src, state.bMarks[start])):
        return False
    items = match[0].split("\n")
    state.push("bullet_list_open", "ul", 1).map = [start, start + len(items)]
    for line, item in enumerate(items, start):
        state.push("list_item_open", "li", 1).map = [line, line + 1]
        _emit_line(state, line, "p", item[2:])
        state.push("list_item_close", "li", -1)
    state.push("bullet_list_close", "ul", -1)
    return True


def _fence(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    """Three backticks at the margin, outside any container."""
    if state.level or not (match := _FENCE.match(state.src, state.bMarks[start])) or "|" in match["info"]:
        return False
    token = state.push("fence", "code", 0)
    state.line = start + match["content"].count("\n") + 2
    token.map, token.markup, token.info, token.content = [start, state.line], "```", match["info"], match["content"]
    return True


def _emit_line(state: StateBlock, line: int, tag: str, text: str) -> None:
    """One token in place of markdown-it's three."""
    token = state.push("line", tag, 0)
    token.map, token.content = [line, line + 1], text.rstrip(" \t")
    state.line = line + 1


SHORT_CUTS: dict[str, list[BlockRule]] = {
    "": [_lone_line],
    "#": [_heading],
    "-": [_list],
    "+": [_list],
    "*": [_list, _lone_line],
    "`": [_fence, _lone_line],
    "[": [_lone_line],
}
"""By the first character of a line. The empty one stands for all with which no syntax starts."""
