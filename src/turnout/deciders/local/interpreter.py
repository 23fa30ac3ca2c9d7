"""Reads a turn's messages in order, and carries out each one's move on the agenda."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from turnout.deciders.local.agenda import Doubt
from turnout.deciders.local.bursts import leading_values, without_false_stops
from turnout.deciders.local.carryover import new_request, spell_out_place
from turnout.deciders.local.continuing import continued, picked
from turnout.deciders.local.moves import (
    Drop,
    Follow,
    GoOn,
    HandOff,
    LookFirst,
    Move,
    Remark,
    Start,
    read_move,
    says_nothing,
)
from turnout.deciders.local.splitting import split_requests
from turnout.deciders.local.state import DialogueState, Thread
from turnout.deciders.local.tool_choice import Choice, choose
from turnout.deciders.lookups.request import Request, Said
from turnout.deciders.selection import pick
from turnout.extraction import extract
from turnout.extraction.long_messages import abridged, is_long
from turnout.language import cues
from turnout.language.negation import without_negated
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import words
from turnout.records import Call, Message
from turnout.replies.wording import report_call


class MessageInterpreter:
    def __init__(self, state: DialogueState, min_confidence: float) -> None:
        self._state, self._agenda = state, state.agenda
        self._min_confidence = min_confidence
        self.lookups: list[Call] = []
        """If there are any, the messages must be read again after them."""
        self.readings: list[Request] = []
        """The requests that those lookups are for."""
        self._early: Sequence[Message] = ()
        """Values that wait for the next request."""

    async def read_all(self, messages: Sequence[Message]) -> None:
        if len(messages) > 1 and not (self._state.threads or self._state.told):
            self._early = leading_values(messages)
        for message in without_false_stops(messages[len(self._early) :]):
            await self._read(message)
        unused, self._early = self._early, ()
        for message in unused:
            await self._read(message)

    async def _read(self, message: Message) -> None:
        state = self._state
        if is_long(message):
            await self._read_document(message)
            return
        if self._take_option(message) or not words(message.text):
            return
        message = spell_out_place(message, state)
        rest = cues.after_giving_up(message.text)
        if rest is not None and not self._is_an_answer(message) and self._give_up():
            message = replace(message, text=rest)
            if says_nothing(rest):
                return
            self._agenda.remarks.clear()
        if cues.asks_again(message.text) and await self._try_again():
            return
        parts = await split_requests(message, state, self._min_confidence)
        for part in [message] if len(parts) > 1 and self._is_an_answer(message) else parts:
            self._apply(await read_move(part, state, self._min_confidence), part)

    def _is_an_answer(self, message: Message) -> bool:
        """It gives what was asked for and says nothing else, as "I changed my mind" may be a reason for a return."""
        thread = next((thread for thread in self._state.threads[:1] if thread.request.asks), None)
        filled = thread and continued(thread, message, None, self._state)
        return bool(filled and not filled.leftover)

    async def _read_document(self, message: Message) -> None:
        """A long text is one request, or the free text that was asked for. Its values are read once, off the loop."""
        state, gist = self._state, abridged(message)
        thread = next((thread for thread in state.threads[:1] if thread.is_latest), None)
        if thread and any(map(state.form(thread.tool).takes_text, thread.request.asks)):
            known, reader = state.peek(thread.request, thread.tool).values, state.form(thread.tool).reader
            found = await asyncio.to_thread(extract, reader, [message], known=known, asked=thread.request.asks)
            self._apply(GoOn(thread, thread.request.told(gist, text="", stated=found.arguments)), gist)
        elif choice := await choose(gist, state, self._min_confidence):
            if choice.tool.kind == "documents":
                self._agenda.add(new_request(choice.tool, [gist], state))
                return
            found = await asyncio.to_thread(extract, state.form(choice.tool).reader, [message])
            said = [Said(text=gist.text, at=gist.sent_at)]
            self._agenda.add(
                Request(tool=choice.tool.id, arguments=found.arguments, unclear=found.unclear, said=said, read=1)
            )

    def _take_option(self, message: Message) -> bool:
        """Takes the plain answer to "which one do you mean?", whether of tools or of items."""
        for work in self._state.context.pending:
            doubt = Doubt.from_memo(work.memo)
            pressed = next((option for option in work.options if option.id == message.reply_to), None)
            if doubt and (option := pressed or pick(work.options, message.text)):
                self._agenda.add(next(reading for reading in doubt.readings if reading.tool == option.id))
                return True
        for place, thread in enumerate(self._state.threads):
            if (not place or message.reply_to) and (request := picked(thread, message, self._state)):
                self._apply(GoOn(thread, request), message)
                return True
        return False

    def _apply(self, move: Move, message: Message) -> None:
        agenda, state = self._agenda, self._state
        match move:
            case GoOn():
                self._go_on(move, message)
            case Follow(request, instead_of):
                self._supersede(instead_of if instead_of and instead_of.tool == request.tool else None)
                agenda.add(request)
            case Start(choice):
                self._start(choice, message)
            case Drop():
                self._give_up()
            case HandOff(reason):
                agenda.hand_off = reason
            case LookFirst(lookups, readings):
                self.readings += readings
                self.lookups += [
                    call for place, call in enumerate(lookups) if call not in self.lookups + lookups[:place]
                ]
            case Remark(_, about) if about and (tool := state.tool(about.tool)):
                agenda.notes.append(report_call(tool, about, state.context.language, state.context.tools.values()))
            case Remark(key):
                agenda.remark(key)
            case None if not (
                read_small_talk(message.text) or asks_for_help(message.text) or says_nothing(message.text)
            ):
                agenda.missed = True
                if cues.asks_for_something(without_small_talk(message.text)) and (agenda.requests or state.told):
                    agenda.remark("cannot_rest")

    def _go_on(self, move: GoOn, message: Message) -> None:
        agenda, thread = self._agenda, move.thread
        if move.remark:
            agenda.remark(move.remark)
            agenda.missed |= move.remark == "not_understood"
        if self._is_a_second(move, message):
            agenda.add(thread.request, move.request)
        elif thread.stage == "turn":
            agenda.requests[agenda.requests.index(thread.request)] = move.request
        else:
            agenda.add(move.request)
        agenda.add(*thread.later)

    def _is_a_second(self, move: GoOn, message: Message) -> bool:
        """ "And Thursday's too" asks for the same again, where "and at 6" only goes on."""
        thread = move.thread
        if not cues.adds(message.text) or thread.stage == "lapsed" or move.request is thread.request:
            return False
        if len(cues.wants_changed(message.text)) == 1:  # "Another doctor"
            return False
        before, after = (self._state.peek(request, thread.tool) for request in (thread.request, move.request))
        plain = {name: value for name, value in before.arguments.items() if not isinstance(value, list)}
        overwrites = any(after.arguments.get(name, value) != value for name, value in plain.items())
        return overwrites and (thread.stage == "turn" or after.pointed)

    def _start(self, choice: Choice, message: Message) -> None:
        agenda, state, text = self._agenda, self._state, message.text
        said = [message]
        if self._early and (choice.tool.depends or extract(choice.tool, self._early).stated):
            said, self._early = [*self._early, message], ()
        readings = [new_request(tool, said, state) for tool in (choice.tool, *choice.rivals)]
        doubts = (Doubt.from_memo(work.memo) for work in state.context.pending)
        if meant := [one for doubt in doubts if doubt for one in doubt.readings if one.tool == choice.tool.id]:
            # It says in its own words which tool was meant, so the first message still counts.
            readings, choice = [meant[0].told(message)], replace(choice, rivals=())
        thread = next((thread for thread in state.threads[:1] if thread.stage != "lapsed"), None)
        if _takes_the_place(text) and thread and thread.stage == "turn":
            agenda.requests.remove(thread.request)
        elif _takes_the_place(text) and state.told:
            self._supersede(state.told[-1])
        if agenda.doubt and any(reading.tool == choice.tool.id for reading in agenda.doubt.readings):
            agenda.doubt = None
        if choice.rivals:
            agenda.doubt = Doubt(readings=readings)
        elif thread and _outlasts(thread, choice, text):
            is_whole = thread.stage in ("confirmation", "withdrawn")
            agenda.add(*([thread.request, *readings] if is_whole else [*readings, thread.request]), *thread.later)
        else:
            agenda.add(*readings)

    def _give_up(self) -> bool:
        """Drops the latest request. False if there is none."""
        agenda, state = self._agenda, self._state
        if agenda.requests or agenda.doubt:
            dropped = agenda.requests.pop() if agenda.requests else None
            agenda.doubt = None
            agenda.drop_pending |= bool(dropped and dropped.resumed)
        elif state.told and state.wrote(state.told[-1]):
            agenda.remark("too_late_to_stop")
            return True
        elif state.told:
            self._supersede(state.told[-1])
        elif state.context.pending and not agenda.drop_pending:
            agenda.add(*(request for thread in state.threads[:1] for request in thread.later))
            agenda.drop_pending = True
        else:
            return False
        agenda.remark("dropped")
        return True

    def _supersede(self, call: Call | None) -> None:
        """Leaves a read of this turn out of the reply. A write is always reported."""
        tool = self._state.tool(call.tool) if call else None
        if tool is not None and tool.effect == "read":
            self._agenda.superseded += [place for place, other in enumerate(self._state.told) if other is call]

    async def _try_again(self) -> bool:
        state = self._state
        last = state.history[-1] if state.history and not state.calls else None
        is_answered = last and any(call in state.shown for e in last.entries for call in getattr(e, "calls", ()))
        if last and last.status == "error" and not is_answered:
            # That turn failed before it got to its call, so its messages are what is asked for again.
            for entry in last.entries:
                if isinstance(entry, Message) and not cues.asks_again(entry.text):
                    await self._read(entry)
            return True
        call = next(iter(state.shown), None)
        if call is None or state.tool(call.tool) is None or call.outcome == "rejected":
            return False
        if call.outcome == "ok" and state.wrote(call):
            self._agenda.remark("already_done")
        elif call.outcome == "held" and state.threads:
            self._agenda.add(state.threads[0].request)
        else:
            self._agenda.add(Request(tool=call.tool, arguments=dict(call.arguments)))
        return True


def _outlasts(thread: Thread, choice: Choice, text: str) -> bool:
    """Whether the open request is to be taken up again along with the new one. The machine would forget it."""
    if thread.stage == "turn" or not thread.is_latest:
        return False
    if choice.tool.effect == "write":
        return cues.adds(text)
    return thread.stage == "withdrawn" and cues.is_question(text) and not choice.has_values


def _takes_the_place(text: str) -> bool:
    refuses = without_negated(text) != text
    return (cues.corrects(text) or cues.calls_off(text) or refuses) and not cues.adds(text)
