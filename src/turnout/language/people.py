"""Whether a message asks for a person, or complains."""

import re
from collections.abc import Iterator
from functools import lru_cache

from turnout.language.arabizi import in_arabic, is_english
from turnout.language.cues import FILLERS, clauses
from turnout.language.en.people import People
from turnout.language.packs import heard
from turnout.language.smalltalk import without_small_talk
from turnout.language.words import is_typo, words

_WORDS = heard(People)
_EDGE = 500  # Characters read at each end. What lies between them was pasted, and is not the sender's own wish.
_DRAWN_OUT = re.compile(r"(\w)\1\1+")


def asks_for_person(text: str) -> bool:
    """ "Let me talk to a human" does. "A table for one person" and "I spoke to an agent" do not."""
    if asks_what_it_is(text):
        return False
    said = list(_clauses(text))
    rest, named = _WORDS.alone.subn(" ", " ".join(_clauses(without_small_talk(text))))
    if named and FILLERS.issuperset(rest.split()) and not _WORDS.not_complaining.search(rest.strip()):
        return not _WORDS.not_asking.search(rest)
    return any(_WORDS.no_machine.search(one) or _affirms(one, _WORDS.asking, _WORDS.not_asking) for one in said)


def asks_what_it_is(text: str) -> bool:
    """ "Are you a human?" wants to be told, and not to be put through."""
    return bool(_WORDS.wondering.search(" ".join(_clauses(without_small_talk(text)))))


def is_complaint(text: str) -> bool:
    """Whether it finds fault with the business. A plain report, such as "my order is late", does not."""
    return any(_affirms(clause, _WORDS.complaining, _WORDS.not_complaining) for clause in _clauses(text))


def _affirms(clause: str, statement: re.Pattern[str], denial: re.Pattern[str]) -> bool:
    return any(not denial.search(clause[: match.start()].rstrip()) for match in statement.finditer(clause))


def _clauses(text: str) -> Iterator[str]:
    if len(text) > 2 * _EDGE:
        text = f"{text[:_EDGE]}\n{text[-_EDGE:]}"
    for clause in clauses(in_arabic(text)):
        yield " ".join(map(_respelled, words(clause)))


@lru_cache(maxsize=1 << 12)
def _respelled(word: str) -> str:
    word = _DRAWN_OUT.sub(r"\1", word)
    if word in _WORDS.often_mistyped or word in _WORDS.not_mistyped or is_english(word):
        return word
    # A longer form is no slip: "agents", "talks".
    slips = (right for right in sorted(_WORDS.often_mistyped) if word[:-1] != right and word[0] == right[0])
    return next((right for right in slips if is_typo(word, right)), word)
