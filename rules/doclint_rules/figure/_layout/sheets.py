"""Finds the style sheets that apply to the inline figures of a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from doclint._model.block import Kind
from doclint._model.page import Page
from doclint._model.site import Generator, Site
from doclint_rules._sites.mkdocs import mkdocs
from doclint_rules._sites.paths import join
from doclint_rules.figure._layout.cascade import Wrapper
from doclint_rules.figure._layout.css import Sheet, read_sheet

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_THEME_CLASSES = (
    "md-content md-typeset rst-content document body bd-article vp-doc markdown theme-doc-markdown "
    "sl-markdown-content td-content content markdown-body"
)
THEME: tuple[Wrapper, ...] = (
    ("html", {"data-theme": "light"}),
    ("body", {"data-md-color-scheme": "default"}),
    ("main", {}),
    ("div", {"class": _THEME_CLASSES}),
    ("article", {"class": _THEME_CLASSES}),
)
"""The elements that common themes put around a page's text, outermost first."""

# Where a site file lists its style sheets. The file is searched, never run.
_LISTS = {
    Generator.SPHINX: r"""(?:html_css_files\s*\+?=\s*|["']css_files["']\s*:\s*)\[([^\]]*)|add_css_file\(([^)]*)""",
    Generator.MDBOOK: r"additional-css\s*=\s*\[([^\]]*)",
    Generator.DOCUSAURUS: r"customCss:\s*(\[[^\]]*|.*)",
    Generator.STARLIGHT: r"customCss:\s*\[([^\]]*)",
    Generator.VITEPRESS: r"(?m)^import\s+(.*)",
}


@dataclass(eq=False)
class StyleSheets:
    texts: list[str] = field(default_factory=list)
    """In the order in which they apply."""
    missing: list[str] = field(default_factory=list)
    """The names of those that a build makes, or that are not there. Remote ones are left out."""

    @cached_property
    def sheets(self) -> list[Sheet]:
        return [read_sheet(text) for text in dict.fromkeys(self.texts)]


def style_sheets(page: Page) -> StyleSheets:
    """The site's sheets, those that the settings name, and the page's own `<style>` elements."""
    project, found = page.project, StyleSheets()
    seen: set[Path] = set()

    def add(name: str, folders: list[Path]) -> None:
        if "//" in name:  # a library's or a font service's, which knows nothing of the figure
            return
        paths = [join(folder, name) for folder in folders]
        source = next(filter(None, map(project.source, paths)), None) if name.endswith(".css") else None
        if source is None:
            found.missing.append(name)
        elif source.path not in seen:
            seen.add(source.path)
            for imported in read_sheet(source.text).imports:
                add(imported, [source.path.parent])
            found.texts.append(source.text)

    names, folders = project.remember(("site style sheets", page.site.root), lambda: _declared(page.site))
    for name in names:
        add(name, folders)
    for name in page.settings.figure.style_sheets:
        add(name, [page.settings.folder])
    for block in page.document.blocks:
        if block.kind is Kind.OPAQUE and block.name == "style":
            found.texts.append(block.text)
        elif block.figure and block.figure.root is not None:
            found.texts += own_styles(block.figure.root)  # they reach every figure of the page
    return found


def own_styles(root: "Element") -> Iterator[str]:
    for style in root.iter("style"):
        yield (style.text or "") + "".join(comment.tail or "" for comment in style)


def _declared(site: Site) -> tuple[list[str], list[Path]]:
    """The sheets that the site file names, and the folders in which they may lie."""
    if site.file and (config := mkdocs(site)):
        theme = join(site.root, config.tree.get("theme").get("custom_dir").text)
        names = [item.text.partition("?")[0] for item in config.tree.get("extra_css").items]
        return names, [config.docs, theme, site.file.parent / config.docs.name]
    if site.file is None or site.generator not in _LISTS:
        return [], []
    files = [site.file]
    if site.generator is Generator.VITEPRESS:
        files = [site.file / "theme" / f"index.{suffix}" for suffix in ("ts", "js", "mts", "mjs")]
    if not (source := next(filter(None, map(site.project.source, files)), None)):
        return [], []
    text, folder = re.sub(r"(?m)(?:^|[ \t])(?:#|// ).*", "", source.text), source.path.parent
    lists = " ".join(match[match.lastindex or 0] for match in re.finditer(_LISTS[site.generator], text))
    names = re.findall(r"""["']([^"'\n]+\.(?:s?css|less))["'?]""", lists)
    if site.generator is Generator.SPHINX:
        setting = re.findall(r"""["']([^"']+)["']""", "".join(re.findall(r"html_static_path\s*=\s*\[([^\]]*)", text)))
        return names, [*(join(folder, name) for name in (*setting, "_static")), folder]
    return names, [folder]
