"""The recent words of a session, read from its events. The state has the ids; this has what they stand for."""

from collections import deque
from dataclasses import replace

from turnout.conversation.events import (
    ApprovalRequested,
    CallFinished,
    CallSettled,
    CallStarted,
    ConfirmationWithdrawn,
    Decided,
    Event,
    Forked,
    MessageReceived,
    MessagesReviewed,
    Reading,
    Said,
    Transcribed,
    TurnEnded,
    TurnFailed,
    TurnStarted,
    TurnSteered,
)
from turnout.conversation.open_turn import OpenTurn
from turnout.records import Call, Problem, Step, Turn

_OVERTAKING = 8  # A late message is put in order among this many that were delivered before it.


class Transcript:
    """It may start at any event: a turn whose beginning it did not see is left out."""

    def __init__(self, turns: int, seq: int = 0) -> None:
        self.seq = seq
        self.history: deque[Turn] = deque(maxlen=turns)
        self.messages: dict[str, MessageReceived] = {}
        """Those whose turn has not ended."""
        self.unreadable: dict[str, Problem] = {}
        """Why a message's file or voice note could not be read."""
        self._arrivals: dict[str, int] = {}
        self._readings: dict[str, Reading] = {}
        self.turn = OpenTurn(self._readings)
        self.last_ended: TurnEnded | None = None
        self.offer: tuple[str, ...] = ()
        """The tools that a model was last offered, in order."""
        self._since_last_write: deque[tuple[tuple[float, int], MessageReceived]] = deque(maxlen=_OVERTAKING)

    def add(self, event: Event) -> None:
        self.seq += 1
        match event:
            case MessageReceived():
                self.messages[event.message_id], self._arrivals[event.message_id] = event, self.seq
            case Transcribed() if message := self.messages.get(event.message_id):
                self._hear(message, event)
            case TurnStarted() | TurnSteered():
                for name in filter(self.messages.__contains__, event.message_ids):
                    self._read(self.messages[name], steered=isinstance(event, TurnSteered))
            case MessagesReviewed():
                self._readings.update((reading.message_id, reading) for reading in event.readings)
            case ConfirmationWithdrawn(reason="declined" | "expired"):
                self.turn.take_answers()
            case Decided() | TurnFailed():
                self.turn.decide(event)
                if event.routing and event.routing.offer is not None:
                    self.offer = event.routing.offer
            case CallStarted() | CallFinished() | ApprovalRequested():
                self.turn.update(event)
                if isinstance(event, CallStarted) and event.arguments is not None:
                    self._since_last_write.clear()
            case TurnEnded():
                self._end(event)
            case Said():
                self.history.append(Turn((), event.text))
            case Forked():
                self.history.extend(event.history)
            case CallSettled():
                self._settle(event)

    def _read(self, message: MessageReceived, *, steered: bool) -> None:
        """A message that was overtaken is followed by those that its sender wrote after it, so it undoes none."""
        self.turn.read(message, steered=steered)
        if message.answer or message.call:
            return
        written = message.written_at or 0, self._arrivals[message.message_id]
        for order, other in sorted(self._since_last_write, key=lambda read: read[0]):
            comparable = other.sender.id == message.sender.id and bool(other.written_at) == bool(message.written_at)
            if comparable and order > written:
                self.turn.read_again(other)
        self._since_last_write.append((written, message))

    def _hear(self, message: MessageReceived, event: Transcribed) -> None:
        heard = replace(
            message,
            text=event.text,
            without_mentions=None,
            attachments=event.attachments,
            transcribed=event.transcribed,
        )
        self.messages[event.message_id] = heard
        self.turn.hear(heard)
        if event.problem:
            self.unreadable[event.message_id] = event.problem

    def _end(self, event: TurnEnded) -> None:
        if len(self.turn.received) == len(event.message_ids):
            # With no message of its own, it reads as the application's words.
            entries = self.turn.entries() if event.message_ids else ()
            self.history.append(Turn(entries, event.result.reply, event.result.status))
        for name in event.message_ids:
            for by_message in (self.messages, self._arrivals, self._readings, self.unreadable):
                by_message.pop(name, None)
        self.turn, self.last_ended = OpenTurn(self._readings), event

    def _settle(self, event: CallSettled) -> None:
        def settled(call: Call) -> Call:
            return replace(call, outcome=event.outcome, error=None) if call.id == event.call_id else call

        for index, turn in enumerate(list(self.history)):
            if any(call.id == event.call_id for call in calls_of(turn)):
                entries = [Step([*map(settled, e.calls)], e.memo) if isinstance(e, Step) else e for e in turn.entries]
                self.history[index] = replace(turn, entries=entries)


def calls_of(turn: Turn) -> list[Call]:
    return [call for entry in turn.entries if isinstance(entry, Step) for call in entry.calls]
