"""A result's buttons, and what a tap on one means. A payload names its question, so it can answer no other."""

import hashlib
import re
from typing import NamedTuple

from turnout.channels.protocol import Button
from turnout.conversation.events import TurnEnded
from turnout.language.phrases import phrase
from turnout.records import Option

_PAYLOAD = re.compile(r"(yes|no|pick):[0-9]{1,18}:([0-9a-f]{32})")


class Tap(NamedTuple):
    choice: str
    """`yes`, `no` or `pick`."""
    subject: str
    """The confirmation's id, or the option's digest."""


def buttons_of(ended: TurnEnded, reply_id: int) -> list[Button]:
    if asked := ended.result.confirmation:
        return [Button(phrase(word, ended.language), f"{word}:{reply_id}:{asked.id}") for word in ("yes", "no")]
    return [Button(words_of(option), f"pick:{reply_id}:{digest(option.id)}") for option in ended.result.options]


def read_tap(payload: str) -> Tap | None:
    found = _PAYLOAD.fullmatch(payload)
    return Tap(found[1], found[2]) if found else None


def words_of(option: Option) -> str:
    return " ".join(option.label.split()) or option.id


def digest(name: str) -> str:
    """An option's id can be longer than a payload may be."""
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]
