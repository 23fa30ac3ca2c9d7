"""Reads a request's messages in order, and says what they make of its arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.validation import check_schema
from turnout.extraction import answers
from turnout.extraction.assignment import Assignment, assign
from turnout.extraction.draft import Draft
from turnout.extraction.earlier import calls_of, messages_of, open_turns
from turnout.extraction.finder import Finder, finder_for
from turnout.extraction.passage import GAP, Passage, read_passage
from turnout.extraction.slots import Slot, content_stems
from turnout.extraction.times import end_from_length, put_ends_after_starts
from turnout.language import cues
from turnout.records import Message, Turn

_SURE = 1.4  # A value that was said for something else needs more than `ENOUGH`.
_MOST_RECALLED = 5  # Messages.
_LONGEST_EXCHANGE = 2000  # Characters. A longer reply is a listing, and is not searched for an id.


@dataclass(frozen=True, slots=True)
class Extraction:
    arguments: dict[str, Any]
    unclear: list[str]
    """Stated, but vague, ambiguous or not allowed. These are not in `arguments`."""
    stated: set[str]
    """The names that these messages gave or dropped."""


def extract(
    tool: Tool,
    messages: Sequence[Message],
    *,
    known: Mapping[str, Any] = MappingProxyType({}),
    asked: Sequence[str] = (),
    asked_about: Sequence[Message] = (),
    earlier: Sequence[Turn] = (),
) -> Extraction:
    """`known` is the draft so far, which the messages amend. `asked` names what the person was just asked for.

    The messages `asked_about` led to that question. Unlike `earlier` turns, they lend no whole value.
    """
    finder = finder_for(tool)
    if not messages or not (finder.slots or finder.arrays):
        return Extraction(dict(known), [], set())
    draft = Draft(finder.slots, known)
    wanted = [slot for name in asked for slot in finder.slots if name in (slot.name, slot.path[0])]
    question = earlier[-1].reply or "" if earlier and not asked else ""
    before = messages_of(earlier[-1]) if earlier else list(asked_about)
    _recall_halves(finder, draft, wanted, before)
    wanted = [slot for slot in wanted if slot.format != "date-time" or slot not in draft.values] or wanted
    for message in messages:
        found = _read(finder, message, draft.values, wanted, question)
        for slot in [*wanted, *draft.unclear]:
            if slot.kind == "time" and (settled := answers.settle_hour(found.passage, slot, before)):
                found.choose(settled)
        if not finder.moves:
            put_ends_after_starts(found, draft.values)
            end_from_length(found, draft.values, finder.slots)
        draft.amend(found, adding=any(slot.many for slot in found.chosen) and cues.adds(found.passage.text))
        for array in finder.arrays:
            named = array.find(found.passage, set(found.taken), finder.common, partial(_read_piece, message))
            draft.amend_elements(array, list(named), found.passage)
        wanted = [slot for slot in wanted if slot not in found.chosen or slot in draft.unclear]
        before.append(message)
    if earlier:
        _carry_over(tool, finder, draft, earlier, messages[-1])
    arguments = draft.arguments(messages[-1].sent_at.tzinfo)
    unclear = [slot.name for slot in draft.unclear]
    for name in [name for name, value in arguments.items() if value != known.get(name)]:
        _, invalid = check_schema(tool, {name: arguments[name]})
        if any(not problem.startswith("arguments:") for problem in invalid):
            del arguments[name]
            unclear.append(name)
    return Extraction(arguments, list(dict.fromkeys(unclear)), {*draft.elements, *(s.path[0] for s in draft.stated)})


def _read_piece(message: Message, tool: Tool, text: str) -> Assignment:
    return _read(finder_for(tool), replace(message, text=text), {})


def _read(
    finder: Finder, message: Message, values: Mapping[Slot, Any], asked: Sequence[Slot] = (), question: str = ""
) -> Assignment:
    passage = read_passage(message.text, message.sent_at, answers.expectation(message.text, asked, values))
    if whole := answers.whole_answer(passage, asked, message.text):
        return Assignment(passage, {whole.slot: [whole]})
    hinted = _hinted(finder.slots, question)
    mentions = [answers.favour(passage, mention, asked, values) for mention in finder.find(passage, values)]
    found = assign(passage, [replace(m, score=m.score + hinted[m.slot]) if m.slot in hinted else m for m in mentions])
    for complete in (answers.bare_answers, answers.widened_answers):
        for mention in list(complete(found, asked, finder.common)):
            found.choose(mention)
    for chosen in found.chosen.values():  # Text that was not read whole is asked for, never passed on in part.
        chosen[:] = [replace(m, value=None) if GAP in str(m.value) else m for m in chosen]
    return found


def _hinted(slots: Sequence[Slot], reply: str) -> dict[Slot, float]:
    """The parameters that a question in free words seems to ask about."""
    if not reply:
        return {}
    keys = set(content_stems(reply[-300:]))
    return {slot: 0.4 * min(1.0, sum(slot.cues.get(key, 0) for key in keys)) for slot in slots}


def _recall_halves(finder: Finder, draft: Draft, asked: Sequence[Slot], before: Sequence[Message]) -> None:
    """Half of a date with a time cannot be kept among the arguments, so it is read again."""
    for slot in asked:
        if slot.format == "date-time" and slot not in draft.values:
            for message in before[-_MOST_RECALLED:]:
                for mention in _read(finder, message, {}).chosen.get(slot, ()):
                    if mention.value is not None:
                        draft.values[slot] = mention.value


def _carry_over(tool: Tool, finder: Finder, draft: Draft, earlier: Sequence[Turn], message: Message) -> None:
    """Fills what a follow-up leaves unsaid: "What's free tomorrow?", then "book a massage at 5"."""
    if draft.known:
        return
    unsaid = [slot for slot in finder.slots if slot not in draft.stated]
    for age, turn in enumerate(open_turns(tool, earlier, message.sent_at)):
        calls = calls_of(turn)
        for call in reversed(calls):
            repeated = age == 0 and call.tool == tool.id and bool(draft.stated)
            for slot in unsaid:
                if slot.topic == "query" and not (repeated or cues.refers_back(message.text)):
                    continue  # A new search is not for the last one's words.
                value = slot.value_in(call.arguments)
                if value is not None and (slot.required or repeated) and (slot.many or slot.fits(value)):
                    draft.values.setdefault(slot, value)
        lacking = [slot for slot in unsaid if slot.required and slot not in draft.values and _is_portable(slot)]
        if lacking and not any(call.arguments for call in calls):
            for said in reversed(messages_of(turn)):
                for slot, mentions in _read(finder, said, {}).chosen.items():
                    mention = mentions[0]
                    sure = mention.value is not None and mention.score >= _SURE and not slot.many
                    if sure and slot in lacking:
                        draft.values.setdefault(slot, mention.value)
    last = earlier[-1]
    brief = last.reply and len(last.reply) + len(message.text) <= _LONGEST_EXCHANGE
    if brief and cues.refers_back(message.text) and all(call.tool != tool.id for call in calls_of(last)):
        _take_named_id(finder, draft, unsaid, read_passage(last.reply or "", message.sent_at))


def _is_portable(slot: Slot) -> bool:
    """Whether a value said for something else means the same here. A count, a name or an origin does not."""
    return slot.role is None and (slot.kind in ("date", "time", "choice", "pattern") or slot.topic == "place")


def _take_named_id(finder: Finder, draft: Draft, unsaid: Sequence[Slot], reply: Passage) -> None:
    """After "Booked: B-1042", "cancel it" means that one."""
    wanted = [slot for slot in unsaid if slot.kind == "pattern" and slot.required and not slot.many]
    mentions = list(finder.find(reply, {})) if wanted else []
    for slot in wanted:
        named = {mention.value for mention in mentions if mention.slot is slot and mention.score >= _SURE}
        if len(named) == 1:
            draft.values[slot] = named.pop()
