import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import groupby, takewhile

from doclint._model.block import Block, Kind
from doclint._model.document import Format
from doclint._model.inline import LinkKind, Mark, RunKind
from doclint._model.issue import Issue, Related, Skipped
from doclint._model.page import Page
from doclint._model.pair import Pair
from doclint._model.rule import rule
from doclint._translation.units import english_length, is_image
from doclint_rules.translation._examples import names_mirror
from doclint_rules.translation._gaps import Gap, facing_containers, gaps
from doclint_rules.translation._report import advice, differs, only_here, quote, title_of
from doclint_rules.translation._survey import State, survey
from doclint_rules.translation._targets import image_targets, is_chinese_source, read_target

_NOUNS = {Kind.CODE: "listing", Kind.MATH: "formula", Kind.OPAQUE: "include"}
_LONGEST_LEAD_IN = 40
_PLACEHOLDER = "(?i)not (?:yet )?(?:available in (?:English|Chinese)|(?:been )?translated yet)|[尚暂还][未没]有?翻译"
_LONGEST_LABEL = 70
_LONGEST_PREAMBLE = 240
_MORE_THAN_A_REMARK = r"(?<![A-Za-z0-9])[0-9]|[。！？].|[.!?] ."
"""A number, or a second sentence."""
_LONGEST_CITATION = 120
_MOST_IN_SECTION = 2
"""A section with more gaps was written anew, and gets one finding."""


@rule(severity="error")
def missing_block(pair: Pair) -> Iterator[Issue | Skipped]:
    """A section, paragraph, list item, listing, or table that only one of the two pages has.

    Readers of the other language never learn what it says. The finding is on the page that has the block,
    and a missing section is one finding. Where both pages have blocks without a match in one section, either may
    retell the other, so the section gets one warning that its versions differ. A pair in which under a third
    of the blocks have a match gets one finding in all.

    ```markdown
    ## Upgrade

    Stop the server.

    Back up the database before the first start.
    ```

    ```markdown
    ## 升级

    停止服务器。
    ```

    Instead, translate the paragraph, or remove it. Language switchers, the titles of admonitions, captions, and
    short lead-ins such as `For example:` may stand on one page only. The translation may also open a section with
    a plain sentence that introduces a list, a listing, or a table.
    """
    if survey(pair).state is State.INCLUDED:
        yield Skipped("a page that only includes another file is not compared with its counterpart")
    if survey(pair).state is State.DIVERGED:
        share = f"only {len(pair.facing)} of {len(pair.matches)} blocks have a match"
        yield differs(
            pair, title_of(pair.english), title_of(pair.chinese), f"The pages have little in common: {share}."
        )
    if pair.chinese.document.format is Format.CATALOG or not (found := list(gaps(pair))):
        return
    has_cells = any(block.enclosing(Kind.TABLE) for gap in found for block in gap.blocks)
    shared_tables = facing_containers(pair, Kind.TABLE) if has_cells else {}
    for _, section in groupby(found, lambda gap: gap.section):
        lacks = [lack for gap in section for lack in _lacks(gap, pair, shared_tables)]
        yield from (_broken_table(lack) for lack in lacks if _is_broken_table(lack.blocks[0]))
        yield from _in_section(pair, [lack for lack in lacks if not _is_broken_table(lack.blocks[0])])


def _in_section(pair: Pair, lacks: list[Gap]) -> Iterator[Issue]:
    """Where both pages have text without a match, one may retell the other, so neither is said to lack it."""
    sides = [_unmatched(page, lacks) for page in (pair.english, pair.chinese)]
    retold: list[Gap] = []
    for page, opposite in zip((pair.english, pair.chinese), map(_length, reversed(sides)), strict=True):
        missing: list[Gap] = []
        for lack in (lack for lack in lacks if lack.page is page):
            is_long_section = lack.blocks[0].kind is Kind.HEADING and _length(lack.blocks) > 2 * opposite
            (retold if opposite and not is_long_section else missing).append(lack)
        yield from _missing(pair, page, missing)
    english, chinese = (_unmatched(page, retold) for page in (pair.english, pair.chinese))
    if english and chinese:
        if not (all(lack.instead for lack in retold) and _differ_in_title(english, chinese)):
            yield _retold(pair, english, chinese)
    elif retold:
        yield from _missing(pair, retold[0].page, retold)


def _unmatched(page: Page, lacks: list[Gap]) -> list[Block]:
    """The blocks of `page` that are lacking opposite, or that stand in place of what it lacks."""
    blocks = {block for lack in lacks for block in (lack.blocks if lack.page is page else lack.instead)}
    return sorted(blocks, key=lambda block: block.start)


def _length(blocks: Iterable[Block]) -> float:
    return sum(english_length(block.text) for block in blocks)


