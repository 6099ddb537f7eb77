"""Times doclint, with its default rules, beside its peers on any folder of pages.

    python tests/benchmarks/speed.py FOLDER [--runs N] [--copies N]

A peer that is not on the PATH is left out: markdownlint-cli2 (npm), rumdl and doc8 (PyPI), and vale (conda-forge).
The commands take turns, so that a change in the machine's speed meets them all alike. Each time is the median of the
rounds, after one more that warms the caches.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import click

MARKDOWN, RST = (".md", ".mdx"), (".rst",)
UNCACHED = ["doclint", "check", "--no-cache"]
VALE_CONFIG = "[*.md]\nBasedOnStyles = Vale\n"


def measure(command, folder):
    """The seconds, and the most memory in MB that any one process held."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise click.ClickException(f"{' '.join(command)} failed in {folder}")
    return time.perf_counter() - start, usage.ru_maxrss // 1024


def copy_without(folder, target, suffixes):
    """The tree with its site files, images and style sheets, but without the pages of other formats."""
    return shutil.copytree(
        folder,
        target,
        ignore=lambda _, names: [name for name in names if name == ".git" or name.lower().endswith(suffixes)],
        copy_function=shutil.copyfile,
    )


def pages(folder, suffixes):
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in suffixes)


def middling_pair(folder):
    """The English page of median size among those with a translation."""
    listed = subprocess.run(
        ["doclint", "pairs", "--output-format", "json"], cwd=folder, capture_output=True, check=True
    )
    sources = [pair["source"] for pair in json.loads(listed.stdout)["pairs"] if pair["source"].endswith(MARKDOWN)]
    return sorted(sources, key=lambda name: (folder / name).stat().st_size)[len(sources) // 2] if sources else None


def version(program):
    output = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    return re.search(r"\d+\.\d+\.\d+", output.stdout + output.stderr)[0]


def trials(folder, work, copies):
    """Each as a name, a folder and a command."""
    markdown = copy_without(folder, work / "markdown", (*RST, ".po"))
    rst = copy_without(folder, work / "rst", (*MARKDOWN, ".po"))
    (markdown / ".vale.ini").write_text(VALE_CONFIG)
    for tree, suffixes, name in ((markdown, MARKDOWN, "Markdown"), (rst, RST, "RST")):
        found = pages(tree, suffixes)
        click.echo(f"{name}: {len(found):,} pages, {sum(page.stat().st_size for page in found) / 1e6:.1f} MB")
    if pages(markdown, MARKDOWN):
        yield "All Markdown, no cache", markdown, UNCACHED
        yield "All Markdown, no cache", markdown, ["markdownlint-cli2", "**/*.{md,mdx}"]
        yield "All Markdown, no cache", markdown, ["rumdl", "check", "--no-cache", "."]
        yield "All Markdown, no cache", markdown, ["vale", "--no-exit", "."]
        yield "All Markdown, cached", markdown, ["doclint", "check"]
    if pages(rst, RST):
        yield "All RST, no cache", rst, UNCACHED
        yield "All RST, no cache", rst, ["doc8", "."]
    if page := middling_pair(markdown):
        yield "One page and its translation", markdown, [*UNCACHED, page]
        yield "That page alone", markdown, ["markdownlint-cli2", page]
    if copies > 1:
        for number in range(copies):
            copy_without(folder, work / "copies" / str(number), ())
        yield "Everything, once", work / "copies" / "0", UNCACHED
        yield f"Everything, {copies} copies", work / "copies", UNCACHED


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=5, show_default=True)
@click.option("--copies", default=10, show_default=True)
def main(folder, runs, copies):
    with tempfile.TemporaryDirectory() as work:
        os.environ["DOCLINT_CACHE_DIR"] = str(Path(work, "cache"))
        present = [trial for trial in trials(folder, Path(work), copies) if shutil.which(trial[2][0])]
        rounds = [[measure(command, tree) for _, tree, command in present] for _ in range(runs + 1)]
        for (name, _, command), results in zip(present, zip(*rounds[1:], strict=True), strict=True):
            seconds, memory = zip(*results, strict=True)
            timing = f"{statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})"
            click.echo(f"| {name} | {command[0]} {version(command[0])} | {timing} | {max(memory)} MB |")


if __name__ == "__main__":
    main()
