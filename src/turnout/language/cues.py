"""The small words that say how a message relates to what came before it."""

import re

from turnout.language.arabizi import in_arabic, place_in
from turnout.language.en.common import Common
from turnout.language.en.cues import Cues
from turnout.language.packs import heard
from turnout.language.packs import phrases as phrases
from turnout.language.packs import vocabulary as vocabulary
from turnout.language.text import COMMAS, QUESTION_MARKS, SEMICOLONS, normalize, origins
from turnout.language.wholes import whole_values
from turnout.language.words import FUNCTION_WORDS, words


def spoken(text: str) -> str:
    """The normalised words alone, Arabizi in Arabic. The patterns of `phrases` are matched against this."""
    return " ".join(words(in_arabic(text)))


FILLERS = heard(Common).fillers

_WORDS = heard(Cues)
_STOPS = f"!\n{QUESTION_MARKS}{SEMICOLONS}"
_CLAUSE_END = re.compile(rf"(?:[{_STOPS}\u060c]|[.,](?!\w))+\s*|\s(?=(?:{_WORDS.contrast.pattern})\s)", re.IGNORECASE)
_JOINT = re.compile(rf"(?<=[{_STOPS}])\s*(?=\w)|(?<=\w\w\.)\s+|\s(?={_WORDS.joint.pattern})", re.IGNORECASE)
_ITS_OBJECT = re.compile(rf"(?:{_WORDS.given_up.pattern})[^,.;!?\n]*", re.IGNORECASE)
_PAUSES = f" .!:-\n{COMMAS}{SEMICOLONS}"


def clauses(text: str) -> list[str]:
    """The stretches between punctuation marks, each with its own marks."""
    return _cut(text, _CLAUSE_END)


def possible_requests(text: str) -> list[str]:
    """The text cut wherever a second request could start: at a new sentence, and before "and". No value is cut."""
    return _cut(text, _JOINT)


def rough_requests(text: str) -> list[str]:
    """As `possible_requests`, but far quicker, since it may cut through a value."""
    return _cut(text, _JOINT, keep_values=False)


def first_clause(text: str) -> str:
    return "".join(clauses(text)[:1])


def _cut(text: str, joint: re.Pattern[str], *, keep_values: bool = True) -> list[str]:
    joints = [place_in(text, match.end()) for match in joint.finditer(in_arabic(text))]
    wholes = whole_values(text) if joints and keep_values else []
    ends = [*(at for at in joints if not any(start < at < end for start, end in wholes)), len(text)]
    parts = (text[start:end] for start, end in zip([0, *ends], ends, strict=False))
    return [part for part in parts if words(part)]


def is_question(text: str) -> bool:
    return any(mark in text for mark in QUESTION_MARKS) or bool(_WORDS.question.search(spoken(text)))


def asks_for_something(text: str) -> bool:
    return is_question(text) or bool(_WORDS.request.search(spoken(text)))


def is_inquiry(text: str) -> bool:
    """A question that asks to be told something, where "can you move it?" asks for a deed."""
    said = spoken(text)
    return (is_question(text) or bool(_WORDS.question_word.search(said))) and not _WORDS.wish.search(said)


def suggests(text: str) -> bool:
    """ "Can it come on Saturday instead?" is a question only in form."""
    said = spoken(text)
    return bool(_WORDS.in_its_place.search(said)) and not _WORDS.question_word.search(said)


def is_statement(text: str) -> bool:
    """Tells of the speaker or of some thing, where a request would ask or command."""
    return bool(_WORDS.subject.search(spoken(text))) and not asks_for_something(text)


def after_giving_up(text: str) -> str | None:
    """What follows an opening "never mind", which may be nothing. None if the message does not open so."""
    # Blanking the punctuation keeps positions, and the phrases still match across an apostrophe.
    read = in_arabic(text)
    said = re.sub(r"\W", " ", normalize(read))
    match = _WORDS.giving_up.search(said) or _WORDS.giving_up_alone.search(said)
    if match is None or not FILLERS.issuperset(said[: match.start()].split()):
        return None
    rest = text[place_in(text, origins(read)[match.end()]) :].lstrip(" ")
    if match.re is _WORDS.giving_up_alone and rest[:1].isalnum():
        return None
    if given_up := _ITS_OBJECT.match(rest):
        rest = rest[given_up.end() :]
    return rest.lstrip(_PAUSES)


def calls_off(text: str) -> bool:
    """ "Cancel that" and "stop", with nothing to say what else could be meant."""
    rest, found = _WORDS.calling_off.subn(" ", spoken(text))
    return bool(found) and (FILLERS | _WORDS.the_request).issuperset(rest.split())


def wants_changed(text: str) -> list[str]:
    """The words for what is to change, in "change the time" or "another day". No value has been given yet."""
    if shift_in(text):
        return ["time"]
    rest, found = _WORDS.change.subn(" ", spoken(text))
    return [word for word in rest.split() if word in _WORDS.periods or word not in FILLERS] if found else []


def shift_in(text: str) -> int:
    """1 if the message only asks for a later time, -1 for an earlier one, and else 0."""
    for shift, pattern in ((1, _WORDS.later), (-1, _WORDS.earlier)):
        rest, found = pattern.subn(" ", spoken(text))
        if found and all(word in FILLERS or word in FUNCTION_WORDS for word in rest.split()):
            return shift
    return 0


def does_not_know(text: str) -> bool:
    return bool(_WORDS.not_knowing.search(spoken(text)))


def corrects(text: str) -> bool:
    return bool(_WORDS.correction.search(spoken(text)))


def adds(text: str) -> bool:
    """ "And on Sunday?", "a massage too": something beside what was asked, not in its place."""
    return bool(_WORDS.addition.search(spoken(text))) and not corrects(text)


def asks_again(text: str) -> bool:
    return _says_only(_WORDS.again, text)


def resumes(text: str) -> bool:
    return _says_only(_WORDS.resuming, text)


def refers_back(text: str) -> bool:
    return bool(_WORDS.reference.search(spoken(text)))


def _says_only(pattern: re.Pattern[str], text: str) -> bool:
    rest, found = pattern.subn(" ", spoken(text))
    return bool(found) and FILLERS.issuperset(rest.split())
