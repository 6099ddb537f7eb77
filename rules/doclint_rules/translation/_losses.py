"""Tells the parts of a gap that readers of the other page would miss from those that one page may have alone."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import takewhile

from doclint._model.block import Block, Kind
from doclint._model.inline import LinkKind, Mark, RunKind
from doclint._model.page import Page
from doclint._model.pair import Pair
from doclint._translation.units import english_length, is_image, total_length
from doclint_rules.translation._examples import names_mirror
from doclint_rules.translation._gaps import Gap
from doclint_rules.translation._moved_code import is_moved
from doclint_rules.translation._nearby import sibling
from doclint_rules.translation._survey import is_chinese, is_english, says_untranslated
from doclint_rules.translation._targets import image_targets, is_chinese_source, read_target

_LONGEST_LEAD_IN = 40
_LONGEST_LABEL = 70
_LONGEST_PREAMBLE = 240
_MORE_THAN_A_REMARK = r"(?<![A-Za-z0-9])[0-9]|[。！？].|[.!?] ."
"""A number, or a second sentence."""
_LONGEST_CITATION = 120
_ANNOUNCEMENT = (
    r"(?:(?:Below|Here) (?:is|are)|The following)(?: \w+){0,2} examples?\b|(?:以下|下面).{0,30}(?:示例|例子)"
)
_LONGEST_ANNOUNCEMENT = 90


def losses(gap: Gap, pair: Pair, shared_tables: Container[Block | None]) -> Iterator[Gap]:
    """The parts of a gap that are worth a finding. What is missing from a table is `translation/table`'s."""
    other = pair.chinese if gap.page is pair.english else pair.english
    if any(map(is_broken_table, gap.instead)):  # reported there
        gap = gap._replace(blocks=[block for block in gap.blocks if not block.enclosing(Kind.TABLE)])
    outside_tables = (block for block in gap.blocks if block.enclosing(Kind.TABLE) not in shared_tables)
    blocks = [block for block in outside_tables if not _is_elsewhere(block, gap.page, other)]
    if not blocks:
        return
    body = blocks[1:] if len(blocks) > 1 and blocks[0].kind is Kind.HEADING else blocks
    if gap.page is pair.chinese and all(_is_for_china(block, gap.page) for block in body):
        return
    if (len(blocks) > 2 and all(map(_is_contents_entry, blocks))) or _is_idle_heading(blocks, gap.page):
        return
    if _is_preamble(gap, pair) or _follows_its_original(gap, pair):
        return
    lacking = set(blocks)
    instead = [b for b in gap.instead if b.enclosing(Kind.TABLE) not in shared_tables and _has_content(b)]
    for section in _by_section(blocks):
        content = [b for b in section if _has_content(b) and not _is_label(b, lacking)]
        if content and not (_is_reworded(content, gap) or _has_moved(section[0], gap, other)):
            yield gap._replace(blocks=content, instead=instead)


def _is_elsewhere(block: Block, page: Page, other: Page) -> bool:
    """Whether the other page has this title in its front matter, or this code, image or bare link in another place."""
    if block.kind is Kind.CODE:
        return is_moved(block.text, page, other)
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


def _is_idle_heading(blocks: list[Block], page: Page) -> bool:
    """Whether they are just a banner or an "Introduction" above the first paragraph, or a lead-in set as a heading."""
    if len(blocks) != 1 or (heading := blocks[0]).kind is not Kind.HEADING:
        return False
    is_first = heading is page.document.texts[0] and (heading.level > 1 or heading.name == "html")
    return is_first or _leads_in(heading)


def _is_for_china(block: Block, page: Page) -> bool:
    """Whether a block is little more than a mirror or links that English readers would have no use for."""
    if names_mirror(block.text) and english_length(block.text) < 2 * _LONGEST_CITATION:
        return True
    if block.kind is not Kind.PARAGRAPH or not block.links or english_length(block.prose.text) > _LONGEST_CITATION:
        return False
    cited = [link for link in block.links if not link.text.startswith("@")] or block.links  # less the authors
    return all((target := read_target(link, page)) and is_chinese_source(target) for link in cited)


