from collections.abc import Iterator

from doclint._model.block import Kind
from doclint._model.issue import Issue, Skipped
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint._model.site import Site
from doclint._model.source import Place
from doclint_rules._sites.address import BY_BUILD, OUTSIDE, Missing, Resolution
from doclint_rules._sites.external_toc import external_toc
from doclint_rules._sites.mkdocs import MkDocs, entries, mkdocs
from doclint_rules._sites.nearest import similar_file
from doclint_rules._sites.paths import first_file, is_inside, is_left_to_build, join
from doclint_rules._sites.sphinx import Sphinx, names_document


@rule(severity="error")
def dead(subject: Page | Site) -> Iterator[Issue | Skipped]:
    """A navigation entry with no page.

    The build drops the entry or links it to a 404 page. The rule reads `nav` in `mkdocs.yml`, toctrees, and the
    `_toc.yml` or `_toc.yml.in` of sphinx-external-toc.

    ```yaml
    nav:
      - Install: instal.md
    ```

    Instead, name a page that exists, or remove the entry.

    With mkdocs-static-i18n, a missing translation falls back to the default language, but not the other way round.
    An entry whose page exists only as `guide.zh.md` is therefore dead in an English site.
    """
    if isinstance(subject, Page):
        yield from _in_toctrees(subject)
    elif config := mkdocs(subject):
        # A translation that borrows the English site's file has no navigation of its own.
        if subject.file and subject.file.parent == subject.root:
            yield from _in_mkdocs(subject, config)
    elif toc := external_toc(subject):
        if toc.problem:
            yield Skipped(f"the navigation, because of {toc.problem}")
        for entry in toc.entries:
            found = Sphinx(subject).document(subject.root / "index", f"/{entry.text}")
            yield from _report(subject, entry.place, entry.text, found)


def _in_toctrees(page: Page) -> Iterator[Issue | Skipped]:
    for toctree in page.document.of_kind(Kind.TOCTREE) if "toctree" in page.source.text else ():
        for link in toctree.links:
            if names_document(link.target):
                found = Sphinx(page.site).document(page.path, link.target)
                yield from _report(page.site, page.source.at(link), link.target, found)


def _in_mkdocs(site: Site, config: MkDocs) -> Iterator[Issue | Skipped]:
    if config.problem:
        yield Skipped(f"the navigation, because of {config.problem}")
    navs = [(config.tree, config.default_locale), *((locale.options, locale.name) for locale in config.locales)]
    for owner, locale in navs:
        for entry in entries(owner.get("nav")):
            yield from _report(site, entry.place, entry.text, _mkdocs_page(site, config, entry.text, locale))


def _mkdocs_page(site: Site, config: MkDocs, entry: str, locale: str) -> Resolution:
    project, name = site.project, entry.partition("#")[0]
    path = join(config.docs, name)
    if not is_inside(project, path):
        return OUTSIDE
    if not path.is_relative_to(config.docs):
        return Missing(path, f'Pages must be in "{config.docs.name}".') if path.suffix == ".md" else BY_BUILD
    spellings = [name, f"{name.removesuffix('.html')}.md"] if path.suffix == ".html" else [name]
    if found := first_file(project, (file for each in spellings for file in config.versions(each, locale))):
        return found
    if project.is_folder(path) or config.may_generate(project, path) or is_left_to_build(project, path):
        return BY_BUILD
    if translation := first_file(project, (config.localized(name, other.name) for other in config.locales)):
        only = translation.relative_to(config.docs).as_posix()
        return Missing(path, f'It exists only as "{only}". Add it in the default language, "{config.default_locale}".')
    return Missing(path)


def _report(site: Site, place: Place, entry: str, found: Resolution) -> Iterator[Issue | Skipped]:
    if isinstance(found, Skipped):
        yield found
    elif isinstance(found, Missing):
        advice = found.advice or similar_file(site.project, found.path) or "Add the page, or remove the entry."
        yield Issue(place, f'The entry "{entry}" has no page. {advice}')
