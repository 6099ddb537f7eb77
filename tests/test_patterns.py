"""Python before 3.11.5, which Debian 12 ships, mismatches `(?:...)*+`. The atomic `(?>(?:...)*)` means the same."""

import re

from support import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    sources = [file for folder in ("linter", "rules", "gpu_checks") for file in (ROOT / folder).rglob("*.py")]
    assert len(sources) > 100
    assert [file.name for file in sources if POSSESSIVE_GROUP.search(file.read_text(encoding="utf-8"))] == []
