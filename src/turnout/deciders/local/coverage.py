"""How much of a message a tool accounts for, with its own words, its values and the names of its items."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from turnout.catalog import Tool
from turnout.deciders.local.acts import agreement_of, without_acts
from turnout.deciders.local.state import DialogueState
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.spans import IDLE, MEASURE, bare_forms
from turnout.extraction.leftover_words import own_words
from turnout.language import cues
from turnout.language.dialects import standardize
from turnout.language.moments import find_moments
from turnout.language.words import stem, words
from turnout.records import Call, Message


@dataclass(frozen=True)
class Coverage:
    unknown: Sequence[str]
    """The words that are left."""
    points: bool = False
    """The message describes an item that the tool can take."""
    by_name: bool = False
    """It holds a word of one of the items, even if the tool cannot take that one."""
    lookups: Sequence[Call] = ()
    """What must be read before the last two can be told."""


def coverage(
    tool: Tool, values: Mapping[str, Any], others: Iterable[Tool], message: Message, state: DialogueState
) -> Coverage:
    """A question may also name an item that a read lists. One of the `others` says how that list is read."""
    form = state.form(tool)
    said = [*own_words(message, tool, values), *filter(MEASURE.fullmatch, words(message.text))]
    said = [word for word in said if not (MEASURE.fullmatch(word) and find_moments(word, message.sent_at))]
    rest = without_acts(message.text) if agreement_of(message, tool) > 0 else cues.spoken(message.text).split()
    unknown = [word for word in rest if word in said and not _is_known(word, form.vocabulary)]
    picker: Tool | None = tool
    if not any(slot.source for slot in form.slots):
        users = (other for other in others if any(one.tool == tool.id for one in other.depends.values()))
        asks = cues.is_question(message.text) or cues.is_inquiry(message.text)
        picker = next(users, None) if unknown and asks else None
    if picker is None or not said:
        return Coverage(unknown)
    filled = state.peek(Request(tool=picker.id).told(message), picker)
    lists = {slot.source.id for slot in filled.form.slots if slot.source and not slot.is_offer}
    wanted = [call for call in filled.lookups if call.tool in lists and tool.id in (picker.id, call.tool)]
    if not filled.pointed:
        return Coverage(unknown, lookups=wanted if unknown else ())
    left = [word for word in unknown if word in filled.leftover]
    by_name = len(left) < len(unknown) and (not filled.failure or bool(filled.barred or filled.labels))
    return Coverage(left, not filled.failure and (by_name or picker is tool), by_name, wanted if left else ())


def _is_known(word: str, vocabulary: frozenset[str]) -> bool:
    standard = words(standardize(word))
    if IDLE.issuperset(standard) or not IDLE.isdisjoint(bare_forms(word)):
        return True
    return not vocabulary.isdisjoint(map(stem, [*bare_forms(word), *standard[-1:]]))
