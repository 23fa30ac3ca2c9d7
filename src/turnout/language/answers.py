"""Whether a message says yes, says no, or objects to what is about to happen."""

from collections.abc import Iterable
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
_OBJECT_SUFFIXES = ("", "ه", "ها", "ي", "يه", "لي")


def read_answer(text: str, *, action: Iterable[str] = ()) -> Literal["yes", "no"] | None:
    """Only a plain yes or a plain no: any other word, or a question mark, makes it neither.

    `action` holds the verbs of what was asked about, which a yes may repeat: "yes, cancel it".
    """
    if len(text) > _LONGEST_ANSWER:
        return None
    echoes = {verb + suffix for verb in word_set(" ".join(action)) for suffix in _OBJECT_SUFFIXES}
    said = set()
    for meaning, token in _STANCES.read(tokenize(text)):
        if meaning is not None:
            said.add(meaning)
        elif echoes and (token.text in echoes or token.text in _ACTION_OBJECTS):
            said.add("echo")
        elif token.text not in _PAUSES and token.text not in _DECORATION:
            return None
    if said - {"courtesy", "echo"} == {"yes"}:
        return "yes"
    return "no" if said - {"courtesy", "apology"} == {"no"} else None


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