def _differ_in_title(english: list[Block], chinese: list[Block]) -> bool:
    """Whether one paragraph faces a heading and a paragraph that are about as long."""
    kinds = sorted(([block.kind for block in side] for side in (english, chinese)), key=len)
    shorter, longer = sorted(map(_length, (english, chinese)))
    return kinds == [[Kind.PARAGRAPH], [Kind.HEADING, Kind.PARAGRAPH]] and longer < 2 * shorter


def _retold(pair: Pair, english: list[Block], chinese: list[Block]) -> Issue:
    """On the page that has more text without a match."""
    ours, theirs = (len(set(map(_whole, blocks))) for blocks in (english, chinese))
    statement = (
        f"The two versions of this section differ: {ours + theirs} blocks have no match, {ours} of them English."
    )
    if ours == theirs == 1:
        nouns = f"the English {_noun(_whole(english[0]))} does not match the Chinese {_noun(_whole(chinese[0]))}"
        statement = f"The two versions of this section differ: {nouns}."
    longer, shorter = (_whole(blocks[0]).place for blocks in sorted((english, chinese), key=_length, reverse=True))
    related = Related(shorter, "the other page")
    return Issue(longer, f"{statement} {advice(pair)}", related=(related,), severity="warning")


def _missing(pair: Pair, page: Page, lacks: list[Gap]) -> Iterator[Issue]:
    for group in _grouped(lacks, page.document.headings):
        if len(group) > _MOST_IN_SECTION:
            first, count = _whole(group[0].blocks[0]), sum(len(set(map(_whole, lack.blocks))) for lack in group)
            what = f"this {_noun(first)} and {count - 1} more blocks of this section"
            yield only_here(pair, page, first.place, group[0].opposite, what)
        else:
            yield from (
                only_here(pair, page, _whole(g.blocks[0]).place, g.opposite, _describe(g.blocks)) for g in group
            )


def _lacks(gap: Gap, pair: Pair, shared_tables: Container[Block | None]) -> Iterator[Gap]:
    """The parts of a gap that are worth a finding. What is missing from a table is `translation/table`'s."""
    other = pair.chinese if gap.page is pair.english else pair.english
    if any(map(_is_broken_table, gap.instead)):  # reported there
        gap = gap._replace(blocks=[block for block in gap.blocks if not block.enclosing(Kind.TABLE)])
    blocks = [b for b in gap.blocks if b.enclosing(Kind.TABLE) not in shared_tables and not _is_elsewhere(b, other)]
    body = blocks[1:] if len(blocks) > 1 and blocks[0].kind is Kind.HEADING else blocks
    if gap.page is pair.chinese and all(_is_for_china(block, gap.page) for block in body):
        return
    if (len(blocks) > 2 and all(map(_is_contents_entry, blocks))) or _is_opening_heading(blocks, gap.page):
        return
    if _is_preamble(gap, pair):
        return
    lacking = set(blocks)
    instead = [b for b in gap.instead if b.enclosing(Kind.TABLE) not in shared_tables and _has_content(b)]
    for section in _by_section(blocks):
        content = [b for b in section if _has_content(b) and not _is_label(b, lacking)]
        if content and not _is_reworded(content, gap):
            yield gap._replace(blocks=content, instead=instead)


def _broken_table(lack: Gap) -> Issue:
    message = "This text does not render as a table. Give its first two rows the same number of cells."
    return Issue(lack.blocks[0].place, message, related=(Related(lack.opposite, "the other page"),))


def _grouped(lacks: list[Gap], headings: list[Block]) -> Iterator[list[Gap]]:
    """By the section in which they start."""
    groups = groupby(lacks, lambda lack: bisect_right(headings, lack.blocks[0].start, key=lambda block: block.start))
    return (list(group) for _, group in groups)


def _is_elsewhere(block: Block, other: Page) -> bool:
    """Whether the other page has this title in its front matter, or this image or bare link in another place."""
    if is_image(block):
        return image_targets(other).issuperset(link.target for link in block.links if link.kind is LinkKind.IMAGE)
    if _is_bare_link(block) and "://" in block.links[0].target:
        return block.links[0].target in _addresses_in_sentences(other)
    if block.kind is not Kind.HEADING or block.level != 1:
        return False
    front = [child for child in other.document.children[:1] if child.kind is Kind.FRONT_MATTER]
    return any("title" in child.text for child in front) and all(h.level > 1 for h in other.document.headings)


def _is_contents_entry(block: Block) -> bool:
    """Whether it is only a link to a section of the same page."""
    return _is_bare_link(block) and block.links[0].target.startswith("#")


def _is_bare_link(block: Block) -> bool:
    return len(block.links) == 1 and all(run.marks & Mark.LINK or not run.text.strip() for run in block.runs)


