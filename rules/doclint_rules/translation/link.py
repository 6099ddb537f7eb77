import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from doclint._model.block import Block, Kind
from doclint._model.inline import Link, LinkKind, Mark, RunKind
from doclint._model.issue import Issue
from doclint._model.page import Page
from doclint._model.pair import Match, Pair
from doclint._model.rule import rule
from doclint._translation.units import english_length
from doclint_rules.translation._locales import without_locale
from doclint_rules.translation._report import Difference, Piece, paired, report
from doclint_rules.translation._survey import survey
from doclint_rules.translation._targets import (
    Target,
    address_of,
    image_targets,
    is_chinese_source,
    is_home_of,
    is_other_edition,
    is_own_page,
    read_target,
    same_fragment,
    same_page,
)


class _Found(NamedTuple):
    piece: Piece
    target: Target | None
    words: str

    @property
    def name(self) -> str:
        """What links to the same page have in common."""
        return (self.target.resolved or self.target.path).rpartition("/")[2] if self.target else self.piece.text


_Links = dict[str, list[_Found]]
"""By name."""
_Comparison = Callable[[_Found, _Found], bool]

_LINKS = attrgetter("links")
_NAME = re.compile(r"(?a)\w+(?:[+._]\w+)+")
_CITATION = r"arxiv\.org|doi\.org|\.pdf$"
_SHORTEST_SENTENCE = 25
_MOST_MINOR = 3
_MOST_NAMESAKES = 50
_NEARBY = 600
"""In characters: a paragraph or a few list items."""


@rule(severity="error")
def link(pair: Pair) -> Iterator[Issue]:
    """A link, an image, or a toctree entry that only one page has, or a link that leads elsewhere.

    An address that was updated in one language goes on sending the other's readers to the old place.

    ```markdown
    See [the limits](/docs/limits).
    ```

    ```markdown
    参见[限制](/zh/docs/quotas)。
    ```

    Instead, write `/zh/docs/limits`. A link may lead to the same page in its own language, to a Chinese
    anchor, or to a Chinese source on the subject, and each language may have its own version of an image.

    Only the `strict` preset reports a link that the translation adds to a sentence, one that it has
    elsewhere on the page, one on words that the other sentence has as text, or one to a file in the repository that
    the source links to. A link to a paper is always reported.
    """
    for match in survey(pair).facing:
        if not any(map(_LINKS, match.english + match.chinese)):
            continue
        if match.english[0].kind is Kind.OPAQUE:  # an include counts as code
            continue
        english, chinese = ([link for block in side for link in block.links] for side in match)
        if _addresses(english, pair.english) == _addresses(chinese, pair.chinese):
            continue
        noun = "toctree entry" if match.english[0].kind is Kind.TOCTREE else "link"
        differences = _link_differences(pair, match)
        is_minor = len(differences) <= _MOST_MINOR and all(_is_convenience(pair, match, d) for d in differences)
        yield from report(pair, match, differences, noun, strict=is_minor)
        yield from report(pair, match, _image_differences(pair, english, chinese), "image")


def _addresses(links: list[Link], page: Page) -> list[str]:
    return [without_locale(address_of(link, page) or "") for link in links]


def _link_differences(pair: Pair, match: Match) -> list[Difference]:
    english, chinese = _links(pair.english, match.english), _links(pair.chinese, match.chinese)
    lost, added = (
        _alone(english, chinese, match.chinese, _same),
        _alone(chinese, english, match.english, _same_reversed),
    )
    if any(found.target is None for found in (*lost.values(), *added.values())):
        return []
    likeness = 0.7 if match.english[0].kind is Kind.TOCTREE else 0
    return [
        Difference(a, b)
        for a, b in paired(list(lost), list(added), likeness=likeness)
        if _matters(pair, match, lost[a] if a else None, added[b] if b else None)
    ]


def _matters(pair: Pair, match: Match, english: _Found | None, chinese: _Found | None) -> bool:
    """A translator may move a link to another sentence, leave out one within the page, or cite a Chinese source."""
    is_kept = not english or _is_near(english, pair.chinese, match.chinese[0], _same)
    is_known = not chinese or _is_near(chinese, pair.english, match.english[0], _same_reversed)
    if is_kept and is_known:
        return False
    if english and not chinese and _is_listed(english, pair.chinese, match.chinese[-1]):
        return False
    a, b = (found.target if found else None for found in (english, chinese))
    if a and b and chinese:
        return not is_other_edition(a, b) and not (a.host != b.host and chinese.words.startswith("《"))
    if english and "://" in english.piece.text and _is_book(match):
        return False
    if _is_named(english, match.chinese) or _is_named(chinese, match.english):
        return False
    is_inward = _leads_within(english, pair.english) or _leads_within(chinese, pair.chinese)
    return not is_inward and not (b and is_chinese_source(b))


def _is_book(match: Match) -> bool:
    """Whether an entry that is all link faces the title of a Chinese book, which that address would not lead to."""
    return not _is_sentence(match.english) and re.search("《[^《》]*[一-鿿]", match.chinese[0].text) is not None


