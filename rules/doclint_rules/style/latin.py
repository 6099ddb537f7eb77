import re
from collections.abc import Iterator

from doclint._model.issue import Fix, Issue
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint_rules._english.text import WORD_START, cased_like, text_after, unquoted_matches

_ENGLISH = {"eg": "for example", "ie": "that is", "viz": "namely", "cf": "compare", "etc": "and so on"}
_LEADS_IN = {"eg", "ie", "viz"}
_ABBREVIATION = re.compile(rf"{WORD_START}(?:[Ee]\.g\b\.?|[Ii]\.e\b\.?|(?:eg|ie|viz|[Cc]f|etc)\.)(?!\w)")


@rule(strict=True, fixes=True)
def latin(page: Page) -> Iterator[Issue]:
    """A Latin abbreviation: `e.g.`, `i.e.`, `viz.`, `cf.`, or `etc.`

    Readers and translators mix them up, and screen readers spell them out.

    ```markdown
    Pick a small type (e.g. half).
    ```

    Instead, write `(for example, half)`. The fix needs a second look, and is offered for the first three.
    """
    for prose, match in unquoted_matches(page.english_prose, _ABBREVIATION):
        letters = match[0].replace(".", "").lower()
        english = cased_like(match[0], _ENGLISH[letters])
        comma = "," if text_after(match).startswith(" ") else ""
        fix = Fix.of(prose.replace(*match.span(), english + comma), sure=False) if letters in _LEADS_IN else None
        yield Issue(prose.place(*match.span()), f'"{match[0]}" is Latin. Write "{english}".', fix)
