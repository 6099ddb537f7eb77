"""The places in a page that a link's fragment may name."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from doclint._model.block import Block, Kind
from doclint._model.document import Document, Format
from doclint._model.inline import RunKind
from doclint._model.language import has_han
from doclint._model.page import Page
from doclint._model.project import Project
from doclint._model.site import Generator
from doclint_rules._sites.mkdocs import mkdocs
from doclint_rules._sites.nearest import Names
from doclint_rules._sites.paths import site_file_text
from doclint_rules._sites.routes import routes_of
from doclint_rules._sites.routes.by_file import vitepress_config
from doclint_rules.link import _slugs as slugs

_BUILT_IN = r"top|fn(?:ref)?[:\d-].*|footnote-.+|L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?|readme(?:-ov-file)?|[/!].*"
_OWN = {
    Generator.MKDOCS: r"__(?:tabbed|codelineno|span|code|comments).*|only-(?:light|dark)",
    Generator.SPHINX: r"id\d+|(?:term|module|index|equation|cmdoption|envvar)-.+",
}
_EXPLICIT_ID = re.compile(r"\{[^{}]{0,80}(?:#|\bid=)[^{}]+\}[ #]*$", re.MULTILINE)
_COMMENTED_ID = re.compile(r"(?:\{/\*|<!--) *#([^\s*>]+) *(?:\*/\}|-->)")
_ADDS_NO_ANCHORS = frozenset(
    "contents abbreviation substitution meta highlight literalinclude style iframe video img index role "
    "default-role tabularcolumns sectnum youtube".split()
)
_DUMI_INSERTS = ("<code src", "<embed src")
_DESCRIBES_OBJECTS = re.compile(r"\w+:.+|function|class|method|attribute|data|option|envvar|confval|exception")


@dataclass
class Anchors:
    generator: Generator
    names: set[str] = field(default_factory=set)
    outlines: set[str] = field(default_factory=set)
    """Of the headings whose exact slug cannot be told."""
    lost_to_ascii: set[str] = field(default_factory=set)
    """The anchors that GitHub gives the headings whose letters this site drops."""
    is_complete: bool = True
    """False if the build adds to the page."""

    @cached_property
    def spellings(self) -> Names:
        return Names(self.names)

    def __contains__(self, fragment: str) -> bool:
        spellings = {fragment, normalize("NFC", fragment)}
        if self.generator is Generator.NONE:
            spellings.add(fragment.removeprefix("user-content-").lower())
        elif self.generator is Generator.VITEPRESS:  # it passes a link's fragment through its slug function too
            spellings.add(slugs.vitepress(fragment))
        return (
            not spellings.isdisjoint(self.names)
            or slugs.outline(fragment) in self.outlines
            or slugs.outline(re.sub(r"[-_]\d+$", "", fragment)) in self.outlines
            or re.fullmatch(f"{_BUILT_IN}|{_OWN.get(self.generator, '')}", fragment) is not None
        )


def anchors_at(project: Project, path: Path) -> Anchors | None:
    """None for anything but a page. Parsing is costly, so each page is parsed for its anchors once."""

    def read() -> Anchors | None:
        page = project.page(path) if path.suffix.lower() != ".svg" else None
        return anchors_of(page) if page and page.document.format in (Format.MARKDOWN, Format.RST) else None

    return project.remember(("anchors", path), read)


def anchors_of(page: Page) -> Anchors:
    document, generator = page.document, routes_of(page.site, page.path).generator
    explicit = [anchor for block in document.blocks for anchor in block.anchors]
    explicit += [anchor for heading in document.headings for anchor in _COMMENTED_ID.findall(heading.place.text)]
    anchors = Anchors(generator, set(explicit), is_complete=not _gains_anchors(document))
    if generator is Generator.HUGO and not document.texts:  # a layout writes the page
        anchors.is_complete = False
    headings = [heading for heading in document.headings if _gets_slug(heading, generator)]
    titles = [_title(heading, generator) for heading in headings]
    found = _slugs(page, generator, titles, explicit)
    unsure = [heading for heading in headings if found is None or _is_decorated(heading)]
    if generator is Generator.MKDOCS:
        # Content tabs may be given slugs.
        unsure += [title for title in document.of_kind(Kind.TITLE) if title.parent and title.parent.name == "tab"]
        if all(map(str.isascii, found or ())):
            anchors.lost_to_ascii = {slug for slug in map(slugs.github, titles) if has_han(slug)}
    anchors.names.update(found or ())
    anchors.outlines = {slugs.outline(text) for heading in unsure for text in _readings(heading)}
    if document.format is Format.RST and generator is Generator.NONE:
        anchors.generator = Generator.SPHINX
    return anchors


def _slugs(page: Page, generator: Generator, titles: list[str], explicit: list[str]) -> list[str] | None:
    """None if the site has a slug function of its own."""
    if generator is Generator.MKDOCS and (config := mkdocs(page.site)):
        slugify = slugs.of_mkdocs(config.extensions.get("toc") or config.tree.get("toc"))
        if not slugify or config.problem:
            return None
        return list(slugs.numbered_by_mkdocs(map(slugify, titles), explicit))
    if generator is Generator.VITEPRESS:
        return None if "slugify" in vitepress_config(page.site) else list(slugs.numbered(map(slugs.vitepress, titles)))
    settings = site_file_text(page.site) if generator is Generator.HUGO else ""
    if re.search(r"(?i)auto(?:Heading)?IDType\W+(?:blackfriday|github-ascii)", settings):
        return None
    is_rst = page.document.format is Format.RST
    found = [] if is_rst and generator is Generator.SPHINX else list(slugs.numbered(map(slugs.github, titles)))
    if is_rst or generator is Generator.SPHINX:
        found += map(slugs.docutils, (*titles, *explicit))
    return found


def _gets_slug(heading: Block, generator: Generator) -> bool:
    if generator is Generator.NONE:  # GitHub shows `{#id}` as text
        return True
    if heading.name == "html":
        return generator is not Generator.MKDOCS and not heading.anchors
    return not (heading.anchors and _EXPLICIT_ID.search(heading.place.text))


def _title(heading: Block, generator: Generator) -> str:
    """MkDocs leaves out an emoji's code, which may empty the slug and so renumber those that follow."""
    hidden = (RunKind.COMMENT, RunKind.IMAGE, *([RunKind.OPAQUE] if generator is Generator.MKDOCS else []))
    title = "".join(run.text for run in heading.runs if run.kind not in hidden)
    return normalize("NFC", title).replace("\n", " ").strip()


