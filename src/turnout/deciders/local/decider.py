"""Reads a turn's new messages, then proposes its next calls or words its reply."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from turnout.deciders.local.agenda import Doubt
from turnout.deciders.local.interpreter import MessageInterpreter
from turnout.deciders.local.questions import question_for, reminder
from turnout.deciders.local.shared import take_shared
from turnout.deciders.local.state import DialogueState
from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.resolution import fill_all, is_whole, lookups_of, offering, proposed
from turnout.deciders.protocol import Context, Decision
from turnout.language.phrases import listed, phrase
from turnout.records import Call, Option
from turnout.replies.titles import tool_title
from turnout.replies.wording import report_call


class LocalDecider:
    """Keeps nothing between decisions: the context and its memos hold all that it knows."""

    def __init__(self, min_confidence: float, *, lookups: bool = True) -> None:
        """Without `lookups`, a dependent argument is read from the words like any other."""
        self._min_confidence, self._lookups = min_confidence, lookups

    async def decide(self, context: Context) -> Decision:
        state = DialogueState(context, looks_up=self._lookups)
        agenda = state.agenda
        if len(context.steps) == 1 and any(message.answered for message in context.messages):
            agenda.add(*(request for call in state.told for request in state.waiting_behind(call)))
        unread = [message for message in context.messages[agenda.read :] if not message.answered]
        as_it_was = agenda.model_copy(deep=True)
        interpreter = MessageInterpreter(state, self._min_confidence)
        await interpreter.read_all(unread)
        if lookups := interpreter.lookups[: context.max_batch]:
            as_it_was.looking, as_it_was.readings = True, interpreter.readings
            return Decision(lookups, memo=as_it_was.to_memo(), also_offered=[call.tool for call in lookups])
        take_shared(state, unread)
        agenda.read = len(context.messages)
        if agenda.hand_off and not agenda.requests:
            return Decision(reply=_report(state), hand_off=agenda.hand_off)
        decision = _next_move(state, _due(state))
        tools = [call.tool for call in decision.calls]
        return replace(decision, drop_pending=agenda.drop_pending, also_offered=tools)


def _due(state: DialogueState) -> list[Filled]:
    """Within a turn, only a call that failed is ever proposed again, and only when a later message asks for it."""
    made = [(call.tool, call.arguments) for call in state.told if call.outcome != "failed"]
    found = fill_all(state.agenda.requests, state)
    return [filled for filled in found if not (is_whole(filled) and (filled.tool.id, filled.arguments) in made)]


def _next_move(state: DialogueState, requests: Sequence[Filled]) -> Decision:
    agenda, most = state.agenda, state.context.max_batch
    # What needs no question runs first, so that its results can stand before the question.
    if ready := [filled for filled in requests if is_whole(filled) and not filled.tool.confirm][:most]:
        agenda.notes += [note for filled in ready for note in filled.notes]
        return _proposing(ready, requests, state)
    if lookups := lookups_of(requests):
        agenda.requests, agenda.looking = [filled.request for filled in requests], True
        return Decision(lookups[:most], memo=agenda.to_memo())
    agenda.notes += [filled.failure for filled in requests if filled.failure]
    if requests := [filled for filled in requests if not filled.failure]:
        return _asking(requests, state)
    reply = _report(state)
    if agenda.doubt:
        memo = agenda.doubt.model_dump(mode="json", exclude_defaults=True)
        return Decision(reply=reply, options=_options(agenda.doubt, state), memo=memo)
    goes_on = not (agenda.drop_pending or "on_hold" in agenda.remarks or any(map(state.wrote, state.told)))
    if reply and goes_on and state.told and (open_question := reminder(state.context)):
        reply = f"{reply}\n\n{open_question}"
    unanswered = any(_found_no_source(call, state) for call in state.told)
    asks_again = goes_on and any(work.kind == "confirmation" for work in state.context.pending)
    return Decision(reply=reply, asks_again=asks_again, missed=(agenda.missed and not state.told) or unanswered)


def _proposing(chosen: Sequence[Filled], requests: Sequence[Filled], state: DialogueState) -> Decision:
    agenda = state.agenda
    kept = [filled for filled in requests if not filled.failure]
    agenda.notes += [filled.failure for filled in requests if filled.failure]
    agenda.requests = [proposed(one) if any(one is other for other in chosen) else one.request for one in kept]
    return Decision([filled.call for filled in chosen], memo=agenda.to_memo())


def _asking(requests: Sequence[Filled], state: DialogueState) -> Decision:
    """Whole writes wait in line for their confirmations. From the first that is not, the rest wait in the memo."""
    first, language = requests[0], state.context.language
    asked = list(takewhile(is_whole, requests))[: state.context.max_batch] or [first]
    state.agenda.notes += [note for filled in asked for note in filled.notes]
    if titles := list(dict.fromkeys(tool_title(filled.tool, language) for filled in requests[len(asked) :])):
        state.agenda.notes.append(phrase("afterwards", language, requests=listed(titles, language)))
    decision = replace(_proposing(asked, requests, state), reply=_report(state), missed=state.agenda.missed)
    if first.menu:
        menu = offering(first, state)
        return replace(decision, options=menu.options, question=menu.question)
    if is_whole(first):
        return decision
    return replace(decision, question=question_for(first, state.context), unclear=first.missing)


def _options(doubt: Doubt, state: DialogueState) -> list[Option]:
    tools = [tool for reading in doubt.readings if (tool := state.tool(reading.tool))]
    titles = [tool_title(tool, state.context.language) for tool in tools]
    return [
        Option(tool.id, title if titles.count(title) == 1 else f"{title} ({tool.id})")
        for tool, title in zip(tools, titles, strict=True)
    ]


def _found_no_source(call: Call, state: DialogueState) -> bool:
    tool = state.tool(call.tool)
    return bool(tool and tool.kind == "documents" and call.outcome == "ok" and not call.result.get("sources"))


def _report(state: DialogueState) -> str | None:
    agenda, language = state.agenda, state.context.language
    reports = [
        report_call(tool, call, language, state.context.tools.values())
        for place, call in enumerate(state.told)
        if place not in agenda.superseded and call.outcome != "held" and (tool := state.tool(call.tool))
    ]
    remarks = [phrase(key, language) for key in agenda.remarks]
    return "\n\n".join(filter(None, dict.fromkeys([*reports, *remarks, *agenda.notes]))) or None
