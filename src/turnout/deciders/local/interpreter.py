"""Reads messages into the agenda, each as an answer, a change of mind, a follow-up or a new request."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from turnout.catalog.fields import takes_any_text
from turnout.deciders.local.agenda import Agenda, Doubt, Request
from turnout.deciders.local.bursts import leading_values, without_false_stops
from turnout.deciders.local.drafts import Draft, amended, open_drafts
from turnout.deciders.local.followups import follow_up
from turnout.deciders.local.recent_turns import RecentTurns
from turnout.deciders.local.references import fill_from_earlier, identifiers, new_request, spell_out_place
from turnout.deciders.local.splitting import split_requests
from turnout.deciders.local.tool_choice import Choice, choose
from turnout.deciders.selection import pick
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words
from turnout.extraction.long_messages import abridged, is_long
from turnout.language import cues
from turnout.language.answers import objects, read_answer
from turnout.language.negation import without_negated
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import words
from turnout.records import Call, Message

_SHORT_ANSWER = 3  # Words. A longer message that fills nothing in is about something else.


class MessageInterpreter:
    def __init__(self, turns: RecentTurns, agenda: Agenda, min_confidence: float) -> None:
        self._turns = turns
        self._agenda = agenda
        self._min_confidence = min_confidence
        self._early: Sequence[Message] = ()
        """Values that wait for the next request."""

    async def read_all(self, messages: Sequence[Message]) -> None:
        if len(messages) > 1 and not (self._agenda.requests or self._turns.context.pending or self._turns.calls):
            self._early = leading_values(messages)
        for message in without_false_stops(messages[len(self._early) :]):
            await self._read(message)
        unused, self._early = self._early, ()
        for message in unused:
            await self._read(message)

    async def _read(self, message: Message) -> None:
        if is_long(message):
            await self._read_document(message)
            return
        if self._settle_doubt(message) or not words(message.text):
            return
        message = spell_out_place(message, self._turns)
        rest = cues.after_giving_up(message.text)
        if rest is not None and self._give_up():
            message = replace(message, text=rest)
            if _says_nothing(rest):
                return
            self._agenda.remarks.clear()
        if cues.asks_again(message.text) and await self._try_again():
            return
        for part in await split_requests(message, self._turns, self._min_confidence):
            await self._read_request(part)

    async def _read_document(self, message: Message) -> None:
        """A long text is one request, or the free text that was asked for. Its values are read once, off the loop."""
        gist = abridged(message)
        drafts = open_drafts(self._turns, self._agenda)
        draft = drafts[0] if drafts else None
        if draft and draft.is_latest and any(takes_any_text(draft.tool, name) for name in draft.asked):
            found = await asyncio.to_thread(
                extract, draft.tool, [message], known=draft.request.arguments, asked=draft.asked
            )
            self._continue(draft, Request(draft.tool.id, found.arguments, found.unclear), gist)
        elif choice := await choose(gist, self._turns, self._min_confidence):
            found = await asyncio.to_thread(extract, choice.tool, [message])
            self._agenda.add(Request(choice.tool.id, found.arguments, found.unclear))

    async def _read_request(self, message: Message) -> None:
        choice = await choose(message, self._turns, self._min_confidence)
        drafts = open_drafts(self._turns, self._agenda)
        # After a lookup, "and on Sunday?" asks for the same lookup, whatever else is open.
        looks_again = cues.is_question(message.text) and not self._agenda.requests
        if looks_again and self._follow_up(message, choice, reads_only=True):
            return
        for draft in drafts:
            if request := amended(draft, message, choice):
                self._continue(draft, request, message)
                return
        if drafts and self._take_record(drafts[0], message):
            return
        if drafts and self._react(drafts[0], message, choice):
            return
        if self._follow_up(message, choice):
            return
        if choice:
            self._begin(message, choice, drafts)
        elif cues.calls_off(message.text) or read_answer(message.text) == "no":
            self._give_up()
        elif cues.asks_for_something(without_small_talk(message.text)) and (self._agenda.requests or self._turns.calls):
            self._agenda.remark("cannot_rest")

    def _settle_doubt(self, message: Message) -> bool:
        """Takes the answer to "which one do you mean?"."""
        for work in self._turns.context.pending:
            doubt = Doubt.from_memo(work.memo)
            option = doubt and pick(work.options, message.text)
            if doubt and option:
                self._agenda.add(next(reading for reading in doubt.readings if reading.tool == option.id))
                return True
        return False

    def _give_up(self) -> bool:
        """Drops the latest request. False if there is none."""
        agenda, turns = self._agenda, self._turns
        if agenda.requests or agenda.doubt:
            dropped = agenda.requests.pop() if agenda.requests else None
            agenda.doubt = None
            continued = dropped and any(work.call and work.call.tool == dropped.tool for work in turns.context.pending)
            agenda.drop_pending = agenda.drop_pending or bool(continued)
        elif turns.calls and turns.wrote(turns.calls[-1]):
            agenda.remark("too_late_to_stop")
            return True
        elif turns.calls:
            self._supersede(turns.calls[-1])
        elif turns.context.pending and not agenda.drop_pending:
            agenda.drop_pending = True
        else:
            return False
        agenda.remark("dropped")
        return True

    def _supersede(self, call: Call) -> None:
        """Leaves a read of this turn out of the reply. A write is always reported."""
        tool = self._turns.tool(call.tool)
        if tool is not None and tool.effect == "read":
            self._agenda.superseded += [place for place, other in enumerate(self._turns.calls) if other is call]

    async def _try_again(self) -> bool:
        turns = self._turns
        last = turns.history[-1] if turns.history and not turns.calls else None
        if last and last.status == "error" and all(isinstance(entry, Message) for entry in last.entries):
            # That turn failed before it called anything, so its messages are what is asked for again.
            for entry in last.entries:
                if isinstance(entry, Message) and not cues.asks_again(entry.text):
                    await self._read(entry)
            return True
        call = turns.recent[0] if turns.recent else None
        if call is None or call.tool not in turns.offered or call.outcome == "rejected":
            return False
        if call.outcome == "ok" and turns.wrote(call):
            self._agenda.remark("already_done")
        else:
            self._agenda.add(Request(call.tool, dict(call.arguments)))
        return True

    def _continue(self, draft: Draft, request: Request, message: Message) -> None:
        agenda = self._agenda
        overwrites = any(request.arguments.get(name) != value for name, value in draft.request.arguments.items())
        if not overwrites:
            fill_from_earlier(request, message, self._turns)
        if draft.kind == "turn" and not (overwrites and cues.adds(message.text)):
            agenda.requests[agenda.requests.index(draft.request)] = request
        else:
            agenda.add(request)

    def _take_record(self, draft: Draft, message: Message) -> bool:
        """Takes "the second one" or "Friday's" where an id was asked for."""
        asks_which = draft.is_latest and set(identifiers(draft.tool)) & set(draft.asked)
        if not asks_which or len(words(message.text)) > _SHORT_ANSWER + 1 or cues.is_question(message.text):
            return False
        request = Request(draft.tool.id, dict(draft.request.arguments))
        fill_from_earlier(request, message, self._turns)
        if request.is_same_as(draft.request):
            return False
        self._continue(draft, request, message)
        return True

    def _react(self, draft: Draft, message: Message, choice: Choice | None) -> bool:
        """Handles a message that gives the open request no value, but is still about it."""
        text, agenda = message.text, self._agenda
        answer = read_answer(text)
        refuses = answer == "no" or (without_negated(text) != text and _says_nothing(without_negated(text)))
        if refuses or (cues.calls_off(text) and not self._redirects(draft, message, choice)):
            return self._give_up()
        if answer == "yes" or cues.resumes(text):
            if not self._turns.calls:  # Otherwise the yes has been spent on one of them.
                agenda.add(draft.request)
            return True
        if choice and draft.is_latest and _is_stray_value(message, choice, draft):
            choice = None
        if choice and (choice.tool is not draft.tool or choice.has_values):
            return False
        if objects(text) or (draft.kind == "withdrawn" and draft.is_latest and not cues.is_question(text)):
            if draft.kind == "turn":
                return self._give_up()
            agenda.remark("on_hold")
            return True
        if draft.kind == "input" and draft.is_latest and _looks_like_an_answer(text):
            agenda.add(draft.request)
            agenda.remark("not_understood")
            return True
        if choice:
            agenda.add(draft.request)
        return choice is not None

    def _redirects(self, draft: Draft, message: Message, choice: Choice | None) -> bool:
        """Whether "cancel it" asks for a tool, and not merely for the open request to be dropped."""
        if choice is None or choice.tool is draft.tool or choice.tool.effect == "read":
            return False
        about_a_record = any(name in draft.request.arguments for name in identifiers(choice.tool))
        return cues.corrects(message.text) if about_a_record and draft.kind != "turn" else draft.kind == "turn"

    def _follow_up(self, message: Message, choice: Choice | None, *, reads_only: bool = False) -> bool:
        found = follow_up(message, choice, self._turns, reads_only=reads_only)
        if found is None:
            return False
        call, request = found
        if request is None:
            self._agenda.remark("too_late")
            return True
        if request.tool == call.tool and not cues.adds(message.text):
            self._supersede(call)
        self._agenda.add(request)
        return True

    def _begin(self, message: Message, choice: Choice, drafts: list[Draft]) -> None:
        agenda, turns = self._agenda, self._turns
        replaced = drafts[0] if drafts and _takes_the_place(message.text) else None
        if replaced and replaced.kind == "turn":
            agenda.requests.remove(replaced.request)
        elif turns.calls and _takes_the_place(message.text):
            self._supersede(turns.calls[-1])
        said = [message]
        if self._early and extract(choice.tool, self._early).stated:
            said, self._early = [*self._early, message], ()
        at_hand = drafts[0].request if drafts else None
        readings = [new_request(tool, said, at_hand, turns) for tool in (choice.tool, *choice.rivals)]
        if agenda.doubt and any(reading.tool == choice.tool.id for reading in agenda.doubt.readings):
            agenda.doubt = None
        if choice.rivals:
            agenda.doubt = Doubt(readings)
        else:
            agenda.add(readings[0])


def _is_stray_value(message: Message, choice: Choice, draft: Draft) -> bool:
    """A value alone, in answer to a question that it does not fit, starts no other write."""
    if draft.kind != "input" or choice.tool.effect == "read" or not choice.has_values:
        return False
    return not own_words(message, choice.tool, extract(choice.tool, [message]).arguments)


def _looks_like_an_answer(text: str) -> bool:
    other_kind = read_small_talk(text) or cues.is_question(text) or asks_for_help(text)
    return len(words(text)) <= _SHORT_ANSWER and not other_kind


def _says_nothing(text: str) -> bool:
    return cues.FILLERS.issuperset(words(without_small_talk(without_negated(text))))


def _takes_the_place(text: str) -> bool:
    refuses = without_negated(text) != text
    return (cues.corrects(text) or cues.calls_off(text) or refuses) and not cues.adds(text)
