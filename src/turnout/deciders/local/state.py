"""The conversation as the local decider sees it: the open requests, what was last asked, and what was last shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from turnout.catalog import Tool
from turnout.deciders.local.agenda import Agenda
from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.filling import fill
from turnout.deciders.lookups.request import Request, Said
from turnout.deciders.lookups.sources import RECENT_TURNS, Sources, calls_in
from turnout.deciders.protocol import Context
from turnout.errors import Code
from turnout.extraction.long_messages import abridged
from turnout.language.packs import LANGUAGES
from turnout.language.phrases import phrase
from turnout.records import Call, Message, Pending, Step, Turn
from turnout.routing.route import Candidate

Stage: TypeAlias = Literal["turn", "input", "selection", "confirmation", "withdrawn", "lapsed", "made"]
"""`turn`: it is in this turn's agenda. `lapsed`: it found no item, or was declined. `made`: its call has run."""

# A turn with no call leaves no memo, so it is known by its words.
_OWN_OPENINGS = tuple(
    phrase(key, language)
    for key in ("greeting", "thanks", "acknowledgement", "abilities", "cannot", "not_understood", "not_documented")
    for language in LANGUAGES
)
_LAPSES_AFTER = 2  # Turns: the question, and the no.


@dataclass(frozen=True)
class Thread:
    """A request that a message may go on with."""

    request: Request
    tool: Tool
    stage: Stage
    call: Call | None = None
    later: Sequence[Request] = ()
    """Requests from the same message, which wait until this one is done."""
    is_latest: bool = True
    """The last reply was about it."""


