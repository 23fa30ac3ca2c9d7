"""What a message refuses or takes back."""

from collections.abc import Iterator, Sequence

from turnout.language.ar import morphology as arabic
from turnout.language.en.cues import Cues
from turnout.language.en.stance import Stance
from turnout.language.packs import heard
from turnout.language.text import COMMAS, SENTENCE_ENDS
from turnout.language.tokens import Lexicon, Token, text_at, tokenize

_REACH = 80  # Characters read on each side of a value, so that a message of many values still takes linear time.

_STANCE, _CUES = heard(Stance), heard(Cues)
_NEGATORS = Lexicon({"negator": _STANCE.negator, "harmless": _STANCE.harmless}, particles=True)
_AFTERWARDS = Lexicon({"refused": _STANCE.refused_afterwards})
_CORRECTIONS = Lexicon({"correction": f"{_STANCE.correction}, {_STANCE.apology}, {_CUES.retraction}"}, stretched=True)
_REFUSALS = Lexicon(
    {
        "anywhere": _STANCE.refusal,
        "opening": _STANCE.opening_refusal,
        "progressive": _CUES.progressive,
        "imperative": _CUES.imperative,
        "harmless": _STANCE.harmless,
    }
)
_LEAD_INS = _STANCE.clause_openers | _CUES.lead_ins
_CLAUSE_ENDS = SENTENCE_ENDS | {*COMMAS, "—"}


def is_negated(text: str, start: int, end: int) -> bool:
    """Whether the value at this span is refused: "not tomorrow", "Friday doesn't work"."""
    for meaning, token in reversed(list(_NEGATORS.read(_before(text, start)))):
        if meaning == "negator":
            return True
        if token.text not in _STANCE.bridges:
            break
    after = tokenize(text[end : end + _REACH])
    refusal = _AFTERWARDS.match(after, 0)
    if refusal is None:
        return False
    # In Arabic, what does not suit may follow: "tomorrow, does not suit me the morning".
    following = text_at(after, refusal.stop)
    return not following.isalnum() or following in _STANCE.clause_openers or following.isascii()


def is_correction(text: str, start: int) -> bool:
    """Whether what starts here follows "no sorry" or "actually"."""
    for meaning, token in reversed(list(_CORRECTIONS.read(_before(text, start)))):
        if meaning is not None:
            return True
        if token.text.isalnum() and token.text not in _STANCE.bridges:
            break
    return False


def without_negated(text: str) -> str:
    """Drops refused clauses: "don't cancel B-1, just show my bookings" becomes "just show my bookings"."""
    kept = []
    position = 0
    for clause in _clauses(tokenize(text)):
        refusal = _refusal_start(clause)
        if refusal is not None:
            kept.append(text[position:refusal])
            position = clause[-1].end
    if not kept:
        return text
    pieces = (piece.strip() for piece in [*kept, text[position:]])
    return " ".join(filter(None, pieces)).strip(COMMAS)


def _before(text: str, start: int) -> list[Token]:
    return tokenize(text[max(0, start - _REACH) : start])


def _clauses(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if token.text in _STANCE.clause_openers:
            yield clause
            clause = []
        clause.append(token)
        if token.text in _CLAUSE_ENDS:
            yield clause
            clause = []
    yield clause


def _refusal_start(clause: Sequence[Token]) -> int | None:
    opening = True
    for index, token in enumerate(clause):
        hit = _REFUSALS.match(clause, index)
        if hit and token.text in _CUES.instead and not opening and not text_at(clause, hit.stop).endswith("ing"):
            continue  # "Oil instead of butter" refuses no action, and needs both halves to be understood.
        if hit is not None and _refuses(hit.meaning, token.text, text_at(clause, hit.stop), opening):
            return clause[0].start if opening else token.start
        opening = opening and token.text in _LEAD_INS
    return None


def _refuses(kind: str, word: str, following: str, opening: bool) -> bool:
    if kind == "anywhere":
        return True
    if not opening or following in _STANCE.states:
        return False
    if kind == "progressive":
        return following.endswith("ing")
    if kind == "imperative":
        return arabic.forbids(word, following)
    return kind == "opening"
