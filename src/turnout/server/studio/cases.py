"""A recorded turn as a case for `turnout eval`."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from turnout.catalog import Catalog
from turnout.catalog.mistakes import suggest
from turnout.conversation.events import Event, Forked, MessageReceived, Said
from turnout.conversation.transcript import calls_of
from turnout.effects.decider_input import ROUTING_TURNS
from turnout.errors import RequestError
from turnout.evaluation.cases import Case
from turnout.records import Message
from turnout.runtime.runtime import Runtime
from turnout.server.studio.trying import local_predictor
from turnout.server.studio.turns import RecordedTurn, ending_at

_MADE = ("ok", "failed", "unknown")


async def case_of_turn(runtime: Runtime, session: str, ended_id: int, tools: list[str]) -> dict[str, Any]:
    """`ended_id` numbers the event that ended the turn, and `tools` is what it should have reached."""
    catalog = runtime.parts.catalog
    for tool in tools:
        if tool not in catalog.tools:
            raise RequestError(f"there is no tool {tool[:256]!r}{suggest(tool[:256], catalog.tools)}")
    earlier, turn = await ending_at(runtime.parts.journal.store, session, ended_id)
    earlier, messages = _whole_request(earlier, turn)
    if not any(message.text.strip() for message in messages):
        raise RequestError("that turn has no words to make a case of")
    first = messages[0]
    context = {
        "history": list(_history(earlier))[-2 * ROUTING_TURNS :],
        "chips": list(dict.fromkeys(chip for message in messages for chip in message.chips)),
        "parent_services": list(earlier[0].services) if earlier and isinstance(earlier[0], Forked) else [],
    }
    case = {
        "id": turn.ended.turn_id,
        "message": "\n".join(message.text for message in messages),
        "tools": tools,
        "lang": turn.ended.language,
        "now": datetime.fromtimestamp(first.sent_at or first.at, ZoneInfo(first.timezone)).isoformat("T", "seconds"),
        **{key: value for key, value in context.items() if value},
        **_restriction(catalog, first),
    }
    result = turn.ended.result
    if not result.meta.model_calls:
        reached = (await local_predictor(runtime.parts.router).predict(Case.model_validate(case))).tool
        chosen = {result.tool, *(call.tool for call in result.calls), *(option.id for option in result.options)}
        if reached not in chosen:  # The catalog has changed since, or an open question decided the turn.
            case["note"] = f"the turn reached {result.tool or 'no tool'}, and this case reaches {reached or 'no tool'}"
    return case


def _whole_request(
    earlier: list[RecordedTurn | Event], turn: RecordedTurn
) -> tuple[list[RecordedTurn | Event], list[MessageReceived]]:
    """A case has no open question, so "at 5 pm" or "yes" would mean nothing in one. It gets the request's messages."""
    messages, start, tool = turn.messages, len(earlier), turn.ended.result.tool
    for place, past in reversed(list(enumerate(earlier))):
        if not isinstance(past, RecordedTurn):
            continue
        result = past.ended.result
        if tool and past.asks and (result.tool == tool or tool in (option.id for option in result.options)):
            messages, start = past.messages + messages, place
        elif not (result.confirmation and result.confirmation.tool == tool):  # Else it was a side question.
            break
    return earlier[:start], [message for message in messages if not message.answer] or messages


def _history(earlier: list[RecordedTurn | Event]) -> Iterator[dict[str, Any]]:
    for past in earlier:
        match past:
            case Forked():
                for turn in past.history:
                    text = "\n".join(entry.text for entry in turn.entries if isinstance(entry, Message))
                    yield from _exchange(text, turn.reply, [c.tool for c in calls_of(turn) if c.outcome in _MADE])
            case Said():
                yield from _exchange("", past.text, [])
            case RecordedTurn(ended=ended):
                text = "\n".join(message.plain_text for message in past.messages)
                yield from _exchange(
                    text, ended.result.reply, [c.tool for c in ended.result.calls if c.outcome in _MADE]
                )


def _exchange(text: str, reply: str | None, called: list[str]) -> Iterator[dict[str, Any]]:
    if text:
        yield {"role": "user", "text": text}
    yield {"role": "assistant", "text": reply or "", **({"tool": called[-1]} if called else {})}


def _restriction(catalog: Catalog, message: MessageReceived) -> dict[str, list[str]]:
    """The services that the sender could use whole, and the single tools of the others."""
    allowed = catalog.permissions(message.sender.roles, message.agent)
    partial = {tool.service for tool in catalog.tools.values() if tool.id not in allowed.tools}
    whole = allowed.services - partial
    if len(whole) == len(catalog.services):
        return {}
    return {"permitted": sorted(whole | {name for name in allowed.tools if catalog.tools[name].service in partial})}
