"""Reads a turn's new messages, then proposes its next calls or words its reply."""

from datetime import time

from turnout.catalog.fields import title_of
from turnout.deciders.local.agenda import Agenda, Doubt, Request
from turnout.deciders.local.interpreter import MessageInterpreter
from turnout.deciders.local.recent_turns import RecentTurns
from turnout.deciders.local.responder import reminder
from turnout.deciders.protocol import Context, Decision
from turnout.extraction.leftover_words import doubtful_moments
from turnout.extraction.long_messages import abridged
from turnout.language.phrases import listed, phrase, weekday
from turnout.records import Call, Option
from turnout.replies.titles import tool_title
from turnout.replies.wording import ask_missing, report_call


class LocalDecider:
    """Keeps nothing between decisions: the context and its memos hold all that it knows."""

    def __init__(self, min_confidence: float) -> None:
        self._min_confidence = min_confidence

    async def decide(self, context: Context) -> Decision:
        turns = RecentTurns(context)
        agenda = Agenda.recover(context)
        await MessageInterpreter(turns, agenda, self._min_confidence).read_all(context.messages[agenda.read :])
        agenda.read = len(context.messages)
        agenda.requests = [request for request in agenda.requests if _is_due(request, turns)]
        return _next_move(turns, agenda)


def _is_due(request: Request, turns: RecentTurns) -> bool:
    """Within a turn, only a call that failed is ever proposed again, and only when a later message asks for it."""
    repeats = any(request.is_same_as(call) and call.outcome != "failed" for call in turns.calls)
    return request.tool in turns.offered and not repeats


def _next_move(turns: RecentTurns, agenda: Agenda) -> Decision:
    # What needs no question runs first, so that its results can stand before the question.
    ready = [request for request in agenda.requests if not _needs_question(request, turns)]
    if ready:
        calls = [Call(request.tool, request.arguments) for request in ready[: turns.context.max_batch]]
        return Decision(calls, drop_pending=agenda.drop_pending, memo=agenda.to_memo())
    reply = _report(turns, agenda)
    if agenda.requests:
        # `unclear` speaks of the first call only, so a request that has such arguments goes alone.
        first, *others = agenda.requests
        asked = [first, *(request for request in others if not request.unclear)][: turns.context.max_batch]
        return Decision(
            [Call(request.tool, request.arguments) for request in asked],
            reply=reply,
            question=_ask_about_unclear(first, turns),
            unclear=first.unclear,
            drop_pending=agenda.drop_pending,
            memo=agenda.to_memo(),
        )
    if agenda.doubt:
        options = _options(agenda.doubt, turns)
        return Decision(reply=reply, options=options, drop_pending=agenda.drop_pending, memo=agenda.doubt.to_memo())
    digressed = turns.calls and not agenda.drop_pending and not any(map(turns.wrote, turns.calls))
    if reply and digressed and (open_question := reminder(turns.context)):
        reply = f"{reply}\n\n{open_question}"
    return Decision(reply=reply, drop_pending=agenda.drop_pending)


def _needs_question(request: Request, turns: RecentTurns) -> bool:
    tool = turns.offered[request.tool]
    return tool.confirm or bool(request.missing(tool))


def _ask_about_unclear(request: Request, turns: RecentTurns) -> str | None:
    """Says why it asks for something that the person did mention."""
    if not request.unclear:
        return None
    tool, language = turns.offered[request.tool], turns.context.language
    missing, said = request.missing(tool), abridged(turns.context.messages[-1])
    readings = [moment.readings for moment in doubtful_moments(said)]
    if len(readings) == len(request.unclear) == 1 and 1 < len(readings[0]) <= 3:
        shown = [f"{one:%H:%M}" if isinstance(one, time) else f"{weekday(one, language)} {one}" for one in readings[0]]
        others = ask_missing(tool, [name for name in missing if name not in request.unclear], language)
        return f"{phrase('ask_reading', language, readings=listed(shown, language, 'or'))} {others}".strip()
    names = listed([title_of(name, tool.input["properties"], language) for name in request.unclear], language)
    return f"{phrase('unclear', language, names=names)} {ask_missing(tool, missing, language)}"


def _options(doubt: Doubt, turns: RecentTurns) -> list[Option]:
    tools = [tool for reading in doubt.readings if (tool := turns.tool(reading.tool))]
    titles = [tool_title(tool, turns.context.language) for tool in tools]
    return [
        Option(tool.id, title if titles.count(title) == 1 else f"{title} ({tool.id})")
        for tool, title in zip(tools, titles, strict=True)
    ]


def _report(turns: RecentTurns, agenda: Agenda) -> str | None:
    language = turns.context.language
    reports = [
        report_call(tool, call, language, turns.offered.values())
        for place, call in enumerate(turns.calls)
        if place not in agenda.superseded and call.outcome != "held" and (tool := turns.tool(call.tool))
    ]
    remarks = [phrase(key, language) for key in agenda.remarks]
    return "\n\n".join(dict.fromkeys([*reports, *remarks])) or None
