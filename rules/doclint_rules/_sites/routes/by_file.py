"""Generators in which a page's address is its path."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from doclint._model.project import path_below
from doclint._model.site import Generator, Site
from doclint_rules._sites.address import BY_BUILD, Address, Missing, Resolution
from doclint_rules._sites.paths import ignore_test, join, site_file_text, text_of
from doclint_rules._sites.routes.plain import Routes


def vitepress_config(site: Site) -> str:
    """The text of the site's configuration, which may be split over several files."""
    project = site.project

    def read() -> str:
        folders = [site.file, site.file / "config", site.file / "configs"] if site.file else []
        files = [folder / name for folder in folders for name in sorted(project.listing(folder))]
        return "\n".join(text_of(project, file) for file in files if file.suffix in (".js", ".ts", ".mjs", ".mts"))

    return project.remember(("vitepress", site.file), read)


def _setting(text: str, name: str) -> str:
    """The value of a setting that is written as a plain string."""
    match = re.search(rf"""\b{name}\s*[:=]\s*["']([^"'\n]*)["']""", text)
    return match[1] if match else ""


def _exclusions(config: str) -> Callable[[str], bool]:
    """Tells whether `srcExclude` matches a path."""
    listed = re.search(r"\bsrcExclude\s*:\s*\[([^\]]*)\]", config)
    globs = re.findall(r"""["'](?:\./)?([^"'\n]+)["']""", listed[1]) if listed else []
    return ignore_test("\n".join(f"/{glob}" for glob in globs))


class VitePressRoutes(Routes):
    generator = Generator.VITEPRESS

    @cached_property
    def _config(self) -> str:
        return vitepress_config(self.site)

    @cached_property
    def _root(self) -> Path:
        return join(self.site.root, _setting(self._config, "srcDir"))

    def is_published(self) -> bool:
        excludes = self.project.remember(("srcExclude", self.site.file), lambda: _exclusions(self._config))
        return (relative := path_below(self._root, self.page)) is not None and not excludes(relative)

    def places(self, address: Address) -> list[Path]:
        if address.path.startswith(("@", "~")):  # an alias of the bundler's
            return []
        if address.is_absolute:
            path = address.path.removeprefix(_setting(self._config, "base").rstrip("/") + "/")
            place = join(self._root, path)
        else:
            place = join(self.page.parent, address.path)
        relative = path_below(self._root, place)
        return [place, *(join(folder, relative) for folder in self._public)] if relative else [place]

    @cached_property
    def _public(self) -> tuple[Path, ...]:
        own = join(self._root, _setting(self._config, "publicDir") or "public")
        return own, join(self.site.root, "public"), join(self.site.root, ".vuepress/public")

    def judge(self, address: Address, places: list[Path]) -> Resolution:
        place = places[0]
        is_dynamic = any("[" in name for name in self.project.listing(place.parent))
        # HTML must spell out the site's base, which the configuration often computes.
        has_base = address.is_raw and address.is_absolute and not any(self.has_folder(p, address) for p in places)
        if is_dynamic or has_base or ("rewrites" in self._config and not address.is_image):
            return BY_BUILD
        return Missing(place, 'The folder has no "index.md".' if self.project.is_folder(place) else "")


class MdBookRoutes(Routes):
    generator = Generator.MDBOOK

    @cached_property
    def _root(self) -> Path:
        return join(self.site.root, _setting(site_file_text(self.site), "src") or "src")

    def is_published(self) -> bool:
        return self.page.is_relative_to(self._root)

    def places(self, address: Address) -> list[Path]:
        return [join(self._root if address.is_absolute else self.page.parent, address.path)]

    def judge(self, address: Address, places: list[Path]) -> Resolution:
        place = places[0]
        is_route = place.suffix in ("", ".html") or (place.suffix == ".md" and not self.has_folder(place, address))
        is_neighbour = is_route and not place.is_relative_to(self._root)  # another book
        return BY_BUILD if is_neighbour or place.name == "print.html" else super().judge(address, places)
