"""A worker's life: open the GPU, then measure each group of jobs that the parent sends."""

from __future__ import annotations

import os
import signal
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING

from doclint._processes import follow_parent
from doclint._settings.bench import BenchSettings
from doclint_gpu._benchmark import BenchmarkError
from doclint_gpu._messages import Failure, Ready, Unavailable, Working

if TYPE_CHECKING:
    from doclint_gpu._device.station import Station

_INSTALL = (
    "Install doclint with its cuda13 extra, or cuda12 if nvidia-smi shows CUDA 12: "
    'pip install "cupy-cuda13x[ctk]" nvidia-ml-py'
)
_LONGEST_CAUSE = 300


def serve(parent: Connection, settings: BenchSettings, folder: Path, device: int) -> None:
    _detach()
    os.chdir(folder)
    station = _open(settings, folder, device)
    if isinstance(station, Unavailable):
        parent.send(station)
        return
    parent.send(Ready(station.card, station.software))
    while jobs := parent.recv():
        try:
            parent.send(station.measure(jobs, lambda job: parent.send(Working(job))))
        except Exception as error:
            out_of_memory = any(word in f"{type(error).__name__} {error}" for word in ("OutOfMemory", "out of memory"))
            parent.send(Failure(_cause(error, folder), out_of_memory or not station.is_sound(), out_of_memory))


def _detach() -> None:
    """Lead a process group, so that what a benchmark starts ends with the worker, and never outlive the parent."""
    if os.name == "posix":
        os.setsid()
    os.dup2(2, 1)  # What a benchmark prints must not end up in doclint's results.
    follow_parent(lambda: end(os.getpid()))


def end(worker: int) -> None:
    """Kill a worker and its children. Nothing gentler stops a kernel that hangs."""
    if os.name == "posix":
        os.killpg(worker, signal.SIGKILL)
    else:
        os.kill(worker, signal.SIGTERM)


def _open(settings: BenchSettings, folder: Path, device: int) -> Station | Unavailable:
    # With one card visible, PyTorch, Triton and commands all use the same one as the timer.
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    os.environ["CUDA_VISIBLE_DEVICES"] = str(device) if visible is None else "".join(visible.split(",")[device:][:1])
    try:
        import cupy

        from doclint_gpu._device.station import Station
    except ImportError as error:
        missing = {"cupy": "CuPy is not installed", "pynvml": "nvidia-ml-py is not installed"}
        return Unavailable(f"{missing.get(error.name or '', 'CuPy cannot be imported')}. {_INSTALL}")
    try:
        # With no driver at all, CUDA's own error blames an old one.
        if cupy.cuda.runtime.driverGetVersion() == 0:
            return Unavailable("No NVIDIA driver was found. Install one, on a machine that has an NVIDIA GPU.")
        return Station(settings, folder)
    except Exception as error:
        return Unavailable(f"GPU {device} cannot be used: {_cause(error, folder)}")


def _cause(error: Exception, folder: Path) -> str:
    """One line, with the last place in the project's own code that the error passed."""
    words = str(error) if isinstance(error, BenchmarkError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    words = " ".join(words.split())
    cause = words if len(words) <= _LONGEST_CAUSE else f"{words[:_LONGEST_CAUSE]}…"
    for frame in reversed(traceback.extract_tb((error.__cause__ or error).__traceback__)):
        file = Path(frame.filename)
        if file.is_relative_to(folder) and not {"site-packages", "doclint_gpu"} & set(file.parts):
            return f"{cause} ({file.relative_to(folder).as_posix()}:{frame.lineno})"
    return cause
