"""Reads a session's events as texts to find, facts to count and turns to review. It does no I/O."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from turnout.conversation.events import (
    CallFinished,
    CallStarted,
    ConfirmationWithdrawn,
    Decided,
    Event,
    MessageReceived,
    Said,
    SettingsChanged,
    Transcribed,
    TurnEnded,
)
from turnout.errors import Code
from turnout.language.words import FUNCTION_WORDS, stem, words
from turnout.records import Problem

Kind: TypeAlias = Literal["conversation", "helped", "turn", "miss", "handoff", "refusal", "call", "failure", "tokens"]
Reason: TypeAlias = Literal["missed", "tie", "declined", "rephrased", "handoff", "unsure"]

SILENCE_SECONDS = 24 * 3600  # A chat on a channel is one session for good, so a silence this long ends a conversation.
LONGEST_LESSON = 500  # Characters. A longer message is no example of anything.
_LONGEST_NAME = 300
_REPHRASING_SECONDS = 120
_SHARED_WORDS = 0.5  # Of the shorter message's.
_SURE = 0.7  # Confidence: halfway from the least that chooses a tool, by default, to certainty.
_ASKS = ("needs_input", "needs_selection", "needs_confirmation")


class Fact(NamedTuple):
    seq: int
    at: float
    kind: Kind
    name: str = ""
    amount: int = 0


class Request(Struct):
    """A turn whose message asked for something new, and answered no question."""

    seq: int
    at: float
    text: str
    tool: str | None


class Bookmark(Struct, omit_defaults=True):
    sender: str = ""
    began: tuple[int, float] | None = None
    """The id and the time of the present conversation's first message."""
    heard_at: float = 0
    helped: bool = False
    request: Request | None = None
    is_open: bool = False
    """The last reply asked something about `request`."""
    unanswered: dict[str, str] = {}
    started: dict[str, float] = {}
    missed: bool = False
    unsure: tuple[str, ...] = ()
    """The running turn's candidates that fit its message only weakly."""


def text_of(event: Event) -> str:
    match event:
        case MessageReceived() | Transcribed():
            shared = (f"{one.name} {one.address} {one.phone}".strip() for one in event.attachments)
            return " ".join(filter(None, [event.text, *shared]))
        case Said():
            return event.text
        case TurnEnded():
            return event.result.reply or ""
    return ""


def names_of(session: str, event: Event) -> str:
    """They are found like words, so that part of a phone number finds its chat."""
    return f"{session} / {event.sender.id} / " if isinstance(event, MessageReceived) else ""


