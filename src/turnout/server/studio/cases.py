"""A recorded turn as a case for `turnout eval`."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from turnout.catalog import Catalog
from turnout.catalog.mistakes import suggest
from turnout.conversation.events import Event, Forked, MessageReceived, Said, TurnEnded
from turnout.effects.decider_input import ROUTING_TURNS
from turnout.errors import Code, RequestError
from turnout.records import Message
from turnout.runtime.runtime import Runtime

_EARLIER_EVENTS = 200  # Ample for the turns that routing looks back on.


async def case_of_turn(runtime: Runtime, session: str, ended_id: int, tools: list[str]) -> dict[str, Any]:
    """`ended_id` numbers the event that ended the turn, and `tools` is what it should have reached."""
    catalog, store = runtime.parts.catalog, runtime.parts.journal.store
    for tool in tools:
        if tool not in catalog.tools:
            raise RequestError(f"there is no tool {tool[:256]!r}{suggest(tool[:256], catalog.tools)}")
    ended = await store.event(session, ended_id)
    opening = await store.message(session, ended.message_ids[0]) if isinstance(ended, TurnEnded) else None
    if not (isinstance(ended, TurnEnded) and opening):
        raise RequestError(f"session {session!r} has no turn that ends at event {ended_id}", Code.NOT_FOUND)

    after = max(opening.seq - 1 - _EARLIER_EVENTS, 0)
    events = [event for _, event in await store.events(session, after, ended_id - 1 - after)]
    received = {event.message_id: event for event in events if isinstance(event, MessageReceived)}
    messages = [received[name] for name in ended.message_ids if name in received]
    first = messages[0]
    context = {
        "history": list(_history(events, received))[-2 * ROUTING_TURNS :],
        "chips": list(dict.fromkeys(chip for message in messages for chip in message.chips)),
        "parent_services": list(events[0].services) if isinstance(events[0], Forked) else [],
    }
    return {
        "id": ended.turn_id,
        "message": "\n".join(message.text for message in messages),
        "tools": tools,
        "lang": ended.language,
        "now": datetime.fromtimestamp(first.sent_at or first.at, ZoneInfo(first.timezone)).isoformat("T", "seconds"),
        **{key: value for key, value in context.items() if value},
        **_restriction(catalog, first),
    }


def _history(events: list[Event], received: dict[str, MessageReceived]) -> Iterator[dict[str, Any]]:
    for event in events:
        match event:
            case Forked():
                for turn in event.history:
                    yield from _exchange(
                        [entry.text for entry in turn.entries if isinstance(entry, Message)], turn.reply
                    )
            case Said():
                yield from _exchange([], event.text)
            case TurnEnded():
                texts = [received[name].text for name in event.message_ids if name in received]
                made = [call.tool for call in event.result.calls if call.outcome != "skipped"]
                yield from _exchange(texts, event.result.reply, made[-1] if made else None)


def _exchange(texts: list[str], reply: str | None, tool: str | None = None) -> Iterator[dict[str, Any]]:
    if texts:
        yield {"role": "user", "text": "\n".join(texts)}
    yield {"role": "assistant", "text": reply or "", **({"tool": tool} if tool else {})}


def _restriction(catalog: Catalog, message: MessageReceived) -> dict[str, list[str]]:
    """The services that the sender could use whole, and the single tools of the others."""
    allowed = catalog.permissions(message.sender.roles, message.agent)
    partial = {tool.service for tool in catalog.tools.values() if tool.id not in allowed.tools}
    whole = allowed.services - partial
    if len(whole) == len(catalog.services):
        return {}
    return {"permitted": sorted(whole | {name for name in allowed.tools if catalog.tools[name].service in partial})}
