"""What a message asks to have done to a record, and what a tool does to one: make it, alter it or cancel it."""

from functools import lru_cache
from re import Pattern
from typing import Literal, TypeAlias

from turnout.catalog import Tool
from turnout.language import cues
from turnout.language.en.dialogue import Dialogue
from turnout.language.moments import find_moments
from turnout.language.packs import heard
from turnout.language.words import is_typo, spell_out, words
from turnout.records import Message

Act: TypeAlias = Literal["cancel", "alter", "make"]

_WORDS = heard(Dialogue)
_ACTS: dict[Act, Pattern[str]] = {"cancel": _WORDS.cancelling, "alter": _WORDS.altering, "make": _WORDS.making}


def act_in(message: Message) -> Act | None:
    """None if it names none, or both cancels and alters. "Book" beside either is the record: "cancel the booking"."""
    said = _corrected(message.text)
    named = [act for act, pattern in _ACTS.items() if pattern.search(said)]
    if {"cancel", "alter"} & {*named}:
        return None if {"cancel", "alter"} <= {*named} else named[0]
    if _WORDS.absent.search(said):
        # "I can't come on Monday" cancels, unless another day is proposed.
        kinds = [moment.kind for moment in find_moments(message.text, message.sent_at)]
        return "alter" if len(kinds) > len({*kinds}) or cues.is_question(message.text) else "cancel"
    return next(iter(named), None)


def agreement_of(message: Message, tool: Tool) -> int:
    """1 if the message asks for what the tool does, -1 if for something else, and 0 if that cannot be told."""
    asked, done = act_in(message), act_of(tool)
    if asked and done:
        return 1 if asked == done else -1
    # "I want a reservation" has the noun of `cancel_reservation`, and no word against anything.
    said = _corrected(message.text)
    return -1 if done == "cancel" and not (_WORDS.negators.search(said) or _WORDS.cancelling.search(said)) else 0


def is_about_an_appointment(message: Message) -> bool:
    """ "Reschedule" and "I can't come" need no object, where "change" could be about anything."""
    said = _corrected(message.text)
    return bool(_WORDS.absent.search(said) or _WORDS.visiting.search(said))


def without_acts(text: str) -> list[str]:
    """The message's words, less those that name an act."""
    said = _corrected(text)
    for pattern in (_WORDS.absent, *_ACTS.values()):
        said = pattern.sub(" ", said)
    return said.split()


@lru_cache(maxsize=1024)
def act_of(tool: Tool) -> Act | None:
    """By its name or the first word of its description."""
    if tool.effect != "write":
        return None
    name = " ".join([*words(spell_out(tool.id.rpartition(".")[2])), *words(tool.description)[:1]])
    return next((act for act, pattern in _ACTS.items() if pattern.search(name)), None)


def _corrected(text: str) -> str:
    said = cues.spoken(text).split()
    return " ".join(next((verb for verb in _WORDS.often_misspelt if is_typo(word, verb)), word) for word in said)