def _is_decorated(heading: Block) -> bool:
    """Generators differ on images, tags, emoji codes and formulas in a heading, and on the spaces around them."""
    plain = (RunKind.TEXT, RunKind.CHARACTER, RunKind.CODE)
    has_tag = re.search("</?[A-Za-z]", heading.place.text) is not None
    return has_tag or any(run.kind not in plain for run in heading.runs)


def _readings(heading: Block) -> list[str]:
    without_extras = [run.text for run in heading.runs if run.kind not in (RunKind.OPAQUE, RunKind.IMAGE, RunKind.MATH)]
    return [heading.text, "".join(without_extras), "".join(run.text for run in heading.runs)]


def _gains_anchors(document: Document) -> bool:
    """Whether the build may add some."""
    text = document.source.text
    return (
        any(block.name not in _ADDS_NO_ANCHORS for block in document.of_kind(Kind.OPAQUE))
        or any(_DESCRIBES_OBJECTS.fullmatch(block.name) for block in document.of_kind(Kind.CONTAINER))
        or any(map(_is_from_template, document.headings))
        or (" src" in text and any(text.startswith(_DUMI_INSERTS, block.start) for block in document.blocks))
    )


def _is_from_template(heading: Block) -> bool:
    return any(run.kind is RunKind.OPAQUE and (run.role == "substitution" or "{" in run.text) for run in heading.runs)
