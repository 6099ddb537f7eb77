"""Finds a benchmark function by its name."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module, util
from pathlib import Path
from types import ModuleType

from doclint._errors import suggestion
from doclint._settings.bench import BenchSettings
from doclint_gpu import _builtin
from doclint_gpu._benchmark import MARK, BenchmarkError, Work

Function = Callable[..., Work]


def find(name: str, settings: BenchSettings, folder: Path) -> Function:
    """A project's own benchmark hides a built-in one, so that new built-in names break nobody."""
    own = [_benchmarks(_load(folder / module)) for module in settings.modules]
    if defined := {benchmarks[name] for benchmarks in own if name in benchmarks}:
        if len(defined) > 1:
            raise BenchmarkError(f'more than one of bench.modules defines "{name}"')
        return defined.pop()
    built_in: dict[str, Function] = {}
    for module in _builtin.MODULES:
        built_in |= _benchmarks(import_module(f"{_builtin.__name__}.{module}"))
    if name not in built_in:
        known = [*built_in, *settings.commands, *(known for benchmarks in own for known in benchmarks)]
        raise BenchmarkError(f'no benchmark is named "{name}".{suggestion(name, known)}')
    return built_in[name]


def _benchmarks(module: ModuleType) -> dict[str, Function]:
    return {name: member for name, member in vars(module).items() if getattr(member, MARK, None) is True}


@cache
def _load(file: Path) -> ModuleType:
    """Import a file so that, like a script, it can import its neighbours."""
    spec = util.spec_from_file_location(f"_doclint_benchmarks_{len(sys.modules)}", file)
    if spec is None or spec.loader is None:
        raise BenchmarkError(f"{file.name} is not a Python file")
    sys.path.insert(0, str(file.parent))
    module = sys.modules[spec.name] = util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise BenchmarkError(f"{file.name} cannot be imported: {type(error).__name__}: {error}") from error
    return module
