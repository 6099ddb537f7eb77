"""The files that are one page, or one image, in several languages."""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from doclint._model.document import FORMATS, Format
from doclint._model.language import Language
from doclint._model.project import Project, folder_of
from doclint._translation.markers import Marker, split_file_name
from doclint._translation.mirrors import mirrors


class Variant(NamedTuple):
    path: Path
    marker: Marker | None
    """From the file's name, or else from its folders."""


def neutral(path: Path) -> Path:
    """The path without the marker in its file name: `a.zh.md` gives `a.md`."""
    stem, marker, suffix = split_file_name(path.name)
    return path.with_name(stem + suffix) if marker and stem else path


def variant(project: Project, path: Path, language: Language) -> Path | None:
    """The file beside `path` that is marked with a language: `a.zh.svg` for `a.svg`, which need not exist."""
    beside = _index(project, folder_of(path)).get(_key(path.name), ())
    named = [(file, marker) for file, marker in beside if marker and file.suffix == path.suffix]
    exact = (file for file, marker in named if marker.language is language)
    any_script = (file for file, marker in named if language.is_chinese and not marker.names_script)
    return next(exact, None) or next(any_script, None)


def marker_of(project: Project, path: Path) -> Marker | None:
    return _stronger(split_file_name(path.name)[1], mirrors(project, folder_of(path))[0].marker)


def variants(project: Project, path: Path) -> list[Variant]:
    """The other files that have this one's name once the markers are gone, in its folder or a mirror of it."""
    folder, key = folder_of(path), _key(path.name)
    indexes = project.remember(
        ("indexes", folder), lambda: [(_index(project, each), marker) for each, marker in mirrors(project, folder)]
    )
    return [
        Variant(file, _stronger(marker, of_folder))
        for index, of_folder in indexes
        for file, marker in index.get(key, ())
        if file != path
    ]


def _stronger(of_file: Marker | None, of_folder: Marker | None) -> Marker | None:
    return of_file if of_file and (of_file.sure or not of_folder or not of_folder.sure) else of_folder


def _index(project: Project, folder: Path) -> dict[tuple[str, str], list[Variant]]:
    def build() -> dict[tuple[str, str], list[Variant]]:
        index: dict[tuple[str, str], list[Variant]] = {}
        for name, is_folder in sorted(project.listing(folder).items()):
            if not is_folder:
                index.setdefault(_key(name), []).append(Variant(folder / name, split_file_name(name)[1]))
        return index

    return project.remember(("variants", folder), build)


@cache
def _key(name: str) -> tuple[str, str]:
    """A page may be translated in another format than its own."""
    stem, _, suffix = split_file_name(name)
    is_page = FORMATS.get(suffix.lower(), Format.SVG) is not Format.SVG
    return normalize("NFC", stem).lower(), "page" if is_page else suffix.lower()
