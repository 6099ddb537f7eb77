from collections.abc import Iterator
from dataclasses import replace

from doclint._model.block import Block, Kind
from doclint._model.inline import Mark
from doclint._model.issue import Issue
from doclint._model.pair import Pair
from doclint._model.rule import rule
from doclint_rules.translation._locales import without_locale
from doclint_rules.translation._report import Piece, differs, replaced
from doclint_rules.translation._survey import survey


@rule(severity="error")
def heading(pair: Pair) -> Iterator[Issue]:
    """A heading that has another level or another anchor than its counterpart.

    The two tables of contents then differ, and a link to the section works in only one language. Headings in
    a row that are all off by the same amount are one finding.

    ```markdown
    ## Upgrade {#upgrade}
    ```

    ```markdown
    ### 升级 {#update}
    ```

    Instead, write `## 升级 {#upgrade}`. An anchor that only one page sets, or one in Chinese, is fine. A line in
    bold opposite a heading is reported only under the `strict` preset.
    """
    shift = 0
    for match in survey(pair).texts:
        english, chinese = match.english[0], match.chinese[0]
        if not (english.level or chinese.level):
            continue
        if english.kind is chinese.kind is Kind.HEADING:
            if chinese.level - english.level not in (0, shift):
                statement = f"This heading has level {english.level} in English and level {chinese.level} in Chinese."
                yield differs(pair, english.place, chinese.place, statement)
            shift = chinese.level - english.level
            if (left := _anchors(english)) and (right := _anchors(chinese)) and left.isdisjoint(right):
                pieces = (Piece(block.place, block.anchors[0]) for block in (english, chinese))
                yield replaced(pair, next(pieces), next(pieces), "anchor")
        else:
            side = "English" if english.kind is Kind.HEADING else "Chinese"
            issue = differs(pair, english.place, chinese.place, f"This is a heading only in {side}.")
            yield replace(issue, strict=any(block.runs[0].marks & Mark.STRONG for block in (english, chinese)))


def _anchors(block: Block) -> set[str]:
    return {without_locale(anchor) for anchor in block.anchors if anchor.isascii()}
