from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from doclint._model.block import Block, Kind
from doclint._model.document import Format
from doclint._model.inline import Link, LinkKind, Mark
from doclint._model.issue import Issue, Skipped
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint._model.site import Generator
from doclint_rules._sites.address import BY_BUILD, Missing, Resolution, address_of
from doclint_rules._sites.includes import is_included
from doclint_rules._sites.nearest import similar_file
from doclint_rules._sites.routes import routes_of
from doclint_rules._sites.routes.plain import PAGE_SUFFIXES, Routes
from doclint_rules._sites.sphinx import Sphinx
from doclint_rules.link._anchors import Anchors, anchors_at, anchors_of
from doclint_rules.link._references import References


@rule(severity="error")
def broken(page: Page) -> Iterator[Issue | Skipped]:
    """A link, an image, or a reference that leads nowhere.

    The rule follows links to files and anchors as the site's generator would, and checks Sphinx's `ref`, `numref`,
    `doc`, and `download` roles, included files, and RST's named targets. It never uses the network.

    ```markdown
    See [the setup guide](instal.md#On-Linux).
    ```

    Instead, name the file and the anchor exactly: `install.md#on-linux`.

    What only a build could resolve, such as a generated page or a label of another project, is counted as not
    checked. A reference-style link is reported once, at its definition.
    """
    document = page.document
    if document.format not in (Format.MARKDOWN, Format.RST) or not document.links:
        return
    links = _Links(page)
    used = {link.target for link in document.links if link.role == "reference"}
    for block in [block for block in document.blocks if block.links and not _may_be_anything(block)]:
        is_definition = block.kind is Kind.DEFINITION and document.format is Format.MARKDOWN
        for link in block.links:
            if link.role != "reference" and (link.target in used or not is_definition):
                yield from links.check(link)


def _may_be_anything(block: Block) -> bool:
    """In a directive that doclint does not know, `name_` is as likely to be code as a reference."""
    return (
        all(link.kind is LinkKind.NAME for link in block.links)
        and all(run.marks & Mark.FROZEN for run in block.runs)
        and block.enclosing(Kind.CONTAINER) is not None
    )


class _Links:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._sphinx = Sphinx(page.site)
        self._references = References(page)

    @cached_property
    def _routes(self) -> Routes:
        return routes_of(self._page.site, self._page.path)

    @cached_property
    def _own_anchors(self) -> Anchors:
        return anchors_of(self._page)

    def check(self, link: Link) -> Iterator[Issue | Skipped]:
        path, target = self._page.path, link.target
        if link.kind is LinkKind.NAME:
            yield from self._references.check_name(link)
        elif link.kind is LinkKind.ROLE and link.role in ("ref", "numref"):
            yield from self._references.check_label(link)
        elif link.kind is LinkKind.ENTRY or not (
            address := address_of(link, in_rst=self._page.document.format is Format.RST)
        ):
            return
        elif link.role == "doc":
            yield from self._report(link, self._sphinx.document(path, target), "page")
        elif link.kind is LinkKind.INCLUDE or link.role in ("download", "image", "figure"):
            yield from self._report(link, self._sphinx.file(path, target), "file")
        elif link.kind is not LinkKind.ROLE:
            found = self._routes.resolve(address)
            if isinstance(found, Missing) and not address.is_absolute and is_included(self._page.site, path):
                found = BY_BUILD
            yield from self._report(link, found, "image" if address.is_image else "page or file")
            if isinstance(found, Path) and address.fragment and not address.is_image:
                yield from self._check_anchor(link, found, address.fragment)

    def _report(self, link: Link, found: Resolution, what: str) -> Iterator[Issue | Skipped]:
        if isinstance(found, Skipped):
            yield found
        elif isinstance(found, Missing):
            advice = (
                found.advice or similar_file(self._page.project, found.path) or "Correct the path, or add the file."
            )
            message = f'No {what} is at "{link.target.partition("#")[0]}". {advice}'
            yield Issue(self._page.source.at(link), message)

    def _check_anchor(self, link: Link, target: Path, fragment: str) -> Iterator[Issue | Skipped]:
        is_own = target == self._page.path
        anchors = self._own_anchors if is_own else anchors_at(self._page.project, target)
        if anchors is None and target.suffix in PAGE_SUFFIXES:
            yield Skipped("an anchor in a page that cannot be read")
        if anchors is None or fragment in anchors:
            return
        # In MyST, a bare fragment may name a label anywhere in the site.
        may_be_label = self._routes.generator is Generator.SPHINX and link.target[0] == "#" and not link.role
        if may_be_label and self._references.has_label(fragment):
            return
        may_be_object = may_be_label and self._sphinx.may_use("autodoc|autoapi") and "." in fragment
        if not anchors.is_complete or may_be_object or (is_own and is_included(self._page.site, target)):
            yield BY_BUILD
            return
        advice = anchors.spellings.did_you_mean(fragment) or "Link to one of its headings."
        if fragment in anchors.lost_to_ascii:
            advice = "MkDocs keeps only the ASCII of a heading. Give it an id, or give `toc` a Unicode `slugify`."
        where = "This page" if is_own else f'"{self._page.project.display(target)}"'
        yield Issue(self._page.source.at(link), f'{where} has no anchor "#{fragment}". {advice}')
