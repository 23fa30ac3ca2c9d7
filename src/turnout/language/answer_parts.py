"""An answer as a row of parts, each with the role that it plays: it agrees, refuses, doubts, or says nothing."""

import re
import unicodedata
from typing import NamedTuple

from turnout.language import Language
from turnout.language.answer_roles import LISTS, Role
from turnout.language.answer_words import answer_words
from turnout.language.en.consent import Consent
from turnout.language.en.stance import Stance
from turnout.language.packs import heard
from turnout.language.text import COMMAS, QUESTION_MARKS, SENTENCE_ENDS
from turnout.language.tokens import Lexicon, Token, text_at, word_set

_CONSENT = heard(Consent)
_ROLES = Lexicon(LISTS)
_THANKS = heard(Stance).thanks
_VOCATIVES = word_set(_CONSENT.vocative) - {","}
_PAUSES = SENTENCE_ENDS | frozenset(f"{COMMAS}:-–—")
_FACES = re.compile(
    "[\U0001f600-\U0001f64f\U0001f910-\U0001f92f\U0001f970-\U0001f97a\U0001f9d0\U0001fae0-\U0001faef☹🤷]"
)
_FROWN = re.compile(r"[:;]'?-?[(/\\|]")


class Part(NamedTuple):
    role: Role
    text: str
    """Its normalised words, without apostrophes."""
    start: int
    end: int
    mended: bool = False
    """Whether it was read through a slip of the finger."""


def read_parts(text: str, language: Language = "en") -> list[Part]:
    """`language` is that of the question."""
    parts = []
    read = list(answer_words(text, language))
    tokens = [token for token, _ in read]
    index = 0
    while index < len(tokens):
        token, hit = tokens[index], _ROLES.match(tokens, index)
        stop = hit.stop if hit else index + 1
        role = hit.meaning if hit else _role_of_unlisted(text, token)
        if role in ("word", "obstacle") and text_at(tokens, index - 1) in _VOCATIVES:
            role = "courtesy"
        if role == "word" and text_at(tokens, index - 1) in _THANKS and not text_at(tokens, stop).isalnum():
            role = "courtesy"
        if role == "negation" and _CONSENT.question_word.match(f"{token.text} {text_at(tokens, stop)}"):
            role = "word"  # Arabic has one word for "not" and "what".
        if role:
            said = " ".join(token.text for token in tokens[index:stop])
            parts.append(Part(role, said, token.start, tokens[stop - 1].end, read[index][1]))
        index = stop
    return parts


def _role_of_unlisted(text: str, token: Token) -> Role | None:
    """None for what only decorates: a quotation mark, a flower."""
    mark = token.text
    if mark in QUESTION_MARKS:
        return "question_mark"
    if _FACES.match(mark) or _FROWN.match(text, token.start):
        return "hedge"  # The friendly faces are listed.
    if _CONSENT.forbids.fullmatch(mark):
        return "negation"
    if mark in _PAUSES:
        return "pause"
    return "word" if unicodedata.category(mark[0])[0] in "LN" or mark in "+%" else None
