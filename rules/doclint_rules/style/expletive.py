import re
from collections.abc import Iterator

from doclint._model.issue import Issue
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint_rules._english.text import unquoted_matches

_THERE_IS = re.compile(r"\b(?:There|(?<=, )there)(?: (?:is|are|was|were|exists?|will be)|['’]s)\b")


@rule(strict=True)
def expletive(page: Page) -> Iterator[Issue]:
    """A clause that starts with "There is" or "There are".

    These words say nothing, and they push the subject back.

    ```markdown
    There are three kinds of index that a problem can have.
    ```

    Instead, start with the subject: `A problem can have three kinds of index.`
    """
    for prose, match in unquoted_matches(page.english_prose, _THERE_IS):
        yield Issue(prose.place(*match.span()), f'"{match[0]}" delays the subject. Start with the subject.')
