import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from doclint._model.block import Block
from doclint._model.issue import Issue, Related
from doclint._model.language import has_han
from doclint._model.pair import Match, Pair
from doclint._model.rule import rule
from doclint._model.source import Place
from doclint._settings import Section
from doclint_rules._quoting import quote
from doclint_rules.translation._report import span
from doclint_rules.translation._survey import survey


class Options(Section, frozen=True):
    glossary: dict[str, str | tuple[str, ...]]

    def __post_init__(self) -> None:
        for english, chinese in self.glossary.items():
            if not (english.strip() and chinese and all(map(str.strip, _choices(chinese)))):
                raise ValueError(f'the glossary entry "{english}" is empty on one side')


@rule()
def term(pair: Pair, options: Options) -> Iterator[Issue]:
    """A term that is not translated as the glossary says.

    Readers take two translations of one term for two things. The rule is on once it has a `glossary`, which gives
    each English term its Chinese, or a list of accepted forms. A term that maps to itself stays in English.

    ```toml
    [rules."translation/term".glossary]
    "shared memory" = "共享内存"
    thread = ["线程", "執行緒"]
    warp = "warp"
    ```

    With this glossary, `每个线程束有 32 个线程` is reported opposite `Each warp has 32 threads`. Instead, write
    `每个 warp 有 32 个线程`. Terms match in the plural and, unless they have capitals, in any letter case. The
    longest term wins, and code is not searched.
    """
    glossary = {english: _choices(chinese) for english, chinese in options.glossary.items()}
    if pair.english_first:
        wanted = glossary
    else:
        wanted = {}
        for english, forms in glossary.items():
            wanted |= {form: (*wanted.get(form, ()), english) for form in forms}
    for match in survey(pair).texts if wanted else ():
        if any(has_han(block.prose.text) for block in match.chinese):
            yield from _check(pair, match, wanted)


def _choices(chinese: str | tuple[str, ...]) -> tuple[str, ...]:
    return (chinese,) if isinstance(chinese, str) else chinese


def _check(pair: Pair, match: Match, wanted: dict[str, tuple[str, ...]]) -> Iterator[Issue]:
    source, translation = pair.sides(match)
    text = " ".join(block.text for block in translation)
    for word, place in _uses(source, tuple(wanted)).items():
        forms = wanted[word]
        if not _pattern(forms).search(text):
            remedy = "Keep it in English" if forms == (word,) else f"Write {' or '.join(map(quote, forms))}"
            message = f"{quote(word)} is not translated as the glossary says. {remedy}."
            yield Issue(span(translation), message, related=(Related(place, "the term"),), identity=word)


def _uses(blocks: Sequence[Block], terms: tuple[str, ...]) -> dict[str, Place]:
    """The first use of each term."""
    uses: dict[str, Place] = {}
    for block in blocks:
        for found in _pattern(terms).finditer(block.prose.text):
            uses.setdefault(terms[int((found.lastgroup or "")[1:])], block.prose.place(*found.span()))
    return uses


@lru_cache(1024)
def _pattern(terms: tuple[str, ...]) -> re.Pattern[str]:
    """The group `_N` matches the term at index N."""
    longest_first = sorted(enumerate(terms), key=lambda entry: -len(entry[1]))
    return re.compile("|".join(f"(?:{_spelling(word)})(?P<_{n}>)" for n, word in longest_first))


def _spelling(word: str) -> str:
    if has_han(word):  # a wrapped line, or the space between Han and Latin, is no part of it
        return " ?".join(map(re.escape, "".join(word.split())))
    stem = "[ -]".join(map(re.escape, word.split()))
    plural = f"{stem[:-1]}(?:ys?|ies)" if word.endswith("y") else f"{stem}(?:e?s)?"
    return f"(?<![A-Za-z0-9_])(?{'i' * word.islower()}:{plural})(?![A-Za-z0-9_])"
