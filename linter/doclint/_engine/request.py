"""What a run was asked to do."""

from dataclasses import dataclass, field
from pathlib import Path

from doclint._model.project import Comparison
from doclint._project.tree import Tree
from doclint._project.workspace import Workspace
from doclint._settings.general import Choice


@dataclass(frozen=True, slots=True)
class Request:
    """Enough for another process to do a part of the run."""

    paths: tuple[Path, ...]
    rule_package: str
    choice: Choice = field(default_factory=Choice)
    config: Path | None = None
    comparison: Comparison = field(default_factory=Comparison)
    jobs: int | None = None
    cache: bool = True
    tree: Tree | None = None
    """In place of the disk."""

    def workspace(self) -> Workspace:
        return Workspace(self.paths, self.config, self.comparison, self.tree, records=self.cache)
