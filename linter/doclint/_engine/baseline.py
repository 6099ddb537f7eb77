"""`--baseline`: a file of accepted findings.

It is a line with the version, then one JSON object a line, sorted, so that two branches rarely touch the same line.
"""

import os
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from doclint._engine.matching import Sighting, match, sightings
from doclint._engine.request import Request
from doclint._engine.writing import write_atomically
from doclint._errors import UsageError
from doclint._git.process import GitError
from doclint._model.finding import Finding
from doclint._project.discovery import is_document
from doclint._project.workspace import absolute

if TYPE_CHECKING:
    from doclint._engine.checker import Checker

T = TypeVar("T")

_VERSION = 1
_NOT_CHECKED = ("file/unreadable", "file/too-large", "file/internal-error")


class _Header(msgspec.Struct):
    version: int = msgspec.field(name="doclint-baseline")


class Baseline:
    def __init__(self, request: Request, file: Path, *, may_be_missing: bool) -> None:
        self._request = request
        self._workspace = request.workspace()
        self.name = self._workspace.display(absolute(file))
        self._file = absolute(file)
        self._entries = [] if may_be_missing and not self._file.exists() else self._read()

    def compare(self, findings: list[Finding]) -> tuple[set[Finding], list[Sighting]]:
        """The findings that it accepts, and the entries that no longer apply."""
        matched = match(self._entries, self._sightings(findings))
        used = set(matched.values())
        unread = {absolute(finding.path) for finding in findings if finding.rule in _NOT_CHECKED}
        idle = [entry for index, entry in enumerate(self._entries) if index not in used]
        spent = [entry for entry in idle if self._path(entry) not in unread and self._was_looked_for(entry)]
        return {findings[index] for index in matched}, spent

    def update(self, remove: Iterable[Sighting], add: list[Finding]) -> None:
        """Replace the file in one step. The other entries stay as they are."""
        entries = Counter(self._entries) - Counter(remove) + Counter(self._sightings(add))
        try:
            data = msgspec.json.Encoder().encode_lines([_Header(_VERSION), *sorted(entries.elements())])
            self._file.resolve().parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, data)
        except OSError as error:
            raise UsageError(f"{self.name}: {error.strerror}") from None
        except UnicodeEncodeError as error:
            raise UsageError(f"{self.name}: it cannot hold the file name {error.object!a}") from None

    def _read(self) -> list[Sighting]:
        try:
            lines = self._file.read_bytes().removeprefix(BOM_UTF8).splitlines()
        except FileNotFoundError:
            raise UsageError(f"{self.name}: no such baseline. Create it with --write-baseline.") from None
        except OSError as error:
            raise UsageError(f"{self.name}: {error.strerror}") from None
        numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        if numbered and (version := self._decode(*numbered[0], _Header).version) != _VERSION:
            raise UsageError(f"{self.name}: it has version {version} of the format, which needs a newer doclint")
        return [self._decode(number, line, Sighting) for number, line in numbered[1:]]

    def _decode(self, number: int, line: bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(line, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            is_conflict = line.startswith((b"<<<<<<<", b"=======", b">>>>>>>"))
            cause = "a merge conflict; keep the lines of both sides" if is_conflict else f"not a baseline ({error})"
            raise UsageError(f"{self.name}:{number}: {cause}") from None

    def _sightings(self, findings: list[Finding]) -> list[Sighting]:
        def from_the_baseline(name: str) -> str:
            return os.path.relpath(name, self._file.parent).replace(os.sep, "/")

        return sightings(self._workspace, findings, from_the_baseline)

    def _path(self, entry: Sighting) -> Path:
        return absolute(self._file.parent / entry.path)

    def _was_looked_for(self, entry: Sighting) -> bool:
        """Whether this run would have reported the entry's finding, had it been there."""
        path = self._path(entry)
        if not (self._named.intersection(path.parents) or (path in self._named and is_document(path.name))):
            return False
        if not self._workspace.is_file(path):
            return True
        if is_document(path.name) and path not in self._documents:
            return self._workspace.configuration(path.parent).excludes(path)
        if entry.rule == "translation/stale" and not self._sees_whole_history(path):
            return False
        if entry.rule == "change/content":
            return self._request.comparison.wording_only
        return entry.rule in self._checker.rules(path)

    def _sees_whole_history(self, path: Path) -> bool:
        """A paragraph that was accepted as stale stays stale once it is committed, though only --history sees that."""
        comparison = self._request.comparison
        try:
            repository = self._workspace.files.repositories.around(path.parent)
            return comparison.history and not comparison.since and not repository.is_shallow
        except GitError:
            return False

    @cached_property
    def _named(self) -> set[Path]:
        return set(self._workspace.paths)

    @cached_property
    def _documents(self) -> set[Path]:
        return set(self._workspace.documents())

    @cached_property
    def _checker(self) -> "Checker":
        from doclint._engine.checker import Checker  # a run that the cache answers imports no rule

        return Checker(self._request, self._workspace)
