"""Tells which generator builds a folder, from the nearest site file. The file's presence is enough."""

import re
from pathlib import Path

from doclint._model.site import Generator
from doclint._project.files import Files

_SCRIPTS = ("js", "ts", "mjs", "mts", "cjs")
_SITE_FILES = {
    "mkdocs.yml": Generator.MKDOCS,
    "mkdocs.yaml": Generator.MKDOCS,
    "conf.py": Generator.SPHINX,
    ".vitepress": Generator.VITEPRESS,
    ".vuepress": Generator.VITEPRESS,
    "book.toml": Generator.MDBOOK,
    **{f"docusaurus.config.{suffix}": Generator.DOCUSAURUS for suffix in _SCRIPTS},
    **{f"astro.config.{suffix}": Generator.STARLIGHT for suffix in _SCRIPTS},
    **{f"hugo.{suffix}": Generator.HUGO for suffix in ("toml", "yaml", "yml", "json")},
    **{f".dumirc.{suffix}": Generator.DUMI for suffix in ("js", "ts")},
}
_EXTERNAL_TOCS = ("_toc.yml.in", "_toc.yml")
_SPHINX_FOLDERS = ("sphinx", ".sphinx")
"""These hold Sphinx's settings for the pages beside them."""
_LANGUAGE_FOLDER = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")

SiteFile = tuple[Path, Generator, Path]
"""The site's root, its generator and the file that shows it."""


def nearest_site(files: Files, folder: Path) -> SiteFile | None:
    """Look upwards, but not out of a git repository."""

    def find() -> SiteFile | None:
        if found := _site_in(files, folder) or _site_of_english_sibling(files, folder):
            return found
        at_top = not folder.name or files.entry(folder / ".git") is not None
        return None if at_top else nearest_site(files, folder.parent)

    return files.remember(("site", folder), find)


def _site_in(files: Files, folder: Path) -> SiteFile | None:
    prefix = str(folder / "_")[:-1]  # joining strings is several times faster than joining paths
    for name, generator in _SITE_FILES.items():
        if files.entry(f"{prefix}{name}") is not None:
            return folder, generator, folder / name
    # Older Hugo sites name their file like any other configuration.
    if files.entry(folder / "content"):
        # A config.json could be any program's, so it needs Hugo's layouts beside it.
        json = ["config.json"] if files.entry(folder / "layouts") else []
        for name in ("config.toml", "config.yaml", "config.yml", "config/_default", *json):
            if files.entry(folder / name) is not None:
                return folder, Generator.HUGO, folder / name
    if folder.name not in _SPHINX_FOLDERS:
        homes = [folder, *(folder / name for name in _SPHINX_FOLDERS if files.entry(folder / name))]
        for toc in (home / name for home in homes for name in _EXTERNAL_TOCS):
            if files.entry(toc) is not None:
                return folder, Generator.SPHINX, toc
    return None


def _site_of_english_sibling(files: Files, folder: Path) -> SiteFile | None:
    """A translation in `zh/` is often built with the site file of `en/`."""
    if folder.name == "en" or not _LANGUAGE_FOLDER.fullmatch(folder.name):
        return None
    english = _site_in(files, folder.parent / "en") if files.entry(folder.parent / "en") else None
    return (folder, english[1], english[2]) if english else None


def repository_root(files: Files, folder: Path) -> Path | None:
    def find() -> Path | None:
        if files.entry(folder / ".git") is not None:
            return folder
        return repository_root(files, folder.parent) if folder.name else None

    return files.remember(("repository", folder), find)
