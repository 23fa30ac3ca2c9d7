"""What one message does to the state of the dialogue. This is decided before any of its values are taken."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from turnout.conversation.consent.requests import asks_about_a_write
from turnout.deciders.handoff import claims, plea_in
from turnout.deciders.local import followups
from turnout.deciders.local.continuing import continued
from turnout.deciders.local.state import DialogueState, Thread
from turnout.deciders.local.tool_choice import Choice, choose, choose_for_plea
from turnout.deciders.lookups.form import identifiers
from turnout.deciders.lookups.request import Request
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words, plain_words
from turnout.language import cues
from turnout.language.answer_parts import read_parts
from turnout.language.answers import objects, read_answer
from turnout.language.negation import without_negated
from turnout.language.people import asks_what_it_is
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import words
from turnout.records import Call, Message

_SURELY_AGAIN = 0.85  # Confidence from which a message is the open request, said once more.
_NAMES_IT = 0.3  # How strongly a question's words must match a tool, to be about it.
_SHORT_ANSWER = 3  # Words. A longer message that fills nothing in is about something else.


@dataclass(frozen=True)
class GoOn:
    """It answers, corrects or picks, or takes the request up again as it was."""

    thread: Thread
    request: Request
    remark: str | None = None


@dataclass(frozen=True)
class Follow:
    """It asks for a call that follows from the last one."""

    request: Request
    instead_of: Call | None = None


@dataclass(frozen=True)
class Start:
    """It asks for something new. Beside an open request, a read is an aside."""

    choice: Choice


@dataclass(frozen=True)
class Drop:
    """It gives the latest request up."""


@dataclass(frozen=True)
class Remark:
    """It gets a fixed phrase, and changes nothing."""

    key: str
    about: Call | None = None


@dataclass(frozen=True)
class HandOff:
    reason: str


@dataclass(frozen=True)
class LookFirst:
    """Its unknown words may name an item, as in "book yoga". It is read again once the items are known."""

    lookups: list[Call]
    readings: list[Request]


Move: TypeAlias = GoOn | Follow | Start | Drop | Remark | HandOff | LookFirst | None
"""None leaves the message to the responder."""


async def read_move(message: Message, state: DialogueState, min_confidence: float) -> Move:
    state.wanted_lookups.clear()
    move = await _read_move(message, state, min_confidence)
    # A word or two after a question is an answer that was not understood, and no request for something else.
    is_an_answer = move is None and bool(state.context.pending) and _looks_like_an_answer(message.text)
    if state.wanted_lookups and not is_an_answer and (move is None or isinstance(move, Start)):
        readings = [Request(tool=tool).told(message) for tool in state.wanted_lookups]
        return LookFirst([call for calls in state.wanted_lookups.values() for call in calls], readings)
    return move


async def _read_move(message: Message, state: DialogueState, min_confidence: float) -> Move:
    text, threads, last = message.text, state.threads, state.last
    if asks_what_it_is(text):
        return Remark("automated")
    choice = await choose(message, state, min_confidence)
    is_asked = any(thread.stage == "input" and thread.is_latest for thread in threads[:1])
    if choice and choice.tool.kind == "documents" and is_asked and not cues.asks_for_something(text):
        choice = None  # "No receipt attached" is the reason that was asked for, whatever a page says of receipts.
    if (plea := plea_in(text)) and not _answers_despite(plea, message, state):
        choice = await choose_for_plea(plea, message, state, min_confidence)
        if choice is None:
            return HandOff(plea)
        if claims(choice.tool, plea):
            return Start(choice)
    if state.context.awaiting_approval and await _asks_after_approval(text, choice, state):
        return Remark("awaits_approval")
    if asks_about_a_write(text) and (answer := await _about_a_write(text, choice, state)):
        return answer
    if last and (page := _further_page(last, text)):
        return page
    # After a read, "and on Sunday?" asks for the same read, whatever else is open.
    looks_again = last and last.tool.effect == "read" and cues.is_question(text) and not state.agenda.requests
    if last and looks_again and (request := followups.varied(last, message, choice, state)):
        return Follow(request, None if cues.adds(text) else last.call)
    for thread in threads:
        if filled := continued(thread, message, choice, state):
            return GoOn(thread, filled.request)
    if threads and threads[0].stage != "lapsed" and (reaction := _reaction(threads[0], message, choice, state)):
        return reaction
    if last and not read_small_talk(text) and (following := _following(last, message, choice, state)):
        return following
    if choice:
        return Start(choice)
    return Drop() if cues.calls_off(text) or read_answer(text) == "no" else None


def _answers_despite(plea: str, message: Message, state: DialogueState) -> bool:
    """A complaint may be the very text that was asked for, and "agent" one of a question's options."""
    thread = next((thread for thread in state.threads[:1] if thread.stage in ("input", "selection")), None)
    filled = thread and continued(thread, message, None, state)
    if not (thread and filled):
        return False
    is_text = any(map(filled.form.takes_text, filled.given))
    return plea == "complaint" or claims(thread.tool, plea) or not (is_text or filled.leftover)


async def _asks_after_approval(text: str, choice: Choice | None, state: DialogueState) -> bool:
    """ "Did you refund me?" names the request that waits. "Is it approved?" means it if nothing else came since."""
    waiting = state.context.awaiting_approval
    if not asks_about_a_write(text) or not (_is_for_no_action(choice) or (choice and choice.tool.effect == "write")):
        return False
    writes = (one for one in await state.rank(text) if one.tool.effect == "write" and one.lexical >= _NAMES_IT)
    if named := next(writes, None):
        return named.tool.id in waiting
    latest = next((call for call in state.shown if call.tool in waiting or state.wrote(call)), None)
    return latest is not None and latest.tool in waiting and not state.context.pending


