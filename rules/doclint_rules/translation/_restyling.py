"""Tells an example that does the same in another style from one that does something else."""

import re

from doclint_rules.translation._examples import PRINT_CALL

_DECLARED = r"(?m)^[ \t]*(?:async )?(?:const|def|fn|func|function|let(?: mut)?|var) +([A-Za-z_]\w*)"
"""A line that exports a name starts with another word. Other code may depend on that name."""
_OWN_USE = r"(?<![.\w])\w++(?!=[^=])"
"""A member or a keyword argument of the same name belongs to something else."""
_FROM_IMPORT = r"\bfrom ([\w.]+) import (\w+)\b(?!,)"
_MESSAGE = rf"""\b({PRINT_CALL}f?)(["'])([^"'\n]{{1,80}})\2"""
_VALUES = r"\{[^{}]*\}|%\w|[0-9]+"
_IDLE = r"""import (\w+)(?: from ["'][\w-]+["'];?)?|(\w[\w, ]{0,80})= (?:\[\]|\{\})(?:, (?:\[\]|\{\}))*"""
"""A line that does nothing but bind names."""
_BLANK = r"\b__+(?: __+)*\b"
_MOST_BLANKS = 3
_IMPORTS_CHINESE = r"(?im)^[ \t]*import .{0,80}\bzh[-_]?(?:cn|tw|hk|han[st])\b"


class Styles:
    """What two listings, without their comments, each do in their own way."""

    def __init__(self, english: str, chinese: str) -> None:
        self._listings = english, chinese
        self._names = _renames(english, chinese) | _qualified(english, chinese) | _qualified(chinese, english)
        # Loading a locale takes code of its own, all over the example.
        self._is_localised = bool(re.search(_IMPORTS_CHINESE, chinese) and not re.search(_IMPORTS_CHINESE, english))

    def explain(self, english: str, chinese: str) -> bool:
        """Whether two differing runs of lines do the same. One may be empty."""
        if self._is_localised:
            return True
        if not english or not chinese:
            return _is_idle(english or chinese, self._listings[not english])
        return self._plain(english) == self._plain(chinese) or _fills(english, chinese) or _fills(chinese, english)

    def _plain(self, code: str) -> str:
        code = re.sub(_FROM_IMPORT, lambda found: f"import {found[1]}" if found[2] in self._names else found[0], code)
        code = re.sub(_MESSAGE, lambda found: f'{found[1]}"{re.findall(_VALUES, found[3])}"', code)
        code = re.sub(_OWN_USE, lambda word: self._names.get(word[0], word[0]), code)
        return "".join(code.split()).replace("'", '"').rstrip(";")


def _renames(code: str, other: str) -> dict[str, str]:
    """For each name that `code` declares and `other` never uses, the one that `other` declares in its turn."""
    ours, theirs = _own_names(code, other), _own_names(other, code)
    return dict(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else {}


def _own_names(code: str, other: str) -> list[str]:
    used = set(re.findall(_OWN_USE, other))
    return [name for name in dict.fromkeys(re.findall(_DECLARED, code)) if name not in used]


def _qualified(code: str, other: str) -> dict[str, str]:
    """The names that `code` imports from a module, and `other` writes after the module's."""
    used = set(re.findall(r"[\w.]+", other))
    return {name: full for module, name in re.findall(_FROM_IMPORT, code) if (full := f"{module}.{name}") in used}


def _is_idle(line: str, listing: str) -> bool:
    """Whether it imports a module, or starts empty collections, that its listing never uses."""
    if not (found := re.fullmatch(_IDLE, line)):
        return False
    return set(re.findall(r"\w+", found[1] or found[2])).isdisjoint(re.findall(r"\w+", listing.replace(line, "", 1)))


def _fills(code: str, exercise: str) -> bool:
    """Whether it is the same line with words in the blanks. Each edition of an exercise may leave its own."""
    parts = re.split(_BLANK, exercise)
    return 1 < len(parts) <= _MOST_BLANKS + 1 and bool(re.fullmatch(r"\w+".join(map(re.escape, parts)), code))
