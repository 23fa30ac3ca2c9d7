"""Unfinished requests, and whether a message goes on with one."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnout.catalog import Tool
from turnout.deciders.local.agenda import Agenda, Request
from turnout.deciders.local.recent_turns import RecentTurns
from turnout.deciders.local.tool_choice import Choice
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words, parameters_to_change, plain_words
from turnout.extraction.long_messages import abridged
from turnout.language import cues
from turnout.language.answers import objects, read_answer
from turnout.language.smalltalk import read_small_talk
from turnout.records import Message, Step

_SURE = 0.6  # Confidence in another tool from which a message changes the subject.
_MOST = 0.75  # Of a message: what is left beside such a value is a lead-in.
_STRAY_WORDS = 3  # "5 pm would suit me nicely" is still an answer.


@dataclass(frozen=True)
class Draft:
    tool: Tool
    request: Request
    kind: str
    """`turn` for a request of the running turn, or else the kind of pending work."""
    asked: Sequence[str]
    is_latest: bool
    """Nothing else has been talked about since."""
    is_first: bool
    """No other open request is more recent."""
    said: Sequence[Message] = ()
    """The messages that the open question was about: "pm" may settle their "at 9"."""


def open_drafts(turns: RecentTurns, agenda: Agenda) -> list[Draft]:
    """Most recent first."""
    drafts = [
        Draft(tool, request, "turn", request.missing(tool), is_latest=True, is_first=not place)
        for place, request in enumerate(reversed(agenda.requests))
        if (tool := turns.offered.get(request.tool))
    ]
    taken_up = {draft.tool.id for draft in drafts}
    last_turn = turns.history[-1].entries if turns.history else ()
    said = [abridged(entry) for entry in last_turn if isinstance(entry, Message)]
    last_calls = [call for step in last_turn if isinstance(step, Step) for call in step.calls]
    for work in () if agenda.drop_pending else turns.context.pending:
        if work.call and work.call.tool not in taken_up and (tool := turns.offered.get(work.call.tool)):
            required = tool.input.get("required", ())
            unclear = [name for name in work.missing if name not in required and name in tool.input["properties"]]
            request = Request(tool.id, dict(work.call.arguments), unclear)
            is_latest = not drafts and all(call.outcome == "held" for call in last_calls)
            drafts.append(
                Draft(tool, request, work.kind, work.missing, is_latest, not drafts, said if is_latest else ())
            )
    return drafts


def amended(draft: Draft, message: Message, choice: Choice | None) -> Request | None:
    """The draft as this message changes it, or None if the message is about something else."""
    text, tool = message.text, draft.tool
    is_answer = read_answer(text) is not None
    if names := parameters_to_change(text, tool):
        return Request(tool.id, {name: value for name, value in draft.request.arguments.items() if name not in names})
    # "Evening" is a greeting, unless a time was asked for.
    chats = read_small_talk(text) and not is_answer and not (draft.asked and not plain_words(message))
    if chats or cues.calls_off(text) or cues.resumes(text):
        return None
    # Only a question that was put lets any words at all be its answer.
    asked = draft.asked if draft.kind != "turn" or not choice else ()
    found = extract(tool, [message], known=draft.request.arguments, asked=asked, asked_about=draft.said)
    request = Request(tool.id, dict(found.arguments), list(found.unclear))
    given = {name: found.arguments[name] for name in found.stated if name in found.arguments}
    if is_answer:
        return request if any(isinstance(value, bool) for value in given.values()) else None
    if (
        choice
        and choice.tool is tool
        and (found.stated or found.unclear or not (objects(text) or cues.is_statement(text)))
    ):
        return None if _is_another(draft, message, given) else request
    if not found.stated and not found.unclear:
        return None
    if any(isinstance(value, str) and _is_most_of(value, text) for value in given.values()):
        changes_subject = choice is not None and choice.confidence >= _SURE and len(text.split()) > 2
        return None if changes_subject or (choice and cues.is_question(text)) else request
    stray = own_words(message, tool, given)
    if not stray:
        return request
    if not draft.is_first or (choice and (choice.confidence >= _SURE or cues.is_question(text))):
        return None
    return request if len(stray) <= (1 if cues.is_question(text) else _STRAY_WORDS) or cues.corrects(text) else None


def _is_another(draft: Draft, message: Message, given: dict[str, object]) -> bool:
    """A whole new request for the same tool, which takes nothing from the draft."""
    known = draft.request.arguments
    clashes = any(name in known and known[name] != value for name, value in given.items())
    if not clashes or cues.corrects(message.text) or not own_words(message, draft.tool, given):
        return False
    is_whole = set(draft.tool.input.get("required", ())) <= given.keys()
    return is_whole and (cues.adds(message.text) or not draft.request.missing(draft.tool))


def _is_most_of(value: str, text: str) -> bool:
    """Free text that was taken because it had been asked for, which says nothing about what the person meant."""
    return " " in value.strip() and value in text and len(value) >= _MOST * len(text)
