"""The recent words of a session, read from its events. The state has the ids; this has what they stand for."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from turnout.conversation.events import (
    CallFinished,
    CallSettled,
    CallStarted,
    Decided,
    Event,
    Forked,
    MessageReceived,
    Routing,
    Said,
    TurnEnded,
    TurnFailed,
    TurnStarted,
    TurnSteered,
)
from turnout.records import Call, Message, Step, Turn


@dataclass(slots=True)
class OpenTurn:
    received: list[MessageReceived] = field(default_factory=list)
    steps: list[Decided | TurnFailed] = field(default_factory=list)
    calls: dict[str, Call] = field(default_factory=dict)
    routing: Routing | None = None
    """None until the latest message has been routed."""
    draft: str | None = None
    tool_ms: float = 0
    _started: dict[str, float] = field(default_factory=dict)
    _entries: list[Message | tuple[list[str], object]] = field(default_factory=list)

    @property
    def only_agreed(self) -> bool:
        """The person said nothing but yes, and the turn began with the call that this confirmed."""
        first = next(iter(self.calls), None)
        proposed = (call.id for step in self.steps if isinstance(step, Decided) for call in step.calls)
        return first is not None and all(one.answer == "yes" for one in self.received) and first not in proposed

    def entries(self) -> list[Message | Step]:
        return [
            entry if isinstance(entry, Message) else Step([self.calls[name] for name in entry[0]], entry[1])
            for entry in self._entries
        ]

    def read(self, message: MessageReceived, *, steered: bool) -> None:
        self.received.append(message)
        self._entries.append(as_message(message, steered=steered))
        self.routing = self.draft = None

    def decide(self, event: Decided | TurnFailed) -> None:
        self.steps.append(event)
        self.routing = event.routing or self.routing
        if isinstance(event, TurnFailed):
            return
        self.draft = event.draft
        for call in event.calls:
            self.calls[call.id] = Call(
                call.tool, call.arguments, call.id, "rejected" if call.problem else "held", error=call.problem
            )
        if event.calls:
            self._entries.append(([call.id for call in event.calls], event.memo))

    def update(self, event: CallStarted | CallFinished) -> None:
        if event.call_id not in self.calls:  # Proposed in an earlier turn, and confirmed in this one.
            self.calls[event.call_id] = Call(event.tool, event.arguments or {}, event.call_id)
            self._entries.append(([event.call_id], None))
        if isinstance(event, CallStarted):
            self._started[event.call_id] = event.at
        else:
            self.tool_ms += (event.at - self._started.get(event.call_id, event.at)) * 1000
            call = self.calls[event.call_id]
            self.calls[call.id] = Call(call.tool, call.arguments, call.id, event.outcome, event.result, event.error)


class Transcript:
    """It may start at any event: a turn whose beginning it did not see is left out."""

    def __init__(self, turns: int, seq: int = 0) -> None:
        self.seq = seq
        self.history: deque[Turn] = deque(maxlen=turns)
        self.messages: dict[str, MessageReceived] = {}
        """Those whose turn has not ended."""
        self.turn = OpenTurn()
        self.last_ended: TurnEnded | None = None

    def add(self, event: Event) -> None:
        self.seq += 1
        match event:
            case MessageReceived():
                self.messages[event.message_id] = event
            case TurnStarted() | TurnSteered():
                for name in filter(self.messages.__contains__, event.message_ids):
                    self.turn.read(self.messages[name], steered=isinstance(event, TurnSteered))
            case Decided() | TurnFailed():
                self.turn.decide(event)
            case CallStarted() | CallFinished():
                self.turn.update(event)
            case TurnEnded():
                self._end(event)
            case Said():
                self.history.append(Turn((), event.text))
            case Forked():
                self.history.extend(event.history)
            case CallSettled():
                self._settle(event)

    def _end(self, event: TurnEnded) -> None:
        if len(self.turn.received) == len(event.message_ids):
            self.history.append(Turn(self.turn.entries(), event.result.reply, event.result.status))
        for name in event.message_ids:
            self.messages.pop(name, None)
        self.turn, self.last_ended = OpenTurn(), event

    def _settle(self, event: CallSettled) -> None:
        def settled(call: Call) -> Call:
            return replace(call, outcome=event.outcome, error=None) if call.id == event.call_id else call

        for index, turn in enumerate(list(self.history)):
            if any(call.id == event.call_id for call in calls_of(turn)):
                entries = [Step([*map(settled, e.calls)], e.memo) if isinstance(e, Step) else e for e in turn.entries]
                self.history[index] = replace(turn, entries=entries)


def as_message(event: MessageReceived, *, steered: bool = False) -> Message:
    text = event.text if event.without_mentions is None else event.without_mentions
    sent_at = datetime.fromtimestamp(event.at if event.sent_at is None else event.sent_at, ZoneInfo(event.timezone))
    return Message(text, sent_at, event.sender.id, event.reply_to, event.policy.frame(text) if steered else None)


def calls_of(turn: Turn) -> list[Call]:
    return [call for entry in turn.entries if isinstance(entry, Step) for call in entry.calls]


def visible_to(sender: str, tools: Collection[str], history: Iterable[Turn]) -> Iterator[Turn]:
    """Once a turn has a hidden result, the later replies to other senders go too, since any of them may repeat it."""
    has_secret = False
    for turn in history:
        to_another = any(isinstance(entry, Message) and entry.sender != sender for entry in turn.entries)
        visible = _without_other_tools(turn, tools)
        yield replace(visible, reply=None) if has_secret and to_another else visible
        has_secret = has_secret or any(call.tool not in tools and call.result is not None for call in calls_of(turn))


def _without_other_tools(turn: Turn, tools: Collection[str]) -> Turn:
    """The turn without its calls to other tools, and then without its reply, which may repeat their results."""
    hidden = [call for call in calls_of(turn) if call.tool not in tools]
    if not hidden:
        return turn
    entries: list[Message | Step] = []
    for entry in turn.entries:
        if isinstance(entry, Message):
            entries.append(entry)
        elif calls := [call for call in entry.calls if call.tool in tools]:
            entries.append(Step(calls))
    return Turn(entries, turn.reply if all(call.outcome == "rejected" for call in hidden) else None, turn.status)
