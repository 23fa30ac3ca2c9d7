"""A whole session as a conversation for `turnout test`."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from turnout.catalog import DEFAULT_AGENT, Catalog
from turnout.conversation.events import (
    ApprovalAnswered,
    CallFinished,
    Decided,
    Event,
    Forked,
    HandoffTimedOut,
    MessageReceived,
    Said,
    SettingsChanged,
)
from turnout.errors import Code, RequestError
from turnout.records import Sender
from turnout.server.studio.turns import RecordedTurn, gathered
from turnout.server.studio.yaml_text import as_yaml
from turnout.storage.store import Store

_MOST_EVENTS = 5000
_WORTH_WAITING = 30  # Seconds. The test's clock is kept this close to the session's, for expiries and midnights.
_HEADING = "# Run it with: turnout test CONFIG FILE\n# It holds a customer's words and the tools' results.\n"


async def script_of(store: Store, catalog: Catalog, session: str) -> str:
    events = [event for _, event in await store.events(session, 0, _MOST_EVENTS + 1)]
    if len(events) > _MOST_EVENTS:
        raise RequestError(f"this session has over {_MOST_EVENTS:,} events, which is too long for a test")
    first = next((event for event in events if isinstance(event, MessageReceived) and not event.call), None)
    if first is None:
        raise RequestError(f"session {session!r} has no message to play", Code.NOT_FOUND)
    script = _Script(catalog, first)
    for past in gathered(events):
        script.add(past)
    if not script.turns:
        raise RequestError("no turn of this session has ended yet", Code.NOT_FOUND)
    conversation = {
        "name": session,
        "now": datetime.fromtimestamp(first.at, ZoneInfo(first.timezone)).isoformat("T", "seconds"),
        "sender": _person(first.sender),
        **({} if first.agent == DEFAULT_AGENT else {"agent": first.agent}),
        **({"stubs": script.stubs} if script.stubs else {}),
        "turns": script.turns,
        "writes": script.writes,
    }
    return _HEADING + "".join(f"# {note}\n" for note in script.notes) + as_yaml([conversation])


class _Script:
    def __init__(self, catalog: Catalog, first: MessageReceived) -> None:
        self._catalog, self._sender, self._now = catalog, first.sender, first.at
        self._arguments: dict[str, dict[str, Any]] = {}
        self._handed_off = False
        self.turns: list[dict[str, Any]] = []
        self.stubs: list[dict[str, Any]] = []
        self.writes: list[dict[str, Any]] = []
        self.notes: dict[str, None] = {}

    def add(self, past: RecordedTurn | Event) -> None:
        match past:
            case RecordedTurn():
                self._add_turn(past)
            case Said(by="operator" | "application"):
                self._step(past.at, {past.by: past.text})
            case ApprovalAnswered():
                reason = {"reason": past.reason} if past.reason else {}
                self._step(past.at, {past.decision: _person(past.by), **reason})
            case SettingsChanged(changes={"paused": False}) if self._handed_off:
                self._handed_off = False
                self._step(past.at, {"hand_back": True})
            case HandoffTimedOut():
                self._handed_off = False
            case Forked():
                self.notes["The session is a fork. The turns that it copied are left out."] = None

    def _add_turn(self, turn: RecordedTurn) -> None:
        result, results = turn.ended.result, dict(self._results(turn))
        self._handed_off |= turn.ended.handoff is not None
        given = {"results": results} if results else {}
        if not turn.messages:  # An approval's outcome, which belongs to the step that answered it.
            if self.turns and results:
                self.turns[-1] |= given
            return
        first = turn.messages[0]
        if any(message.attachments for message in turn.messages):
            self.notes["Pictures, files and places are left out."] = None
        if result.status == "interrupted" or first.call or not turn.text.strip():
            return
        chips = "".join(f"@{chip} " for chip in first.chips)
        sender = {} if first.sender == self._sender else {"sender": _person(first.sender)}
        expect: dict[str, Any] = {"status": result.status, "tool": result.tool}
        if result.confirmation and result.confirmation.tool == result.tool:
            expect["arguments"] = result.confirmation.arguments
        if result.missing:
            expect["missing"] = result.missing
        self._step(first.at, {"say": chips + turn.text, **sender, **given, "expect": expect})

    def _results(self, turn: RecordedTurn) -> Iterator[tuple[str, Any]]:
        """What each tool answered. A failure, and a second answer of one tool in one turn, become stubs."""
        answered = set()
        for event in turn.events:
            if isinstance(event, Decided):
                self._arguments |= {call.id: call.arguments for call in event.calls}
            if not (isinstance(event, CallFinished) and event.outcome in ("ok", "failed", "unknown")):
                continue
            tool, arguments = self._catalog.tools.get(event.tool), self._arguments.get(event.call_id, {})
            if tool is None or tool.kind != "action":
                continue
            call = {"tool": tool.id, "arguments": arguments}
            if tool.effect == "write":
                self.writes.append(call)
            if event.outcome != "ok":
                error = (event.error and (event.error.reason or event.error.message)) or "It failed."
                self.stubs.append(call | ({"lost": True} if event.outcome == "unknown" else {"error": error}))
            elif tool.id in answered:
                self.stubs.append(call | {"result": event.result})
            else:
                answered.add(tool.id)
                yield tool.id, event.result
        for proposed in (call for event in turn.events if isinstance(event, Decided) for call in event.calls):
            target = self._catalog.targets.get(proposed.tool)
            if target and target.config.facts:
                self.notes["Facts that rules read are not recorded. Add their tools' answers to `results`."] = None

    def _step(self, at: float, step: dict[str, Any]) -> None:
        if at - self._now > _WORTH_WAITING:
            self.turns.append({"wait": round(at - self._now)})
            self._now = at
        self._now += 1  # As the test's clock does.
        self.turns.append(step)


def _person(sender: Sender) -> dict[str, Any]:
    return {"id": sender.id, "roles": list(sender.roles)}
