"""Generators in which front matter or the configuration may give a page any address."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from doclint._model.language import Language
from doclint._model.project import folder_of, path_below
from doclint._model.site import Generator
from doclint._translation.markers import split_marker
from doclint._translation.variants import marker_of, neutral, variant
from doclint_rules._sites.address import BY_BUILD, Address, Missing, Resolution
from doclint_rules._sites.paths import files_under, join, site_file_text, text_of
from doclint_rules._sites.routes.plain import PAGE_SUFFIXES, Routes

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)^\1", re.DOTALL | re.MULTILINE)
_ADDRESS_FIELD = re.compile(r"^(?:slug|id|url|aliases) *[:=](.*(?:\n[ \t-].*)*)", re.MULTILINE)
_REDIRECTS = ("netlify.toml", "vercel.json", "_redirects", "static/_redirects", "public/_redirects")


class _SlugRoutes(Routes):
    """A link to a file is judged by the file. A route is broken only if nothing in the site bears its last name."""

    @property
    def content(self) -> list[Path]:
        """The folders of the pages."""
        return [self.site.root]

    def is_published(self) -> bool:
        return folder_of(self.page) != self.site.root and any(map(self.page.is_relative_to, self.content))

    def judge(self, address: Address, places: list[Path]) -> Resolution:
        if self.project.is_folder(places[0]):
            return places[0]
        known = [place for place in places if self.has_folder(place, address)]
        if self._is_renamed(places[0]):
            return BY_BUILD
        if places[0].suffix not in ("", ".html"):
            return Missing(known[0] if known else places[0]) if known or not address.is_absolute else BY_BUILD
        if not known or places[0].stem.lower() in self._names():
            return BY_BUILD
        return Missing(known[0])

    def _is_renamed(self, place: Path) -> bool:
        """Whether a page has this name in other letter case, as `strings.Trim.md` is served at `strings.trim`."""
        pages = [place.name.lower() + suffix for suffix in PAGE_SUFFIXES]
        return any(name.lower() in pages for name in self.project.listing(place.parent))

    def _names(self) -> frozenset[str]:
        project, root = self.project, self.site.root

        def read() -> frozenset[str]:
            mentions = [
                text_of(project, file) for file in (*(root / name for name in _REDIRECTS), self.site.file or root)
            ]
            for file in (file for folder in self.content for file in files_under(project, folder, PAGE_SUFFIXES)):
                parts = neutral(file).with_suffix("").relative_to(root).parts
                mentions += [re.sub(r"^\d+[-_. ]+", "", part).replace(" ", "-") for part in parts] + list(parts)
                if matter := _FRONT_MATTER.match(text_of(project, file).lstrip()):
                    mentions += _ADDRESS_FIELD.findall(matter[2])
            return frozenset(re.findall(r"[\w-]+", " ".join(mentions).lower()))

        return project.remember(("route names", root), read)


class DocusaurusRoutes(_SlugRoutes):
    generator = Generator.DOCUSAURUS

    @cached_property
    def _trees(self) -> list[Path]:
        """The folder of the page's plug-in and, for a translation, the one on which it falls back."""
        root, parts = self.site.root, self.page.relative_to(self.site.root).parts
        if parts[0] != "i18n" or len(parts) < 4:
            return [root.joinpath(*parts[: 2 if parts[0] in ("versioned_docs", "src") else 1])]
        plugin = parts[2].removeprefix("docusaurus-plugin-content-")
        if not plugin.startswith("docs"):
            return [root.joinpath(*parts[:3]), root / ("src/pages" if plugin == "pages" else plugin)]
        original = plugin.removeprefix("docs-") if parts[3] == "current" else f"versioned_docs/{parts[3]}"
        return [root.joinpath(*parts[:4]), root / original]

    def places(self, address: Address) -> list[Path]:
        root, path = self.site.root, address.path
        if path.startswith("@site/"):
            return [join(root, path.removeprefix("@site"))]
        is_file = path.endswith(PAGE_SUFFIXES)
        from_top = [join(tree, path) for tree in (*self._trees, root)]
        if not address.is_absolute:
            within = self.page.parent.relative_to(self._trees[0]) if self.page != self._trees[0] else Path()
            return [join(tree / within, path) for tree in self._trees] + (
                from_top if is_file and path[0] != "." else []
            )
        if is_file:
            return from_top
        # With versions, /docs is the latest release, and not the folder of that name.
        if not path.startswith("/docs/") or self.project.is_folder(root / "versioned_docs"):
            return [join(root / "static", path), join(root / "src/pages", path)]
        trees = self._trees if self._trees[-1].name == "docs" else [root / "docs"]
        return [*(join(tree, path.removeprefix("/docs")) for tree in trees), join(root / "static", path)]