def _by_section(blocks: list[Block]) -> list[list[Block]]:
    """Subsections stay with their section, and so does a last heading, whose text both pages have."""
    sections: list[list[Block]] = []
    for block in blocks:
        is_opening = block.kind is Kind.HEADING and block is not blocks[-1]
        if not sections or (is_opening and not 0 < sections[-1][0].level < block.level):
            sections.append([])
        sections[-1].append(block)
    return sections


def _has_content(block: Block) -> bool:
    if block.kind in (Kind.TITLE, Kind.CAPTION) or (block.kind is Kind.CODE and not block.text.strip()):
        return False
    if block.kind not in (Kind.PARAGRAPH, Kind.TERM) or block.links:
        return True
    if says_untranslated(block) or _announces_example(block):
        return False
    if _leads_in(block) and english_length(block.text) < _LONGEST_LEAD_IN:
        return False
    return any(
        run.kind is not RunKind.OPAQUE and any(map(str.isalnum, run.text))
        for run in block.runs
        if run.kind is not RunKind.COMMENT
    )


def _announces_example(block: Block) -> bool:
    text = block.prose.text
    is_remark = english_length(text) < _LONGEST_ANNOUNCEMENT and not re.search(_MORE_THAN_A_REMARK, text)
    return is_remark and re.match(_ANNOUNCEMENT, text) is not None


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
    before, after = (sibling(block, gap.page, step) for step in (-1, 1))
    if not before or not after or before.kind is not Kind.HEADING:
        return False
    if any(run.text not in after.text for run in block.runs if run.kind is RunKind.CODE):
        return False
    return after.kind in (Kind.LIST, Kind.CODE, Kind.TABLE) or _leads_in(after)


def _leads_in(block: Block) -> bool:
    return block.text.endswith((":", "："))


def _follows_its_original(gap: Gap, pair: Pair) -> bool:
    """Whether it translates the paragraphs left above it, which took the match and are reported as untranslated."""
    is_own, is_foreign = (is_chinese, is_english) if gap.page is pair.chinese else (is_english, is_chinese)
    if gap.page is not pair.translation or not all(map(_is_prose, gap.blocks)) or not any(map(is_own, gap.blocks)):
        return False
    above = (sibling(gap.blocks[0], gap.page, -1 - n) for n in range(len(gap.blocks)))
    return all(block and _is_prose(block) and is_foreign(block) for block in above)


def _has_moved(heading: Block, gap: Gap, other: Page) -> bool:
    """Whether the other page has a heading of this title elsewhere."""
    if heading.kind is not Kind.HEADING:
        return False
    return any(_titles(other)[title] >= _titles(gap.page)[title] for title in _latin_titles(heading))


@lru_cache(2)
def _titles(page: Page) -> Counter[str]:
    return Counter(title for heading in page.document.headings for title in _latin_titles(heading))


def _latin_titles(heading: Block) -> list[str]:
    """All of an English heading, or what a Chinese one gives beside its own words: "策略 (Policy)"."""
    parts = [heading.text] if heading.text.isascii() else re.split("[/(（)）]", heading.text)
    return [part.strip().lower() for part in parts if part.isascii() and part.strip()]


def _is_reworded(blocks: list[Block], gap: Gap) -> bool:
    """Whether the other page has about as much other prose in their place, or more."""
    if not all(map(_is_prose, blocks)):
        return False
    instead = filter(_is_prose, takewhile(lambda block: block.kind is not Kind.HEADING, gap.instead))
    return 1.5 * total_length(instead) > total_length(blocks)


def is_broken_table(block: Block) -> bool:
    return block.kind is Kind.PARAGRAPH and block.text.startswith("|") and "---" in block.text


def _is_prose(block: Block) -> bool:
    return block.kind in (Kind.PARAGRAPH, Kind.TERM) and not block.enclosing(Kind.TABLE)