def _is_convenience(pair: Pair, match: Match, difference: Difference) -> bool:
    """Whether one sentence links words that the other has as text, or a translator added, moved or sharpened it."""
    if difference.english and difference.chinese:
        return _is_shortcut(*pair.sides((difference.english.text, difference.chinese.text)))
    piece, ours, theirs = (
        (difference.english, *match) if difference.english else (difference.chinese, match.chinese, match.english)
    )
    link = next((link for block in ours for link in block.links if piece and link.start == piece.place.start), None)
    if not link or not link.text or re.search(_CITATION, link.target) or not _is_sentence(ours):
        return False
    is_added = ours is pair.sides(match)[1]
    is_repeated = without_locale(link.target) in _page_addresses(pair.translation)
    return is_added or is_repeated or any(link.text.lower() in block.text.lower() for block in theirs)


def _is_shortcut(source: str, translation: str) -> bool:
    """Whether the source links to a repository, and the translation straight to a file in it."""
    return re.match(rf"{re.escape(source.rstrip('/'))}/(?:-/)?(?:blob|tree)/", translation) is not None


def _is_sentence(blocks: Sequence[Block]) -> bool:
    unlinked = "".join(run.text for block in blocks for run in block.runs if not run.marks & Mark.LINK)
    return english_length(unlinked) > _SHORTEST_SENTENCE


def _leads_within(found: _Found | None, page: Page) -> bool:
    return found is not None and (found.piece.text.startswith("#") or is_own_page(found.target, page))


def _is_listed(found: _Found, page: Page, block: Block) -> bool:
    """Whether the address stands as text close below a block, as in the listing that it introduces."""
    return "://" in found.piece.text and found.piece.text in page.source.text[block.end : block.end + _NEARBY]


def _is_named(found: _Found | None, blocks: Sequence[Block]) -> bool:
    """Whether the link leads to a home page whose name the blocks have as text."""
    name = found.words.partition(" ")[0].lower() if found else ""
    if not found or not found.target or not is_home_of(found.target, name):
        return False
    return any(name in block.text.lower() for block in blocks)


def _is_near(found: _Found, page: Page, block: Block, same: _Comparison) -> bool:
    """Whether the page has the link close to a block, or the entry in any toctree."""
    reach = len(page.source.text) if block.kind is Kind.TOCTREE else _NEARBY
    others = _page_links(page).get(found.name, [])
    first, end = (
        bisect(others, edge, key=lambda other: other.piece.place.start)
        for edge in (block.start - reach, block.end + reach)
    )
    return any(same(found, other) for other in others[first : min(end, first + _MOST_NAMESAKES)])


@lru_cache(2)
def _page_addresses(page: Page) -> frozenset[str]:
    return frozenset(without_locale(link.target) for link in page.document.links)


@lru_cache(2)
def _page_links(page: Page) -> _Links:
    return _links(page, page.document.blocks)


def _links(page: Page, blocks: Sequence[Block]) -> _Links:
    found: _Links = {}
    for link in (link for block in blocks for link in block.links if link.kind is not LinkKind.IMAGE):
        one = _Found(
            Piece(page.source.at(link), address_of(link, page) or link.target), read_target(link, page), link.text
        )
        found.setdefault(one.name, []).append(one)
    return found


def _alone(ours: _Links, theirs: _Links, their_blocks: Sequence[Block], same: _Comparison) -> dict[Piece, _Found]:
    """The first of our links to each address that the other side does not have."""
    seen = {without_locale(found.piece.text) for group in theirs.values() for found in group}
    alone = []
    for name, group in ours.items():
        for found in group:
            address = without_locale(found.piece.text)
            is_new = address not in seen and not any(
                same(found, other) for other in theirs.get(name, [])[:_MOST_NAMESAKES]
            )
            if is_new:
                alone.append(found)
            seen.add(address)
    return {found.piece: found for found in _unspelled(alone, their_blocks)}


def _same_reversed(chinese: _Found, english: _Found) -> bool:
    return _same(english, chinese)


def _same(english: _Found, chinese: _Found) -> bool:
    if english.piece.text == chinese.piece.text:
        return True
    a, b = english.target, chinese.target
    return bool(a and b and same_page(a, b) and same_fragment(a, b))


def _unspelled(links: list[_Found], blocks: Sequence[Block]) -> Iterator[_Found]:
    """Without those whose address the other side has as text, and the labels whose name it has as code or text."""
    runs = [run for block in blocks for run in block.runs if not run.marks & Mark.LINK] if links else []
    text = " ".join(run.text for run in runs if run.kind is not RunKind.URL or "@" in run.text)
    names = {run.text for run in runs if run.kind is RunKind.CODE}
    names.update(name for run in runs if run.kind is RunKind.TEXT for name in _NAME.findall(run.text))
    for found in links:
        address = found.piece.text.removeprefix("mailto:")
        is_label = found.target is not None and found.target.is_label
        if not ("." in address and address in text) and not (is_label and found.words in names):
            yield found


def _image_differences(pair: Pair, english: list[Link], chinese: list[Link]) -> list[Difference]:
    """Only their number counts, since each language may have its own picture."""
    left, right = (
        {link.target: Piece(page.source.at(link), link.target) for link in links if link.kind is LinkKind.IMAGE}
        for page, links in ((pair.english, english), (pair.chinese, chinese))
    )
    lost = [piece for target, piece in left.items() if target not in image_targets(pair.chinese)]
    added = [piece for target, piece in right.items() if target not in image_targets(pair.english)]
    return [] if len(left) == len(right) else [d for d in paired(lost, added) if not all(d)]
