"""What a message refuses or takes back."""

from collections.abc import Iterator, Sequence

from turnout.language.tokens import Lexicon, Token, text_at, tokenize, word_set
from turnout.language.vocabulary import stance

_REACH = 80  # Characters read on each side of a value, so that a message of many values still takes linear time.

_NEGATORS = Lexicon({"negator": stance.NEGATOR, "harmless": stance.HARMLESS}, particles=True)
_AFTERWARDS = Lexicon({"refused": stance.REFUSED_AFTERWARDS})
_CORRECTIONS = Lexicon(
    {"correction": f"{stance.CORRECTION}, {stance.APOLOGY}, no, nope, wait, scratch that, لا, لأ, لالا"}, stretched=True
)
_REFUSALS = Lexicon(
    {
        "anywhere": stance.REFUSAL,
        "opening": stance.OPENING_REFUSAL,
        "progressive": "i'm not, i am not, we're not, we are not",
        "imperative": "لا, ولا, ما",
        "harmless": stance.HARMLESS,
    }
)
_BRIDGES = word_set(stance.BRIDGES)
_STATES = word_set(stance.STATES)
_CLAUSE_OPENERS = word_set(stance.CLAUSE_OPENERS)
_LEAD_INS = _CLAUSE_OPENERS | word_set("please pls and so no ok actually خلاص طيب لا رجاء")
_CONTRASTS = word_set("instead rather")
_CLAUSE_ENDS = frozenset(".,!?;،؛؟—\n")


def is_negated(text: str, start: int, end: int) -> bool:
    """Whether the value at this span is refused: "not tomorrow", "مو بكرة", "Friday doesn't work"."""
    for meaning, token in reversed(list(_NEGATORS.read(_before(text, start)))):
        if meaning == "negator":
            return True
        if token.text not in _BRIDGES:
            break
    after = tokenize(text[end : end + _REACH])
    refusal = _AFTERWARDS.match(after, 0)
    if refusal is None:
        return False
    # In "بكرة ما يناسبني الصبح" it is the morning that does not suit.
    following = text_at(after, refusal.stop)
    return not following.isalnum() or following in _CLAUSE_OPENERS or following.isascii()


def is_correction(text: str, start: int) -> bool:
    """Whether what starts here follows "no sorry", "actually" or "قصدي"."""
    for meaning, token in reversed(list(_CORRECTIONS.read(_before(text, start)))):
        if meaning is not None:
            return True
        if token.text.isalnum() and token.text not in _BRIDGES:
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
    return " ".join(filter(None, pieces)).strip(",،")


def _before(text: str, start: int) -> list[Token]:
    return tokenize(text[max(0, start - _REACH) : start])


def _clauses(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if token.text in _CLAUSE_OPENERS:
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
        if hit and token.text in _CONTRASTS and not opening and not text_at(clause, hit.stop).endswith("ing"):
            continue  # "Oil instead of butter" refuses no action, and needs both halves to be understood.
        if hit is not None and _refuses(hit.meaning, token.text, text_at(clause, hit.stop), opening):
            return clause[0].start if opening else token.start
        opening = opening and token.text in _LEAD_INS
    return None


def _refuses(kind: str, word: str, following: str, opening: bool) -> bool:
    if kind == "anywhere":
        return True
    if not opening or following in _STATES:
        return False
    if kind == "progressive":
        return following.endswith("ing")
    if kind == "imperative":
        # "لا تلغي" and "ما تلغيش" forbid; "ما تكلفة" asks.
        return following.startswith("ت") and (word != "ما" or following.endswith("ش"))
    return kind == "opening"
