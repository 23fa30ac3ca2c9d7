"""Messages that only follow from the last call: "any older ones?", "make it 6", "5 pm" after the free times."""

from collections.abc import Iterator
from dataclasses import replace

from turnout.catalog import Tool
from turnout.deciders.local.acts import act_in, act_of, agreement_of, without_acts
from turnout.deciders.local.carryover import new_request, record_behind
from turnout.deciders.local.continuing import continued
from turnout.deciders.local.state import DialogueState, Thread
from turnout.deciders.local.tool_choice import Choice
from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.form import identifiers
from turnout.deciders.lookups.items import vocabulary_of
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.spans import IDLE
from turnout.extraction.steps import steps_in_number
from turnout.language import cues
from turnout.language.en.dialogue import Dialogue
from turnout.language.packs import heard
from turnout.language.words import stem
from turnout.records import Call, Message

_WORDS = heard(Dialogue)
_MOST_SIBLINGS = 24  # In a larger service, only the message's own candidates are tried.
_NAME_WORDS = 3  # Beside a listed time, so many unknown words may name an item that is yet to be looked up.


def asks_for_more(text: str, tool: Tool) -> bool:
    """Whether the message only asks for the next page of this tool's answer."""
    rest, found = _WORDS.further_page.subn(" ", cues.spoken(text))
    words = (word for word in rest.split() if word not in IDLE and word not in _WORDS.around_a_page)
    return bool(found) and vocabulary_of(tool).issuperset(map(stem, words))


def varied(last: Thread, message: Message, choice: Choice | None, state: DialogueState) -> Request | None:
    """The same call with other values, or for another item."""
    assert last.call is not None
    paging = [last.tool.pages.param] if last.tool.pages else []
    # "And a cola" after an order is not that order again.
    lists = [n for n, value in last.call.arguments.items() if isinstance(value, list) and state.wrote(last.call)]
    # Nor does "two more" count what was already ordered.
    adds = state.wrote(last.call) and steps_in_number(message)
    counts = [n for n, value in last.call.arguments.items() if adds and isinstance(value, int | float)]
    dropped = {*paging, *lists, *counts} - set(identifiers(last.tool) if adds else ())
    arguments = {name: value for name, value in last.call.arguments.items() if name not in dropped}
    request = last.request.model_copy(update={"arguments": arguments})
    thread = replace(last, request=request, stage="lapsed" if last.call.outcome in ("failed", "rejected") else "made")
    filled = continued(thread, message, choice, state)
    return filled.request if filled else None


def after_write(last: Thread, message: Message, state: DialogueState) -> Request | None:
    """A "make it 6" that comes too late to amend the write goes to a tool that changes the same record."""
    call = last.call
    assert call is not None
    # After a cancellation, "no, B-2" means another one.
    form = state.form(last.tool)
    if (
        last.tool.confirm
        and len(form.slots) == len(call.arguments) == 1
        and (request := varied(last, message, None, state))
    ):
        return request
    for tool in sorted(_siblings(last.tool, state, with_itself=True), key=lambda tool: act_of(tool) != "alter"):
        for slot in state.form(tool).slots if tool.effect == "write" and tool.confirm else ():
            records = record_behind(call, slot, tool)
            if len(records) == 1 and (act_of(tool) == "alter" or (slot.is_record and tool is not last.tool)):
                [(value, record)] = records.items()
                known = {name: record[name] for name in tool.input.get("required", ()) if name in record}
                request = Request(tool=tool.id, arguments=known | {slot.name: value})
                if filled := continued(Thread(request, tool, "made"), message, None, state):
                    return filled.request
    return None


def after_read(last: Thread, message: Message, choice: Choice | None, state: DialogueState) -> Request | None:
    """After the free times, "5 pm" goes to the write that had failed, or else to the one tool that takes it."""
    assert last.call is not None
    failed = next((call for call in state.shown if call.outcome == "failed" or state.wrote(call)), None)
    if failed and failed.outcome == "failed" and (tool := state.tool(failed.tool)):
        updated = {name: last.call.arguments.get(name, value) for name, value in failed.arguments.items()}
        again = Thread(Request(tool=tool.id, resumed=True), tool, "made", Call(tool.id, updated, outcome="failed"))
        if request := varied(again, message, choice, state):
            return request
    fitting = list(_next_steps(last.tool, message, state))
    # A read about one record leads to a tool for that record. Any other read is no reason to change one.
    about = last.call.arguments.keys() & identifiers(last.tool)
    fitting = [
        one for one in fitting if any(slot.is_record and slot.name in about for slot in one.form.slots)
    ] or fitting
    fitting = [filled for filled in fitting if act_of(filled.tool) != "alter"] or fitting
    fitting = [filled for filled in fitting if not any(slot.is_record for slot in filled.form.slots)] or fitting
    if any(filled.pointed for filled in fitting):
        fitting = [filled for filled in fitting if filled.pointed]
        fitting = [filled for filled in fitting if filled.tool.effect == "read"] or fitting
    chosen = [filled for filled in fitting if choice and filled.tool is choice.tool] or fitting
    return chosen[0].request if len(chosen) == 1 else None


def _next_steps(read: Tool, message: Message, state: DialogueState) -> Iterator[Filled]:
    has_an_act = act_in(message) is not None
    beside_the_act = without_acts(message.text) if has_an_act else []
    for tool in _siblings(read, state):
        if tool.kind != "action" or not (tool.confirm or tool.effect == "read"):
            continue
        agreement = agreement_of(message, tool) if has_an_act else 0
        if agreement < 0:  # "Book 5 pm" moves nothing.
            continue
        request = new_request(tool, [message], state, follows=True)
        form, said = state.form(tool), request.said[-1]
        # A bare "5" has a meaning only as the answer to something.
        asked = [name for name in state.peek(request, tool).missing if not form.takes_text(name)]
        offers = [slot.name for slot in form.slots if slot.is_offer and slot.source is read]
        said = said.model_copy(update={"asked": [*asked, *offers]})
        request = request.model_copy(update={"said": [said], "read": 0, "unclear": []})
        filled = state.peek(request, tool)
        filled.request = request
        is_listed = bool(said.stated) or (filled.pointed and bool(offers))
        unknown = _NAME_WORDS if is_listed and filled.lookups and not cues.is_question(message.text) else 0
        has_its_records = not any(slot.is_record and slot.name in filled.missing for slot in form.slots)
        points_at_it = filled.pointed and any(slot.source is read or slot.is_record for slot in form.slots)
        # A number alone could be anything, so it starts no request that would need more.
        is_bare = message.text.strip().isdecimal() and not is_listed
        numbers = (is_bare or isinstance(value, int | float) for value in filled.given.values())
        gives = bool(filled.given) and (not all(numbers) or not (filled.missing or filled.lookups or filled.menu))
        leftover = [word for word in filled.leftover if not agreement or word in beside_the_act]
        if (gives or points_at_it) and len(leftover) <= unknown and has_its_records:
            yield filled


def _siblings(tool: Tool, state: DialogueState, *, with_itself: bool = False) -> list[Tool]:
    known = [other for other in state.context.tools.values() if other.service == tool.service]
    if len(known) > _MOST_SIBLINGS:
        known = [one.tool for one in state.context.candidates if one.tool.service == tool.service]
    return [other for other in known if with_itself or other is not tool]
