"""Whether a message says yes, says no, or objects to what is about to happen."""

from collections.abc import Collection, Iterable
from typing import Literal

from turnout.language.tokens import Lexicon, tokenize, word_set
from turnout.language.vocabulary import stance

_STANCES = Lexicon(
    {
        "yes": stance.YES,
        "no": stance.NO,
        "courtesy": stance.COURTESY,
        "hold": stance.HOLD,
        "correction": stance.CORRECTION,
        "apology": stance.APOLOGY,
        "hesitation": stance.HESITATION,
        "harmless": stance.HARMLESS,
        "but": "but, بس, لكن, ولكن",
    },
    stretched=True,
)
_LONGEST_ANSWER = 400  # Characters.
_PAUSES = frozenset(".,!،؛;:-–—\n")
_DECORATION = frozenset("\"'«»“”*()🏻🏼🏽🏾🏿")
_QUESTION_MARKS = frozenset("?؟")
_ACTION_OBJECTS = word_set(stance.ACTION_OBJECTS)
_ACTION_NOUNS = word_set(stance.ACTION_NOUNS)
_SUFFIXES = ("", "ه", "ها", "ي", "يه", "يها", "لي", "ing", "ation", "lation")


def read_answer(text: str, *, action: Iterable[str] = ()) -> Literal["yes", "no"] | None:
    """Only a plain yes or a plain no: any other word, or a question mark, makes it neither.

    `action` holds the verbs of what was asked about, which a yes may repeat: "yes, cancel it".
    """
    if len(text) > _LONGEST_ANSWER:
        return None
    echoes = _forms(word_set(" ".join(action)))
    said = set()
    for meaning, token in _STANCES.read(tokenize(text)):
        if meaning is not None:
            said.add(meaning)
        elif token.text in echoes:
            said.add("echo")
        elif (echoes and token.text in _ACTION_OBJECTS) or ("echo" in said and token.text in _ACTION_NOUNS):
            said.add("object")
        elif token.text not in _PAUSES and token.text not in _DECORATION:
            return None
    if said - {"courtesy", "echo", "object"} == {"yes"}:
        return "yes"
    return "no" if said - {"courtesy", "apology", "hesitation"} == {"no"} else None


def _forms(verbs: Collection[str]) -> set[str]:
    """Each verb with a pronoun attached, and as the name of its action: "booking", "الحجز", "الإلغاء"."""
    forms = {verb + suffix for verb in verbs for suffix in _SUFFIXES}
    imperatives = [verb for verb in verbs if verb.startswith("ا")]
    return forms | {noun for verb in imperatives for noun in (f"ال{verb[1:]}", f"ال{verb}اء")}


def objects(text: str) -> bool:
    """Whether some clause opens by refusing, stopping, holding or correcting: "no, 6", "ok wait", "لا خلاص"."""
    asks = not _QUESTION_MARKS.isdisjoint(text)
    opens_clause = True
    for meaning, token in _STANCES.read(tokenize(text)):
        # "Actually, where are you?" changes the subject and corrects nothing.
        if opens_clause and (meaning in ("no", "hold") or (meaning == "correction" and not asks)):
            return True
        if meaning is not None:
            opens_clause = opens_clause or meaning == "but"
        elif token.text not in _DECORATION:
            opens_clause = token.text in _PAUSES or token.text in _QUESTION_MARKS
    return False
