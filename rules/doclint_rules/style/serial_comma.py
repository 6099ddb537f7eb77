import re
from collections.abc import Iterator
from itertools import pairwise

from doclint._model.issue import Fix, Issue
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint_rules._english.phrases import Clause, clauses
from doclint_rules.style._series import series

_COMMA_THEN_CONJUNCTION = re.compile(r",(?:[^,;:.]|(?<![a-z]{4})\.|\.(?! )){1,200}? (?:and|or|and/or) ")
"""Within one sentence. A period after a short word may end an abbreviation."""
_SENTENCE_END = re.compile(r"\.(?<=[a-z]{4}\.) ")
_ENCLOSURE = re.compile(r"""[(\["“][^)\]"”]*\. """)
"""Brackets or quotation marks that run across the end of a sentence."""


@rule(fixes=True)
def serial_comma(page: Page) -> Iterator[Issue]:
    """A list of three or more with no comma before its "and" or "or".

    Without the comma, the last two items can be read as one.

    ```markdown
    The driver runs on Linux, macOS and Windows.
    ```

    Instead, write `Linux, macOS, and Windows`. The fix is safe when the items are short, and needs a second look
    otherwise.
    """
    for prose in page.english_prose:
        for clause in _candidate_clauses(prose.text) if "," in prose.text else ():
            for found in series(clause):
                word, conjunction = found.middle[-1], found.conjunction
                end = word.end + len(prose.text[word.end : conjunction.start].rstrip())
                message = f'This list has no serial comma. Add one before "{conjunction.text}".'
                fix = Fix.of(prose.insert(end, ","), sure=found.is_plain)
                yield Issue(prose.place(word.start, conjunction.end), message, fix)


def _candidate_clauses(text: str) -> Iterator[Clause]:
    """Those of the sentences that may hold a list. Reading the words of the others would be wasted."""
    if not (("and " in text or "or " in text) and _COMMA_THEN_CONJUNCTION.search(text)):
        return
    ends = [] if _ENCLOSURE.search(text) else [end.end() for end in _SENTENCE_END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)]):
        if _COMMA_THEN_CONJUNCTION.search(text, start, end):
            yield from clauses(text, start, end)
