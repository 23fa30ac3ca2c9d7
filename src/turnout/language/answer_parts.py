"""An answer as a row of parts, each with the role that it plays: it agrees, refuses, doubts, or says nothing."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from turnout.language.en.consent import Consent
from turnout.language.en.stance import Stance
from turnout.language.packs import heard
from turnout.language.text import COMMAS, QUESTION_MARKS, SENTENCE_ENDS
from turnout.language.tokens import Lexicon, Token, tokenize, touches, word_set

Role: TypeAlias = Literal[
    "yes", "okay", "lead_in", "go_ahead", "approval",
    "courtesy", "padding", "apology", "hesitation", "harmless", "noun", "unit", "currency", "deed",
    "no", "hold", "correction", "but", "negation", "condition", "postponement", "hedge", "alternative", "obstacle",
    "pause", "question_mark", "word",
    # These only beside a call: its own verb, one of its values, another value, the name of one of its parameters.
    "echo", "value", "rival", "field",
]  # fmt: skip

AGREEING: frozenset[Role] = frozenset({"yes", "okay", "lead_in", "go_ahead", "approval"})
NEUTRAL: frozenset[Role] = frozenset({"courtesy", "padding", "harmless", "apology", "hesitation"})

_STANCE, _CONSENT = heard(Stance), heard(Consent)
# Of two lists that hold the same phrase, the earlier wins.
_LISTS: dict[Role, str] = {
    "no": _STANCE.no,
    "hold": _STANCE.hold,
    "correction": _STANCE.correction,
    "but": _STANCE.but,
    "negation": _CONSENT.negation,
    "condition": _CONSENT.condition,
    "postponement": _CONSENT.postponement,
    "hedge": _CONSENT.hedge,
    "alternative": _CONSENT.alternative,
    "obstacle": _CONSENT.obstacle,
    "yes": _STANCE.yes,
    "okay": _STANCE.okay,
    "lead_in": _STANCE.lead_in,
    "go_ahead": _STANCE.go_ahead,
    "approval": f"{_STANCE.approval}, {_CONSENT.good_after_all}",
    "courtesy": _STANCE.courtesy,
    "apology": _STANCE.apology,
    "hesitation": _STANCE.hesitation,
    "harmless": f"{_STANCE.harmless}, {_CONSENT.innocent}",
    "deed": ", ".join(_CONSENT.deeds.values()),
    "noun": _CONSENT.request_nouns,
    "padding": _STANCE.padding,
    "unit": _CONSENT.units,
    "currency": _CONSENT.currencies,
}
_ROLES = Lexicon(_LISTS)
_LISTED = word_set(", ".join(_LISTS.values()))
_PATTERNS = (value.pattern for value in vars(_CONSENT).values() if isinstance(value, re.Pattern))
_KNOWN = _LISTED | set(re.findall(r"(?<![\w\\])[^\W\d]{2,}", " ".join(_PATTERNS)))
_VOCATIVES = word_set(_CONSENT.vocative) - {","}
_AND = _CONSENT.attached_and
_REPEATS = re.compile(r"(.)\1+")
_UNSTRETCHED = {_REPEATS.sub(r"\1", word): word for word in sorted(_LISTED, key=lambda word: (-len(word), word))}
_MENDABLE = sorted(word_set(" ".join(_LISTS[role] for role in (*AGREEING, "courtesy", "padding"))))
_SHORTEST_MENDED = 6  # Letters. A shorter word with one letter changed is too often another word: "fine", "wine".
_PLAINEST = _STANCE.yes.partition(",")[0]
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


def read_parts(text: str) -> list[Part]:
    written = tokenize(text)
    tokens = list(_respelled(written))
    slips = {token.start for token in set(tokens) - set(written) if token.text != _AND}
    parts: list[Part] = []
    index = 0
    while index < len(tokens):
        token, hit = tokens[index], _ROLES.match(tokens, index)
        stop = hit.stop if hit else index + 1
        role = hit.meaning if hit else _role_of_unlisted(text, token)
        if role in ("word", "obstacle") and parts and parts[-1].text in _VOCATIVES and not token.text.isascii():
            role = "courtesy"
        if role:
            said = " ".join(token.text for token in tokens[index:stop])
            parts.append(Part(role, said, token.start, tokens[stop - 1].end, token.start in slips))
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


def _respelled(tokens: list[Token]) -> Iterator[Token]:
    for index, token in enumerate(tokens):
        word = token.text
        beside_a_digit = (touches(tokens, index) and tokens[index - 1].text.isdigit()) or (
            touches(tokens, index + 1) and tokens[index + 1].text.isdigit()
        )
        if word in _KNOWN or not word.isalpha() or beside_a_digit:
            yield token
        elif word.startswith(_AND) and word[1:] in _KNOWN and len(word) > 2:
            yield Token(_AND, token.start, token.start + 1)
            yield Token(word[1:], token.start + 1, token.end)
        else:
            yield token._replace(text=_meant(word))


@lru_cache(maxsize=1 << 12)
def _meant(word: str) -> str:
    """The listed word behind "yesss", "yse" or "corect"; any other word as it is."""
    plain = _UNSTRETCHED.get(_REPEATS.sub(r"\1", word))
    if plain and len(word) >= len(plain):
        return plain
    if word in _CONSENT.no_slips or not word.isascii():  # In Arabic script most slips make another word.
        return word
    return next((known for known in _MENDABLE if known[0] == word[0] and _is_a_slip(word, known)), word)


def _is_a_slip(word: str, known: str) -> bool:
    if abs(len(word) - len(known)) > 1:
        return False
    same = next((at for at, pair in enumerate(zip(word, known, strict=False)) if pair[0] != pair[1]), None)
    same = min(len(word), len(known)) if same is None else same
    typed, meant = word[same:], known[same:]
    if len(typed) > 1 and typed[1] + typed[0] + typed[2:] == meant:
        return len(known) > 2
    if typed[1:] == meant:  # A letter too many.
        return len(known) >= _SHORTEST_MENDED - 1 or known == _PLAINEST
    return len(known) >= _SHORTEST_MENDED - (typed == meant[1:]) and meant[1:] in (typed, typed[1:])