class DialogueState(Sources):
    def __init__(self, context: Context, *, looks_up: bool) -> None:
        super().__init__(context, looks_up=looks_up)
        self.agenda = Agenda.recover(context)
        self._as_last_seen = Sources(context, looks_up=looks_up, outlives_writes=True)
        self.wanted_lookups: dict[str, Sequence[Call]] = {}
        """By the tool that they are for. They may settle which tool the message that is being read asks for."""
        self._rankings: dict[str, Sequence[Candidate]] = {}

    @property
    def threads(self) -> list[Thread]:
        """The open requests, most recent first."""
        threads = [
            Thread(request, tool, "turn") for request in self.agenda.requests[::-1] if (tool := self.tool(request.tool))
        ]
        earlier = [] if self.agenda.drop_pending else [*self._pending, *self._lapsed]
        for thread in earlier:
            if all(other.tool is not thread.tool for other in threads):
                threads.append(thread)
        return threads

    @cached_property
    def shown(self) -> list[Call]:
        """The recent calls that the person asked for, latest first. Lookups are not among them."""
        entries = [*(entry for turn in self.history[-RECENT_TURNS:] for entry in turn.entries), *self.context.entries]
        return calls_in([entry for entry in entries if not is_lookup(entry)])[::-1]

    @cached_property
    def told(self) -> list[Call]:
        """Those of this turn, in order."""
        return calls_in([entry for entry in self.context.entries if not is_lookup(entry)])

    @cached_property
    def last(self) -> Thread | None:
        """The latest call that ran or that a rule refused, unless a question has been asked since."""
        call = next(iter(self.shown), None)
        tool = self.tool(call.tool) if call else None
        is_refused = call and call.error and call.error.code == Code.RULE_REFUSED  # Other values may pass the rule.
        if call is None or tool is None or (call.outcome in ("held", "rejected") and not is_refused):
            return None
        return Thread(Request(tool=tool.id, arguments=dict(call.arguments), resumed=True), tool, "made", call)

    @cached_property
    def open_history(self) -> Sequence[Turn]:
        """The turns whose values belong to no other request: those since the last write or question."""
        if any(map(self.wrote, self.calls)):
            return ()
        for place, turn in reversed(list(enumerate(self.history))):
            if turn.status.startswith("needs_") or any(map(self.wrote, calls_in(turn.entries))):
                return self.history[place + 1 :]
        return self.history

    @cached_property
    def is_its_own(self) -> bool:
        """This decider has been holding the conversation, so the state says what is still being talked about."""
        if self.context.pending or not self.history:
            return bool(self.context.pending)
        last = self.history[-1]
        if last.status != "completed" or (last.reply or "").startswith(_OWN_OPENINGS):
            return bool(last.entries)
        return any(Agenda.from_memo(one.memo) if isinstance(one, Step) else one.answered for one in last.entries)

    def peek(self, request: Request, tool: Tool) -> Filled:
        """What the request would come to, with the items as they were when they were last looked up."""
        return fill(request.model_copy(update={"resumed": True}), tool, self._as_last_seen)

    def waiting_behind(self, call: Call) -> list[Request]:
        """The requests that waited for this confirmed call, if it is the last that their turn proposed."""
        steps = (entry for turn in self.history[::-1] for entry in turn.entries if isinstance(entry, Step))
        step = next((step for step in steps if any(other.id == call.id for other in step.calls)), None)
        agenda = Agenda.from_memo(step.memo) if step and step.calls[-1].id == call.id else None
        return _later(agenda)

    async def rank(self, text: str) -> Sequence[Candidate]:
        """The router lets the history pull a message towards its topic. That is of use only after another's turns."""
        context = self.context
        if text not in self._rankings:
            is_routed = len(context.messages) == 1 and text == abridged(context.messages[0]).text
            if is_routed and (not self.is_its_own or any(map(_was_found, context.candidates))):
                self._rankings[text] = context.candidates
            else:
                self._rankings[text] = await (context.rank_widely or context.rank)(text)
        return self._rankings[text]

    @cached_property
    def _pending(self) -> list[Thread]:
        asked_last = [call for turn in self.history[-1:] for call in calls_in(turn.entries) if call.outcome == "held"]
        threads: list[Thread] = []
        for work in self.context.pending:
            if work.call and (tool := self.tool(work.call.tool)):
                agenda = Agenda.from_memo(work.memo)
                request = (agenda and agenda.behind(work.call)) or Request(tool=tool.id)
                if request.call is None:
                    request = self._without_its_words(work, work.call, tool)
                is_latest = not threads and (bool(asked_last) or not self.history or not self.last)
                resumed = request.model_copy(update={"resumed": True, "call": None})
                threads.append(Thread(resumed, tool, work.kind, work.call, _later(agenda), is_latest))
        return threads

    def _without_its_words(self, work: Pending, call: Call, tool: Tool) -> Request:
        """Work that a model or the first release left has only its call, and the last turn's messages."""
        optional = tool.input["properties"].keys() - set(tool.input.get("required", ()))
        last = [abridged(entry) for turn in self.history[-1:] for entry in turn.entries if isinstance(entry, Message)]
        said = [] if tool.depends else [Said(text=message.text, at=message.sent_at) for message in last]
        unclear = [name for name in work.missing if name in optional]
        asks = list(work.missing)
        return Request(
            tool=tool.id, arguments=dict(call.arguments), unclear=unclear, said=said, read=len(said), asks=asks
        )

    @cached_property
    def _lapsed(self) -> list[Thread]:
        return [Thread(request, tool, "lapsed") for request in self._unfinished() if (tool := self.tool(request.tool))]

    def _unfinished(self) -> Iterator[Request]:
        """What the last step wanted and never got: its lookup found nothing that fits, or the person said no."""
        for age, turn in enumerate(self.history[::-1][:_LAPSES_AFTER]):
            step = next((entry for entry in turn.entries[::-1] if isinstance(entry, Step)), None)
            if step is None:
                continue
            agenda = Agenda.from_memo(step.memo)
            declined = age > 0 and turn.status == "needs_confirmation"
            found_nothing = age == 0 and agenda is not None and agenda.looking
            if agenda is None or self.told or not (declined or found_nothing):
                return
            for request in agenda.requests or agenda.readings:
                filled = self.peek(request, tool) if (tool := self.tool(request.tool)) else None
                if filled and (agenda.requests or filled.failure):
                    yield filled.request.model_copy(update={"call": None})
            return


def is_lookup(entry: Message | Step) -> bool:
    memo = entry.memo if isinstance(entry, Step) else None
    return isinstance(memo, dict) and bool(memo.get("looking") or memo.keys() & {"lookups", "depends"}) and _ran(entry)


def _ran(entry: Message | Step) -> bool:
    return isinstance(entry, Step) and all(call.outcome != "held" for call in entry.calls)


def _later(agenda: Agenda | None) -> list[Request]:
    requests = agenda.requests if agenda and any(request.call is not None for request in agenda.requests) else []
    return [request.model_copy(update={"resumed": True}) for request in requests if request.call is None]


def _was_found(candidate: Candidate) -> bool:
    """By a retriever or a model, whose judgement a second ranking would lose."""
    return candidate.reason not in ("ranked", "named", "pending")
