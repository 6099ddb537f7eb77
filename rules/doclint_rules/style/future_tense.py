import re
from collections.abc import Iterator

from doclint._model.issue import Issue
from doclint._model.page import Page
from doclint._model.rule import rule
from doclint_rules._english.text import WORD_END, WORD_START, unquoted_matches

_WILL = re.compile(rf"{WORD_START}(?:(?<!\bat )(?<!\bfree )will|won['’]t|[A-Za-z]{{1,5}}['’]ll){WORD_END}")


@rule(strict=True)
def future_tense(page: Page) -> Iterator[Issue]:
    """The future tense.

    A manual says what the product does, and the future tense leaves the reader asking when.

    ```markdown
    The fastest kernel will be selected.
    ```

    Instead, use the present tense: `The library selects the fastest kernel.`
    """
    for prose, match in unquoted_matches(page.english_prose, _WILL):
        yield Issue(prose.place(*match.span()), f'"{match[0]}" is the future tense. Use the present tense.')