@lru_cache(2)
def _addresses_in_sentences(page: Page) -> set[str]:
    return {link.target for block in page.document.texts if not _is_bare_link(block) for link in block.links}


def _is_opening_heading(blocks: list[Block], page: Page) -> bool:
    """Whether they are just an "Introduction" above the first paragraph, which the other page has too."""
    return (
        len(blocks) == 1
        and blocks[0].kind is Kind.HEADING
        and blocks[0].level > 1
        and blocks[0] is page.document.texts[0]
    )


def _is_for_china(block: Block, page: Page) -> bool:
    """Whether a block is little more than a mirror or links that English readers would have no use for."""
    if names_mirror(block.text) and english_length(block.text) < 2 * _LONGEST_CITATION:
        return True
    if block.kind is not Kind.PARAGRAPH or not block.links or english_length(block.prose.text) > _LONGEST_CITATION:
        return False
    return all((target := read_target(link, page)) and is_chinese_source(target) for link in block.links)


def _by_section(blocks: list[Block]) -> list[list[Block]]:
    """Subsections stay with their section."""
    sections: list[list[Block]] = []
    for block in blocks:
        if not sections or (block.kind is Kind.HEADING and not 0 < sections[-1][0].level < block.level):
            sections.append([])
        sections[-1].append(block)
    return sections


def _has_content(block: Block) -> bool:
    if block.kind in (Kind.TITLE, Kind.CAPTION) or (block.kind is Kind.CODE and not block.text.strip()):
        return False
    if block.kind not in (Kind.PARAGRAPH, Kind.TERM) or block.links:
        return True
    if len(block.text) < 200 and re.search(_PLACEHOLDER, block.text):
        return False
    if block.text.endswith((":", "：")) and english_length(block.text) < _LONGEST_LEAD_IN:
        return False
    return any(
        run.kind is not RunKind.OPAQUE and any(map(str.isalnum, run.text))
        for run in block.runs
        if run.kind is not RunKind.COMMENT
    )


def _is_label(block: Block, lacking: set[Block]) -> bool:
    """Whether a block is the few words that head a list item whose text both pages have."""
    item = block.parent
    if not item or item.kind is not Kind.ITEM or item.children[0] is not block or len(item.children) < 2:
        return False
    text = next((inner for inner in item.children[1].walk() if inner.runs), None)
    return text is not None and text not in lacking and english_length(block.text) < _LONGEST_LABEL


def _is_preamble(gap: Gap, pair: Pair) -> bool:
    """Whether it is a plain sentence that a translator put under a heading, to introduce what both pages have."""
    block, *more = gap.blocks
    if more or gap.page is not pair.translation or block.kind is not Kind.PARAGRAPH or block.parent or block.links:
        return False
    if english_length(block.text) > _LONGEST_PREAMBLE or re.search(_MORE_THAN_A_REMARK, block.prose.text):
        return False
    siblings = gap.page.document.children
    index = bisect_left(siblings, block.start, key=lambda sibling: sibling.start)
    if not 0 < index < len(siblings) - 1 or siblings[index - 1].kind is not Kind.HEADING:
        return False
    after = siblings[index + 1]
    if any(run.text not in after.text for run in block.runs if run.kind is RunKind.CODE):
        return False
    return after.kind in (Kind.LIST, Kind.CODE, Kind.TABLE) or after.text.endswith((":", "："))


def _is_reworded(blocks: list[Block], gap: Gap) -> bool:
    """Whether the other page has about as much other prose in their place, or more."""
    if not all(map(_is_prose, blocks)):
        return False
    instead = filter(_is_prose, takewhile(lambda block: block.kind is not Kind.HEADING, gap.instead))
    return 1.5 * _length(instead) > _length(blocks)


def _is_broken_table(block: Block) -> bool:
    return block.kind is Kind.PARAGRAPH and block.text.startswith("|") and "---" in block.text


def _is_prose(block: Block) -> bool:
    return block.kind in (Kind.PARAGRAPH, Kind.TERM) and not block.enclosing(Kind.TABLE)


def _whole(block: Block) -> Block:
    return block.enclosing(Kind.TABLE) or block


def _describe(blocks: list[Block]) -> str:
    first, count = _whole(blocks[0]), len(set(map(_whole, blocks)))
    if first.kind is Kind.HEADING:
        return f"the {'section' if count > 1 else 'heading'} {quote(first.text)}"
    rest = {1: "", 2: " and the block after it"}.get(count, f" and the {count - 1} blocks after it")
    return f"this {_noun(first)}{rest}"


def _noun(block: Block) -> str:
    if is_image(block):
        return "image"
    if block.parent and block.parent.kind is Kind.ITEM and block.parent.children[0] is block:
        return "list item"
    return _NOUNS.get(block.kind, str(block.kind))
