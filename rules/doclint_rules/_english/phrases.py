"""Cuts English into clauses, and those into the phrases between their commas."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from doclint._model.prose import ATOMS
from doclint_rules._english.lexicon import Tag, tags

_TOKEN = re.compile(
    rf"""(?P<word>(?:e\.g|i\.e|etc|vs)\.|"[^",]{{1,60}}"|“[^”,]{{1,60}}”
                 |[\w{ATOMS}](?:[\w{ATOMS}+\#%]|[-./'’:=](?=[\w{ATOMS}])|(?<=\d),(?=\d{{3}})|\(\))*)
        |(?P<comma>,(?=["”’']?\s))|(?P<open>[(\[])|(?P<close>[)\]])|(?P<stop>[,.;:!?—|\n]|\s[-–]+\s|--+)""",
    re.VERBOSE,
)


class Word(Struct, frozen=True, gc=False):
    text: str
    """In lower case."""
    tags: str
    start: int
    end: int

    def can_be(self, *wanted: Tag) -> bool:
        return any(map(self.tags.__contains__, wanted))

    def is_mostly(self, *wanted: Tag) -> bool:
        return self.tags[0] in wanted


Phrase = list[Word]
Clause = list[Phrase]


def clauses(text: str, start: int = 0, end: int | None = None) -> Iterator[Clause]:
    """Each stretch between stops. What stands in brackets is a clause of its own, and a short quotation is a name."""
    nested: list[Clause] = [[[]]]
    for token in _TOKEN.finditer(text, start, len(text) if end is None else end):
        clause = nested[-1]
        match token.lastgroup:
            case "word":
                clause[-1].append(Word(*_read(token[0], len(clause) == 1 and not clause[0]), *token.span()))
            case "comma":
                clause.append([])
            case "open":
                nested.append([[]])
            case "close" if len(nested) > 1:
                yield nested.pop()
            case "stop":
                yield clause
                nested[-1] = [[]]
    yield from nested


@lru_cache(20_000)
def _read(written: str, opens_clause: bool) -> tuple[str, str]:
    """A word in lower case, and its tags."""
    text = written.lower()
    is_name = text[0] in '"“' or (text != written and not (opens_clause and text[1:] == written[1:]))
    is_name &= not (written.isupper() and tags(text) == Tag.AUXILIARY)  # MUST
    return text, Tag.NAME if is_name else tags(text)


def finite_verb(phrase: Phrase) -> int | None:
    """The index of the first word that is clearly the verb of a subject or a command."""
    for n, word in enumerate(phrase):
        before, after = phrase[n - 1] if n else None, phrase[n + 1] if n + 1 < len(phrase) else None
        if before and before.can_be(Tag.DETERMINER, Tag.PREPOSITION) and before.text not in ("this", "these"):
            continue
        if word.can_be(Tag.AUXILIARY) or (word.can_be(Tag.VERB, Tag.VERB_S) and _acts(before, word, after)):
            return n
        if word.can_be(Tag.VERB_ED) and before and after and after.can_be(Tag.DETERMINER):
            return n
    return None


def _acts(before: Word | None, word: Word, after: Word | None) -> bool:
    """Whether a word that may be a noun or a verb is the verb here."""
    if (after and after.can_be(Tag.DETERMINER)) or (before and before.can_be(Tag.SUBJECT)):
        return True
    if not word.can_be(Tag.NOUN, Tag.PLURAL, Tag.ADJECTIVE):
        return after is not None
    if not after or after.text == "of" or after.can_be(Tag.CONJUNCTION, Tag.AUXILIARY):
        return False
    if word.can_be(Tag.VERB_S):
        has_subject = before is not None and before.can_be(Tag.NAME, Tag.NOUN, Tag.DETERMINER)
        return has_subject and (word.is_mostly(Tag.VERB_S) or after.can_be(Tag.NAME))
    return word.is_mostly(Tag.VERB) and (before is None or before.is_mostly(Tag.PLURAL, Tag.ADVERB))
