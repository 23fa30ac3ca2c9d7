"""Whether a message is a plain yes, a plain no, or opens with an objection, whatever was asked."""

from typing import Literal

from turnout.language.answer_parts import read_parts
from turnout.language.answer_roles import AGREEING, NEUTRAL
from turnout.language.text import QUESTION_MARKS

_LONGEST_ANSWER = 400  # Characters.


def read_answer(text: str) -> Literal["yes", "no"] | None:
    """Only a plain yes or a plain no: any other word, or a question mark, makes it neither.

    This yes confirms any call with no closer look, so it has only words that agree whatever the call does.
    """
    if len(text) > _LONGEST_ANSWER or any(mark in text for mark in QUESTION_MARKS):
        return None
    said = {part.role for part in read_parts(text)} - {"courtesy", "pause"}
    if said and said <= AGREEING and not trails_off(text):
        return "yes"
    return "no" if said - {"apology", "hesitation"} == {"no"} else None


def trails_off(text: str) -> bool:
    return text.rstrip().endswith(("..", "…"))


def objects(text: str) -> bool:
    """Whether some clause opens by refusing, stopping, holding or correcting: "no, 6", "ok wait"."""
    parts = read_parts(text)
    asks = any(part.role == "question_mark" for part in parts)
    opens_clause = True
    for part in parts:
        # "Actually, where are you?" changes the subject and corrects nothing.
        if opens_clause and (part.role in ("no", "hold") or (part.role == "correction" and not asks)):
            return True
        if part.role in ("but", "pause", "question_mark"):
            opens_clause = True
        elif part.role not in AGREEING | NEUTRAL - {"padding", "telling"} | {"correction"}:
            opens_clause = False
    return False
