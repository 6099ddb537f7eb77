"""Reads what a benchmark program prints. Each reader gives one sample of the metrics for each repetition."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct

from doclint._claims.units import UNIT, Dimension, unit_of
from doclint._errors import suggestion
from doclint_gpu._benchmark import BenchmarkError

Sample = dict[str, float]
"""Metrics in base units."""

T = TypeVar("T")


class _GoogleRun(Struct):
    name: str
    run_name: str = ""
    run_type: str = "iteration"
    aggregate_name: str = ""
    real_time: float = 0
    time_unit: str = "ns"
    bytes_per_second: float | None = None
    items_per_second: float | None = None
    flops: float | None = None
    FLOPS: float | None = None
    error_message: str | None = None
    skip_message: str | None = None


class _GoogleReport(Struct):
    benchmarks: list[_GoogleRun]


_SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


def google_benchmark(text: str, case: str | None) -> list[Sample]:
    report = _decode(text, _GoogleReport)
    runs = _chosen(((run.run_name or run.name, run) for run in report.benchmarks), case)
    # With --benchmark_report_aggregates_only, the repetitions themselves are left out.
    runs = [r for r in runs if r.run_type == "iteration"] or [r for r in runs if r.aggregate_name == "median"]
    samples = []
    for run in runs:
        if (problem := run.error_message or run.skip_message) is not None:
            raise BenchmarkError(f"the program reports: {problem}")
        metrics = {
            "time": run.real_time * _SECONDS.get(run.time_unit, 0),
            "bandwidth": run.bytes_per_second,
            "flops": run.flops or run.FLOPS,
            "rate": run.items_per_second,
        }
        samples.append({metric: value for metric, value in metrics.items() if value is not None})
    return samples


class _NvValue(Struct):
    name: str
    value: str | float | None = None


class _NvSummary(Struct):
    tag: str
    data: list[_NvValue] | None = None


class _NvState(Struct):
    name: str
    summaries: list[_NvSummary] | None = None
    is_skipped: bool = False
    skip_reason: str = ""


class _NvBenchmark(Struct):
    name: str
    states: list[_NvState]


class _NvReport(Struct):
    benchmarks: list[_NvBenchmark]


_NV_METRICS = {
    "nv/cold/time/gpu/mean": "time",
    "nv/cold/bw/global/bytes_per_second": "bandwidth",
    "nv/cold/bw/item_rate": "rate",
}


def nvbench(text: str, case: str | None) -> list[Sample]:
    """A case is named by its benchmark and its axes, as in `copy Size=2^20`."""
    named = (
        (" ".join([benchmark.name, *(axis for axis in state.name.split() if not axis.startswith("Device="))]), state)
        for benchmark in _decode(text, _NvReport).benchmarks
        for state in benchmark.states
    )
    samples = []
    for state in _chosen(named, case):
        if state.is_skipped:
            raise BenchmarkError(f"the program skipped it: {state.skip_reason}")
        values = ((s.tag, datum) for s in state.summaries or () if s.tag in _NV_METRICS for datum in s.data or ())
        samples.append({_NV_METRICS[tag]: float(d.value or 0) for tag, d in values if d.name == "value"})
    return samples


def pattern(text: str, expression: str, units: Mapping[str, str]) -> list[Sample]:
    samples = [
        {metric: _quantity(metric, f"{found} {units.get(metric, '')}") for metric, found in groups.items() if found}
        for groups in (match.groupdict() for match in re.finditer(expression, text, re.MULTILINE))
    ]
    if not samples:
        raise BenchmarkError("nothing in the program's output matches the pattern")
    return samples


def _quantity(metric: str, text: str) -> float:
    found = re.fullmatch(rf"(?P<number>[\d,]*\.?\d+(?:[eE][-+]?\d+)?)\s*{UNIT}", text.strip())
    wanted = Dimension[metric.upper()]
    if not found or (unit := unit_of(found)).dimension is not wanted:
        raise BenchmarkError(f'"{text.strip()}" is not {wanted}. Capture the unit too, or name it in units.')
    return float(found["number"].replace(",", "")) * unit.scale


def _decode(text: str, shape: type[T]) -> T:
    """Programs often print a banner before their JSON."""
    start = re.search(r"^\{", text, re.MULTILINE)
    # Google Benchmark writes these bare words, which are not JSON, for a counter that never varies.
    document = re.sub(r"(?<=: )-?(?:NaN|Infinity)\b", "0", text[start.start() : text.rfind("}") + 1] if start else text)
    try:
        return msgspec.json.decode(document, type=shape)
    except msgspec.DecodeError as error:
        raise BenchmarkError(f"the program's output is not the JSON that was expected: {error}") from None


def _chosen(named: Iterable[tuple[str, T]], case: str | None) -> list[T]:
    cases: dict[str, list[T]] = {}
    for name, result in named:
        cases.setdefault(name, []).append(result)
    if case is None and len(cases) != 1:
        raise BenchmarkError(f"the program reports {len(cases)} cases, so the command needs a case that names one")
    if case is not None and case not in cases:
        raise BenchmarkError(f'the program reports no case "{case}".{suggestion(case, cases)}')
    return cases[next(iter(cases)) if case is None else case]