class Reading:
    def __init__(self, session: str, bookmark: Bookmark) -> None:
        self._session, self.bookmark = session, bookmark
        self.texts: list[tuple[int, float, str]] = []
        self.facts: list[Fact] = []
        self.doubts: list[tuple[Request, Reason]] = []

    def add(self, seq: int, event: Event) -> None:
        mark, text = self.bookmark, text_of(event)
        match event:
            case MessageReceived(call=None):
                if event.sender.id != mark.sender:
                    mark.sender, text = event.sender.id, names_of(self._session, event) + text
                self._hear(seq, event)
            case Transcribed() if event.message_id in mark.unanswered:
                mark.unanswered[event.message_id] = event.text[:LONGEST_LESSON]
            case Decided():
                mark.missed = event.missed
                if event.routing:
                    mark.unsure = tuple(tool for tool, _, sure, _, _ in event.routing.candidates if sure < _SURE)
                for call in event.calls:
                    self._count_refusal(seq, event.at, call.tool, call.problem, call.rules)
            case CallStarted():
                mark.started[event.call_id] = event.at
            case CallFinished():
                self._count_call(seq, event)
            case ConfirmationWithdrawn(reason="declined"):
                self._doubt(mark.request, "declined")
            case Said(by="operator") | SettingsChanged(changes={"paused": True}):
                self._count_help()
            case TurnEnded():
                self._end_turn(seq, event)
        if text and (mark.began or isinstance(event, Said)):  # Else it is about the application's own call.
            self.texts.append((seq, event.at, text))

    def _hear(self, seq: int, message: MessageReceived) -> None:
        mark = self.bookmark
        if mark.began is None or message.at - mark.heard_at > SILENCE_SECONDS:
            mark.began, mark.helped, mark.request, mark.is_open = (seq, message.at), False, None, False
            self.facts.append(Fact(seq, message.at, "conversation"))
        mark.heard_at = message.at
        is_only_an_answer = message.answer or message.reply_to
        mark.unanswered[message.message_id] = "" if is_only_an_answer else message.plain_text[:LONGEST_LESSON]

    def _count_help(self) -> None:
        """It is dated as its conversation is, so that the two can be subtracted in any period."""
        if self.bookmark.began and not self.bookmark.helped:
            self.bookmark.helped = True
            self.facts.append(Fact(*self.bookmark.began, "helped"))

    def _count_call(self, seq: int, call: CallFinished) -> None:
        self._count_refusal(seq, call.at, call.tool, call.error, call.rules)
        started = self.bookmark.started.pop(call.call_id, None)
        if started is not None and call.outcome in ("ok", "failed", "unknown"):
            self.facts.append(Fact(seq, call.at, "call", call.tool, max(round((call.at - started) * 1000), 0)))
            if call.outcome != "ok":
                self.facts.append(Fact(seq, call.at, "failure", call.tool))

    def _count_refusal(
        self, seq: int, at: float, tool: str, problem: Problem | None, rules: tuple[dict[str, object], ...]
    ) -> None:
        if problem and problem.code == Code.RULE_REFUSED:
            rule = " ".join(str(rules[-1]["expression"]).split()) if rules else ""
            self.facts.append(Fact(seq, at, "refusal", f"{tool}\n{rule}"[:_LONGEST_NAME]))

    def _end_turn(self, seq: int, ended: TurnEnded) -> None:
        mark, result = self.bookmark, ended.result
        missed = mark.missed or bool(result.error and result.error.code == Code.ROUTING_NO_MATCH)
        missed |= bool(ended.handoff and ended.handoff.reason == "misses")
        unsure = result.tool in mark.unsure and not result.meta.model_calls  # A model goes by more than the ranking.
        mark.missed, mark.unsure, mark.started = False, (), {}
        texts = [mark.unanswered.pop(name) for name in ended.message_ids if name in mark.unanswered]
        if tokens := result.meta.input_tokens + result.meta.output_tokens:
            self.facts.append(Fact(seq, ended.at, "tokens", amount=tokens))
        if ended.handoff:
            self.facts.append(Fact(seq, ended.at, "handoff", ended.handoff.reason[:_LONGEST_NAME]))
            self._count_help()
        if not texts or result.status == "interrupted":
            return
        self.facts.append(Fact(seq, ended.at, "turn"))
        if missed:
            self.facts.append(Fact(seq, ended.at, "miss"))
        text = "\n".join(filter(None, texts))[:LONGEST_LESSON].replace("\0", "")
        self._review(Request(seq, ended.at, text, result.tool), ended, missed=missed, unsure=unsure)

    def _review(self, turn: Request, ended: TurnEnded, *, missed: bool, unsure: bool) -> None:
        mark, status = self.bookmark, ended.result.status
        earlier = mark.request
        goes_on = mark.is_open and earlier is not None and (turn.tool is None or earlier.tool in (None, turn.tool))
        tied = status == "needs_selection" and turn.tool is None
        if missed or tied:
            self._doubt(turn, "missed" if missed else "tie")
        elif unsure and status == "completed" and not goes_on:  # A question would let the person correct it.
            self._doubt(turn, "unsure")
        if ended.handoff:
            # "Get me a person" teaches nothing. What was asked before it may.
            self._doubt(earlier or turn, "handoff")
        elif earlier and not goes_on and _rephrases(turn, earlier):
            self._doubt(earlier, "rephrased")
        mark.is_open = status in _ASKS or ended.result.confirmation is not None
        if ended.handoff:
            mark.request = None
        elif turn.text and (missed or tied or (turn.tool and not goes_on)):
            mark.request = turn

    def _doubt(self, request: Request | None, reason: Reason) -> None:
        if request and words(request.text):
            self.doubts.append((request, reason))


def _rephrases(turn: Request, earlier: Request) -> bool:
    """Much the same words soon reached another tool, or all of them were sent again."""
    if turn.at - earlier.at > _REPHRASING_SECONDS:
        return False
    new, old = ({stem(word) for word in words(one.text) if word not in FUNCTION_WORDS} for one in (turn, earlier))
    if not (new and old):
        return False
    return old <= new if turn.tool == earlier.tool else len(new & old) > _SHARED_WORDS * min(len(new), len(old))