async def _about_a_write(text: str, choice: Choice | None, state: DialogueState) -> Move:
    """ "Did you cancel it?" is answered from what was done, unless it is a question for a read."""
    meant = {candidate.tool.id for candidate in (await state.rank(text))[: 2 if choice else None]}
    for thread in state.threads[:1]:
        if thread.tool.effect == "write" and (choice is None or thread.tool.id in meant):
            return GoOn(thread, thread.request, "not_yet") if thread.stage != "lapsed" else Remark("not_done")
    call = next(filter(state.wrote, state.shown), None)
    return Remark("was_done", call) if call and (choice is None or call.tool in meant) else None


def _further_page(last: Thread, text: str) -> Move:
    call, pages = last.call, last.tool.pages
    if call is None or call.outcome != "ok" or not (pages or call.more) or not followups.asks_for_more(text, last.tool):
        return None
    if pages is None:
        return Remark("cannot_page")
    following = pages.following(call.arguments, call.result)
    if following is None:
        return Remark("no_more")
    return Follow(Request(tool=call.tool, arguments=following, resumed=True))


def _reaction(thread: Thread, message: Message, choice: Choice | None, state: DialogueState) -> Move:
    """For a message that gives the open request no value, but is still about it."""
    text, again = message.text, GoOn(thread, thread.request)
    answer = read_answer(text)
    if answer == "yes" or cues.resumes(text):
        if thread.stage == "selection" and len(thread.request.menu) == 1:
            only = {thread.request.asks[0]: thread.request.menu[0]}
            return GoOn(thread, thread.request.told(message, text="", picked=only))
        return None if state.told or (answer and thread.stage == "confirmation") else again
    refuses = answer == "no" or (without_negated(text) != text and says_nothing(without_negated(text)) and not choice)
    if refuses or (cues.calls_off(text) and not _redirects(thread, message, choice, state)):
        return Drop()
    if choice and thread.is_latest and _is_stray_value(message, choice, thread):
        choice = None
    if choice and (choice.tool is not thread.tool or choice.has_values):
        return None
    # "No receipt attached" only opens like a refusal.
    only_tells = len(plain_words(message)) > 1 and len(cues.clauses(text)) == 1 and not cues.asks_for_something(text)
    if (name := _text_asked_for(thread, state)) and not choice and only_tells and objects(text):
        return GoOn(thread, thread.request.told(message, text="", stated={name: text.strip()}))
    repeats = choice is not None and choice.confidence >= _SURELY_AGAIN
    holds = (message.doubts and not repeats) or (thread.stage == "withdrawn" and thread.is_latest and not choice)
    if objects(text) or (holds and not cues.is_question(text)):
        return Drop() if thread.stage == "turn" else Remark("on_hold")
    if holds and _is_for_no_action(choice) and _asks_to_wait(text):
        return Remark("nothing_done_yet")
    if thread.stage in ("input", "selection") and thread.is_latest and _looks_like_an_answer(text) and not choice:
        return replace(again, remark="not_understood")
    return again if choice else None


def _is_for_no_action(choice: Choice | None) -> bool:
    """Documents are searched for any question that nothing else takes."""
    return choice is None or choice.tool.kind == "documents"


def _asks_to_wait(text: str) -> bool:
    """ "Can you hold on?" is a question only in form, where "wait, is there a fee?" wants an answer."""
    return any(part.role in ("hold", "postponement") for part in read_parts(cues.clauses(text)[-1]))


def _text_asked_for(thread: Thread, state: DialogueState) -> str | None:
    """The free text that the last reply asked for, if it asked for nothing else."""
    asks = thread.request.asks if thread.stage == "input" and thread.is_latest else []
    return asks[0] if len(asks) == 1 and state.form(thread.tool).takes_text(asks[0]) else None


def _redirects(thread: Thread, message: Message, choice: Choice | None, state: DialogueState) -> bool:
    """Whether "cancel it" asks for a tool, and not merely for the open request to be dropped."""
    if choice is None or choice.tool is thread.tool or choice.tool.effect == "read":
        return False
    if thread.stage == "turn":
        return True
    known = state.peek(thread.request, thread.tool).arguments
    return cues.corrects(message.text) and any(name in known for name in identifiers(choice.tool))


def _following(last: Thread, message: Message, choice: Choice | None, state: DialogueState) -> Move:
    call, text = last.call, message.text
    assert call is not None
    if state.wrote(call) and not cues.adds(text):
        if request := followups.after_write(last, message, state):
            return Follow(request)
        too_late = cues.corrects(text) and followups.varied(last, message, None, state)
        return Remark("too_late") if too_late else None
    if request := followups.varied(last, message, choice, state):
        return Follow(request, None if cues.adds(text) else call)
    is_read = call.outcome == "ok" and not state.wrote(call) and last.tool.kind == "action"
    request = followups.after_read(last, message, choice, state) if is_read else None
    return Follow(request) if request else None


def _is_stray_value(message: Message, choice: Choice, thread: Thread) -> bool:
    """A value alone, in answer to a question that it does not fit, starts no other write."""
    if thread.stage not in ("input", "selection") or choice.tool.effect == "read" or not choice.has_values:
        return False
    return not own_words(message, choice.tool, extract(choice.tool, [message]).arguments)


def _looks_like_an_answer(text: str) -> bool:
    other_kind = read_small_talk(text) or cues.is_question(text) or asks_for_help(text)
    return len(words(text)) <= _SHORT_ANSWER and not other_kind


def says_nothing(text: str) -> bool:
    return cues.FILLERS.issuperset(cues.spoken(without_small_talk(without_negated(text))).split())
