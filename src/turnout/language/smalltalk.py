"""Tells courtesies from requests."""

import re
from typing import Literal, TypeAlias, get_args

from turnout.language.cues import FILLERS, asks_for_something, clauses, spoken
from turnout.language.en.smalltalk import SmallTalk
from turnout.language.packs import heard
from turnout.language.text import QUESTION_MARKS

Talk: TypeAlias = Literal["goodbye", "praise", "thanks", "greeting", "acknowledgement"]

_WORDS = heard(SmallTalk)
# In the order in which they decide the answer: "thanks, bye" gets a goodbye.
_MARKERS: dict[Talk, re.Pattern[str]] = {kind: getattr(_WORDS, kind) for kind in get_args(Talk)}
_PADDING = FILLERS | _WORDS.padding
_MAX_CHARS = 400  # A longer message is more than a courtesy.
_MAX_FREE_WORDS = 3  # What is praised, or thanked for, takes a few words of any kind.


def read_small_talk(text: str) -> Talk | None:
    """The kind of courtesy, if the message holds nothing else."""
    if len(text) > _MAX_CHARS:
        return None
    parts = clauses(text)
    if not parts:
        return "acknowledgement" if text.strip() and set(text).isdisjoint(QUESTION_MARKS) else None  # An emoji.
    kinds = [_read_clause(part) for part in parts]
    if any(kind is None and not _PADDING.issuperset(spoken(p).split()) for kind, p in zip(kinds, parts, strict=True)):
        return None
    return next((kind for kind in _MARKERS if kind in kinds), None)


def without_small_talk(text: str) -> str:
    """ "Hi! Any slots today? Thanks" gives "Any slots today?"."""
    if len(text) > _MAX_CHARS:
        return text
    parts = clauses(text)
    while parts and _read_clause(parts[-1]):
        parts.pop()
    first = next((index for index, part in enumerate(parts) if not _read_clause(part)), len(parts))
    return "".join(parts[first:]).strip()


def _read_clause(clause: str) -> Talk | None:
    said = rest = spoken(clause)
    kinds = [kind for kind, marker in _MARKERS.items() if marker.search(said)]
    if not kinds:
        return None
    for kind in kinds:
        rest = _MARKERS[kind].sub(" ", rest)
    if "praise" in kinds and _WORDS.doubt.search(said):
        return None
    free = [word for word in rest.split() if word not in _PADDING]
    if not free:
        return kinds[0]
    has_object = "praise" in kinds or ("thanks" in kinds and _WORDS.thanked_for.search(said))
    has_value = any(char.isdigit() for char in rest)
    if has_object and len(free) <= _MAX_FREE_WORDS and not has_value and not asks_for_something(clause):
        return kinds[0]
    return None


def asks_for_help(text: str) -> bool:
    """Whether the message only asks what the assistant is, or can do."""
    rest, found = _WORDS.help.subn(" ", spoken(without_small_talk(text)))
    return bool(found) and _PADDING.issuperset(rest.split())
