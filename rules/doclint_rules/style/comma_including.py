import re
from collections.abc import Iterator

from doclint._model.issue import Fix, Issue
from doclint._model.page import Page
from doclint._model.prose import ATOMS
from doclint._model.rule import rule
from doclint_rules._english.lexicon import Tag, tags
from doclint_rules._english.text import matches, text_before

_INCLUDING = re.compile(rf" (?<=[\w){ATOMS}] )including\b")
_TAKES_GERUND = re.compile(r"\b(?:avoid|consider|recommend|require|stop|support|start|mean|allow|tr[yi])(?:e?s|ed)?$")


@rule(strict=True, fixes=True)
def comma_including(page: Page) -> Iterator[Issue]:
    """No comma before an "including" that introduces examples.

    Without the comma, the examples seem to restrict the noun before them.

    ```markdown
    Loading has costs including time and memory.
    ```

    Instead, write `costs, including time and memory`. The fix needs a second look, because the examples may need a
    comma after them too.
    """
    for prose, match in matches(page.english_prose, _INCLUDING):
        before = text_before(match).lower()
        follows_noun = tags(before.split()[-1])[0] in (Tag.NOUN, Tag.PLURAL, Tag.NAME, Tag.VERB_S)
        if follows_noun and not _TAKES_GERUND.search(before):
            fix = Fix.of(prose.insert(match.start(), ","), sure=False)
            yield Issue(prose.place(match.start() + 1, match.end()), 'Add a comma before "including".', fix)
