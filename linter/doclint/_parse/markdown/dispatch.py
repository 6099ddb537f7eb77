"""Asks only the block rules that can start with a line's first character. markdown-it asks them all."""

from collections.abc import Mapping

from markdown_it import rules_block
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock

from doclint._parse.markdown.block_rules import BlockRule
from doclint._parse.markdown.simple_blocks import SHORT_CUTS

_COMMONMARK: dict[BlockRule, str] = {
    rules_block.fence: "`~",
    rules_block.blockquote: ">",
    rules_block.hr: "*-_",
    rules_block.list_block: "*-+0123456789",
    rules_block.reference: "[",
    rules_block.heading: "#",
}


class DispatchingRuler(Ruler[BlockRule]):
    """A finished ruler, with each of its chains folded into one rule."""

    def __init__(self, ruler: Ruler[BlockRule], first_characters: Mapping[BlockRule, str]) -> None:
        super().__init__()
        starts = {**_COMMONMARK, **first_characters}
        self._names = ruler.get_active_rules()
        interrupting = ("paragraph", "reference", "blockquote", "list")
        self._chains = {chain: [_fold(ruler.getRules(chain), starts, {})] for chain in interrupting}
        self._chains[""] = [_fold(ruler.getRules(""), starts, SHORT_CUTS)]

    def getRules(self, chainName: str = "") -> list[BlockRule]:  # noqa: N802, N803 (markdown-it's names)
        return self._chains[chainName]

    def get_active_rules(self) -> list[str]:
        return self._names


def _fold(rules: list[BlockRule], starts: Mapping[BlockRule, str], first: Mapping[str, list[BlockRule]]) -> BlockRule:
    anywhere = [*first.get("", ()), *(rule for rule in rules if rule not in starts)]
    by_character = {
        c: [*first.get(c, ()), *(rule for rule in rules if c in starts.get(rule, c))] for c in "".join(starts.values())
    }

    def dispatch(state: StateBlock, line: int, limit: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        for rule in by_character.get(state.src[start : start + 1], anywhere):  # noqa: SIM110 (`any` is slower)
            if rule(state, line, limit, silent):
                return True
        return False

    return dispatch
