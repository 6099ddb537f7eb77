"""Tells an example that has other names for its own variables and functions from one that does something else."""

import re

_DECLARED = r"(?m)^[ \t]*(?:async )?(?:const|def|fn|func|function|let(?: mut)?|var) +([A-Za-z_]\w*)"
"""A line that exports a name starts with another word. Other code may depend on that name."""
_OWN_USE = r"(?<![.\w])\w++(?!=[^=])"
"""A member or a keyword argument of the same name belongs to something else."""


def renames(code: str, other: str) -> dict[str, str]:
    """For each name that `code` declares and `other` never uses, the one that `other` declares in its turn."""
    ours, theirs = _own_names(code, other), _own_names(other, code)
    return dict(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else {}


def renamed(code: str, names: dict[str, str]) -> str:
    return re.sub(_OWN_USE, lambda word: names.get(word[0], word[0]), code)


def _own_names(code: str, other: str) -> list[str]:
    used = set(re.findall(_OWN_USE, other))
    return [name for name in dict.fromkeys(re.findall(_DECLARED, code)) if name not in used]