class HugoRoutes(_SlugRoutes):
    generator = Generator.HUGO
    index_names = ("_index", "index")

    @cached_property
    def content(self) -> list[Path]:
        return [
            self.site.root / name for name in sorted(self.project.listing(self.site.root)) if name.startswith("content")
        ]

    @cached_property
    def _languages(self) -> dict[str, Path]:
        """The content folders of the languages, by their prefix in a URL."""
        folders = [
            *self.content,
            *(self.site.root / "content" / n for n in self.project.listing(self.site.root / "content")),
        ]
        names = {folder.name.removeprefix("content.").lower(): folder for folder in folders}
        return {name: folder for name, folder in names.items() if split_marker(name)[0] == ""}

    @cached_property
    def _own(self) -> Path:
        return next(f for f in (*self._languages.values(), *self.content) if path_below(f, self.page))

    def places(self, address: Address) -> list[Path]:
        path, shared = address.path, (join(self.site.root, "static"), join(self.site.root, "assets"))
        if address.is_absolute:
            prefix, _, rest = path[1:].partition("/")
            if prefix.lower() in self._languages:
                return [join(self._languages[prefix.lower()], rest)]
            homes = [self._languages.get("en", self._own), self._own, *shared]
            return [join(home, path) for home in homes]
        stem = neutral(self.page).stem
        # A theme's link hook may take it for a source path. Without one, the browser starts from the page's URL.
        folders = [self.page.parent] if stem in self.index_names else [self.page.parent, self.page.parent / stem]
        places = [join(folder, path) for folder in folders]
        within = filter(None, (path_below(self._own, place) for place in places))
        return places + [join(home, rest) for rest in within for home in (*self._languages.values(), *shared)]

    @cached_property
    def locale(self) -> str:
        marker = marker_of(self.project, self.page)
        return marker.language if marker else Language.ENGLISH

    def files_at(self, place: Path) -> Iterator[Path | str]:
        language = Language(self.locale)
        for file in super().files_at(place):
            if str(file).endswith(".md") and (own := variant(self.project, Path(file), language)):
                yield own
            yield file

    def judge(self, address: Address, places: list[Path]) -> Resolution:
        settings = site_file_text(self.site)
        return BY_BUILD if "permalinks" in settings or "mounts" in settings else super().judge(address, places)


class StarlightRoutes(_SlugRoutes):
    generator = Generator.STARLIGHT

    @property
    def content(self) -> list[Path]:
        return [self.site.root / "src"]

    def places(self, address: Address) -> list[Path]:
        root, path = self.site.root, address.path
        if path.startswith(("@", "~")):  # an alias of the bundler's
            return []
        if address.is_absolute:
            return [join(root / home, path) for home in ("src/content/docs", "public", "")]
        return [join(self.page.parent, path), join(self.page.with_suffix(""), path)]


class DumiRoutes(_SlugRoutes):
    """Its routes come from the theme, so only links to files are judged."""

    generator = Generator.DUMI

    def places(self, address: Address) -> list[Path]:
        is_file = not address.is_absolute and Path(address.path).suffix not in ("", ".html")
        return [join(self.page.parent, address.path)] if is_file else []
