"""Whether a message says yes, says no, or objects to what is about to happen."""

from collections.abc import Collection, Iterable
from typing import Literal

from turnout.language.en.stance import Stance
from turnout.language.packs import heard
from turnout.language.tokens import Lexicon, tokenize, word_set

_WORDS = heard(Stance)
_STANCES = Lexicon(
    {
        "yes": _WORDS.yes,
        "no": _WORDS.no,
        "courtesy": _WORDS.courtesy,
        "hold": _WORDS.hold,
        "correction": _WORDS.correction,
        "apology": _WORDS.apology,
        "hesitation": _WORDS.hesitation,
        "harmless": _WORDS.harmless,
        "but": _WORDS.but,
    },
    stretched=True,
)
_LONGEST_ANSWER = 400  # Characters.
_PAUSES = frozenset(".,!،؛;:-–—\n")
_DECORATION = frozenset("\"'«»“”*()🏻🏼🏽🏾🏿")
_QUESTION_MARKS = frozenset("?؟")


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
        elif (echoes and token.text in _WORDS.action_objects) or ("echo" in said and token.text in _WORDS.action_nouns):
            said.add("object")
        elif token.text not in _PAUSES and token.text not in _DECORATION:
            return None
    if said - {"courtesy", "echo", "object"} == {"yes"}:
        return "yes"
    return "no" if said - {"courtesy", "apology", "hesitation"} == {"no"} else None


def _forms(verbs: Collection[str]) -> set[str]:
    """Each verb with a pronoun attached, and as the name of its action: "booking"."""
    forms = {verb + suffix for verb in verbs for suffix in _WORDS.verb_endings}
    return forms | {name.format(verb[1:]) for verb in verbs for first, name in _WORDS.action_names if verb[0] == first}


def objects(text: str) -> bool:
    """Whether some clause opens by refusing, stopping, holding or correcting: "no, 6", "ok wait"."""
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
