"""A value that a message may state, and what the words around it say about whose it is."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from turnout.extraction import vocabulary
from turnout.extraction.passage import Passage
from turnout.extraction.slots import Role, Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.text import COMMAS, SENTENCE_ENDS

ENOUGH = 1.0
"""The score at which a mention counts. One word of a parameter's name, right beside the value, is worth this much."""

# What a word of a name counts for, by its distance from the value.
_BEFORE, _AFTER = (1.0, 0.6, 0.3), (0.9, 0.5)
_REACH = 7  # Tokens, with the linking words that add no distance.


@dataclass(frozen=True, slots=True)
class Mention:
    slot: Slot
    span: range
    value: Any
    """None when it is stated, but vague, ambiguous or not allowed."""
    score: float
    _: KW_ONLY
    shares: bool = False
    """Whether its tokens may hold another value of its kind, as "2-4pm" and "4,5,6" do."""


def support(passage: Passage, slot: Slot, span: range) -> float:
    return label_before(passage, slot, span) + label_after(passage, slot, span) + direction(passage, slot, span)


def label_before(passage: Passage, slot: Slot, span: range) -> float:
    """As in "the order number is 7"."""
    if passage.word(span.start - 1) in ("=", ":") and passage.word(span.start - 2) == slot.path[-1].lower():
        return 2.5
    total, distance = 0.0, 0
    for position in range(span.start - 1, max(span.start - _REACH, -1), -1):
        word = passage.word(position)
        if distance == len(_BEFORE) or word in SENTENCE_ENDS or word in (*COMMAS, "and"):
            break
        weight = _weight(passage, slot, position)
        total += weight * _BEFORE[distance]
        becomes = word in WORDS.to and slot.role is None  # "Change the name to Omar."
        if weight or not (becomes or word in vocabulary.LINKS or word in WORDS.naming):
            distance += 1
    return total


def label_after(passage: Passage, slot: Slot, span: range) -> float:
    """As in "two rooms", or "PayPal as the payment method"."""
    position = span.stop
    if passage.word(position) in ('"', "'", "”", "-", "%"):
        position += 1
    if passage.word(position) == "is" and passage.word(position + 1) in WORDS.articles and slot.kind == "text":
        position += 2  # "Tariq is my name."
    elif passage.word(position) == "as" or (passage.word(position), passage.word(position + 1)) == ("in", "the"):
        position += 1 + (passage.word(position + 1) in WORDS.articles)
    total = 0.0
    for offset, factor in enumerate(_AFTER):
        weight = _weight(passage, slot, position + offset)
        if not weight and passage.is_filler(position + offset):
            break
        total += weight * factor
    return total


def direction(passage: Passage, slot: Slot, span: range) -> float:
    """Tells "from Cairo" from "to Cairo"."""
    role = role_of(passage, span)
    if role is None or slot.role is None:
        return 0.0
    return 0.8 if role == slot.role else -0.8


def role_of(passage: Passage, span: range) -> Role | None:
    if opening := WORDS.opening.get(passage.word(span.start)):
        return "source" if opening == "source" else "target"
    for position in range(span.start - 1, span.start - 5, -1):
        word = passage.word(position)
        if word in WORDS.source:
            return "source"
        if word in WORDS.target:
            return "target"
        if word in ("in", "out") and passage.word(position - 1).startswith("check"):
            return "source" if word == "in" else "target"
        if word not in vocabulary.LINKS and word not in WORDS.before_moments:
            break
    return None


def _weight(passage: Passage, slot: Slot, position: int) -> float:
    weight = max([slot.cues.get(key, 0.0) for key in passage.keys(position)], default=0.0)
    word = passage.word(position)
    compound = len(word) > 6 and word.startswith(slot.names) and slot.kind == "number"  # "bedrooms" for `beds`
    return max(weight, 0.8) if compound else weight
