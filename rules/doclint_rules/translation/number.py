from collections.abc import Iterator

from doclint._model.issue import Issue
from doclint._model.pair import Pair
from doclint._model.rule import rule
from doclint_rules.translation._inline import number_differences
from doclint_rules.translation._report import report
from doclint_rules.translation._retelling import are_retold_numbers
from doclint_rules.translation._survey import survey


@rule(severity="error")
def number(pair: Pair) -> Iterator[Issue]:
    """A number or a unit that differs between a block and its translation.

    A limit, a version, or a measurement that was updated in one language misleads the readers of the other.
    Digits inside a name, as in `GPIO5`, count when both pages have the name.

    ```markdown
    The model has 3 billion weights.
    ```

    ```markdown
    模型有 3 亿个权重。
    ```

    Instead, write `30 亿`. Notation and order are free: `2,500` equals `2500`, `five` equals `5` and `五`,
    `March` equals `3 月`, and `60 seconds` equals `1 分钟`.

    Only the `strict` preset reports a number in an explanation that the translation adds to a paragraph, one that it
    repeats from close by, and a small count that it drops where it sums up a long paragraph.
    """
    for match in survey(pair).texts:
        if differences := number_differences(pair, match):
            yield from report(pair, match, differences, "number", strict=are_retold_numbers(pair, match, differences))
