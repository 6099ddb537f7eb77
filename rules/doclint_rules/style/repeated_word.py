import re
from collections.abc import Iterator

from doclint._model.issue import Fix, Issue
from doclint._model.page import Page
from doclint._model.prose import Prose
from doclint._model.rule import rule
from doclint._model.source import Edit
from doclint_rules._english.lexicon import is_ordinary, tags
from doclint_rules._english.text import WORD_END, text_after, unquoted_matches

_REPEAT = re.compile(rf"(?<![^\s(])([A-Za-z][a-z]*+) +((?i:\1)){WORD_END}(?!['’])")
# English doubles these on purpose: "log in in a browser", "the time that that takes".
_MAY_REPEAT = {"that", "had", "do", "in", "on", "very", "really", "many", "much", "long", "so", "no", "blah", "bye"}
_NEVER_REPEAT = {"the", "an", "and", "or", "of", "with", "be", "are", "can", "will"}


@rule(fixes=True)
def repeated_word(page: Page) -> Iterator[Issue]:
    """The same word twice in a row.

    It is left over from an edit, and is hard to see at the end of a line.

    ```markdown
    Copy the the file.
    ```

    Instead, write it once. The fix is safe for words such as "the" and "of". With others, one of the two may stand
    for a different word, so the fix needs a second look.
    """
    for prose, match in unquoted_matches(page.english_prose, _REPEAT):
        word = match[2]
        if not word.islower() or word in _MAY_REPEAT or (len(word) == 1 and word != "a") or not is_ordinary(word):
            continue
        # A name beside the same word as a noun or a verb: "a Service service", "the **batch** batch size".
        is_set_apart = match[1] != word or prose.run(match.start(1)).marks != prose.run(match.start(2)).marks
        if is_set_apart and tags(word).islower():
            continue
        fix = Fix.of(_deletion(prose, match), sure=word in _NEVER_REPEAT)
        yield Issue(prose.place(*match.span()), f'"{word}" is repeated. Delete one.', fix)


def _deletion(prose: Prose, match: re.Match[str]) -> Edit | None:
    """The second word goes with the space before it or, at the start of a line, the one after it."""
    if edit := prose.replace(match.end(1), match.end(2), ""):
        return edit
    return prose.replace(match.start(2), match.end(2) + 1, "") if text_after(match).startswith(" ") else None
