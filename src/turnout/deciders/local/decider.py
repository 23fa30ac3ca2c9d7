"""Reads a turn's new messages, then proposes its next calls or words its reply."""

from datetime import time

from turnout.deciders.local.agenda import Agenda, Doubt, Request
from turnout.deciders.local.interpreter import Reader
from turnout.deciders.local.recent_turns import Scene
from turnout.deciders.local.responder import reminder
from turnout.deciders.protocol import Context, Decision
from turnout.extraction.leftover_words import doubtful_moments
from turnout.extraction.long_messages import abridged
from turnout.language.phrases import listed, phrase, weekday
from turnout.records import Call, Option
from turnout.replies.plain import title_of
from turnout.replies.titles import tool_title
from turnout.replies.wording import ask_missing, report_call


class LocalDecider:
    """Keeps nothing between decisions: the context and its memos hold all that it knows."""

    def __init__(self, min_confidence: float) -> None:
        self._min_confidence = min_confidence

    async def decide(self, context: Context) -> Decision:
        scene = Scene(context)
        agenda = Agenda.recover(context)
        await Reader(scene, agenda, self._min_confidence).read_all(context.messages[agenda.read :])
        agenda.read = len(context.messages)
        agenda.requests = [request for request in agenda.requests if _is_due(request, scene)]
        return _next_move(scene, agenda)


def _is_due(request: Request, scene: Scene) -> bool:
    """Within a turn, only a call that failed is ever proposed again, and only when a later message asks for it."""
    repeats = any(request.is_same_as(call) and call.outcome != "failed" for call in scene.calls)
    return request.tool in scene.offered and not repeats


def _next_move(scene: Scene, agenda: Agenda) -> Decision:
    # What needs no question runs first, so that its results can stand before the question.
    ready = [request for request in agenda.requests if not _needs_question(request, scene)]
    if ready:
        calls = [Call(request.tool, request.arguments) for request in ready[: scene.context.max_batch]]
        return Decision(calls, drop_pending=agenda.drop_pending, memo=agenda.to_memo())
    reply = _report(scene, agenda)
    if agenda.requests:
        # `unclear` speaks of the first call only, so a request that has such arguments goes alone.
        first, *others = agenda.requests
        asked = [first, *(request for request in others if not request.unclear)][: scene.context.max_batch]
        return Decision(
            [Call(request.tool, request.arguments) for request in asked],
            reply=reply,
            question=_ask_about_unclear(first, scene),
            unclear=first.unclear,
            drop_pending=agenda.drop_pending,
            memo=agenda.to_memo(),
        )
    if agenda.doubt:
        options = _options(agenda.doubt, scene)
        return Decision(reply=reply, options=options, drop_pending=agenda.drop_pending, memo=agenda.doubt.to_memo())
    digressed = scene.calls and not agenda.drop_pending and not any(map(scene.wrote, scene.calls))
    if reply and digressed and (open_question := reminder(scene.context)):
        reply = f"{reply}\n\n{open_question}"
    return Decision(reply=reply, drop_pending=agenda.drop_pending)


def _needs_question(request: Request, scene: Scene) -> bool:
    tool = scene.offered[request.tool]
    return tool.confirm or bool(request.missing(tool))


def _ask_about_unclear(request: Request, scene: Scene) -> str | None:
    """Says why it asks for something that the person did mention."""
    if not request.unclear:
        return None
    tool, language = scene.offered[request.tool], scene.context.language
    missing, said = request.missing(tool), abridged(scene.context.messages[-1])
    readings = [moment.readings for moment in doubtful_moments(said)]
    if len(readings) == len(request.unclear) == 1 and 1 < len(readings[0]) <= 3:
        shown = [f"{one:%H:%M}" if isinstance(one, time) else f"{weekday(one, language)} {one}" for one in readings[0]]
        others = ask_missing(tool, [name for name in missing if name not in request.unclear], language)
        return f"{phrase('ask_reading', language, readings=listed(shown, language, 'or'))} {others}".strip()
    names = listed([title_of(name, tool.input["properties"], language) for name in request.unclear], language)
    return f"{phrase('unclear', language, names=names)} {ask_missing(tool, missing, language)}"


def _options(doubt: Doubt, scene: Scene) -> list[Option]:
    tools = [tool for reading in doubt.readings if (tool := scene.tool(reading.tool))]
    titles = [tool_title(tool, scene.context.language) for tool in tools]
    return [
        Option(tool.id, title if titles.count(title) == 1 else f"{title} ({tool.id})")
        for tool, title in zip(tools, titles, strict=True)
    ]


def _report(scene: Scene, agenda: Agenda) -> str | None:
    language = scene.context.language
    reports = [
        report_call(tool, call, language, scene.offered.values())
        for place, call in enumerate(scene.calls)
        if place not in agenda.superseded and call.outcome != "held" and (tool := scene.tool(call.tool))
    ]
    remarks = [phrase(key, language) for key in agenda.remarks]
    return "\n\n".join(dict.fromkeys([*reports, *remarks])) or None
