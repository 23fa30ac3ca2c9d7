"""Whether a message goes on with a request: it answers its question, corrects a value, or picks an item."""

from collections.abc import Sequence

from turnout.deciders.local.carryover import as_listed, listed_for
from turnout.deciders.local.state import DialogueState, Thread
from turnout.deciders.local.tool_choice import Choice
from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.item_dates import read_hints
from turnout.deciders.lookups.items import vocabulary_of
from turnout.deciders.lookups.request import Request
from turnout.deciders.selection import chosen_value
from turnout.extraction.leftover_words import plain_words
from turnout.extraction.steps import steps_in_number, steps_in_time
from turnout.language import cues
from turnout.language.answers import read_answer
from turnout.language.en.dialogue import Dialogue
from turnout.language.packs import heard
from turnout.language.smalltalk import read_small_talk
from turnout.language.words import stem
from turnout.records import Message

_WORDS = heard(Dialogue)
_SURE = 0.6  # Confidence in another tool from which free text is no answer, but a change of subject.
_CERTAIN = 0.85  # From here a message is for another tool even if it shares no word with it.
_MOST = 0.75  # Of a message: what is left beside such a value is a lead-in.
_STRAY_WORDS = 3  # "5 pm would suit me nicely" is still a correction.


def picked(thread: Thread, message: Message, state: DialogueState) -> Request | None:
    """The request with an item of its menu, if the message is a button, a number or a label and nothing else."""
    request = thread.request
    options = next((work.options for work in state.context.pending if work.call is thread.call), ())
    value = chosen_value(request.menu, options, message) if thread.stage == "selection" else None
    return None if value is None else request.told(message, text="", picked={request.asks[0]: value})


def continued(thread: Thread, message: Message, choice: Choice | None, state: DialogueState) -> Filled | None:
    """What the request comes to with this message, or None if the message is about something else."""
    text, request, form = message.text, thread.request, state.form(thread.tool)
    is_answer = read_answer(text) is not None
    # "Evening" is a greeting, unless a time was asked for.
    chats = read_small_talk(text) and not is_answer and not (request.asks and not plain_words(message))
    if chats or cues.calls_off(text) or cues.resumes(text) or thread.tool.kind == "documents":
        return None
    asked = request.asks
    if thread.stage == "turn" and not choice:  # No question was put, but a bare value may anticipate it.
        asked = state.peek(request, thread.tool).missing
    listed = request.menu or listed_for(form, state)
    told = request.told(message, asked=asked, listed=listed, stated=as_listed(form, message, state))
    filled = state.peek(told, thread.tool)
    filled.request = told
    if is_answer:
        return filled if any(isinstance(value, bool) for value in filled.given.values()) else None
    return filled if _goes_on(thread, filled, message, choice, state) else None


def _goes_on(thread: Thread, filled: Filled, message: Message, choice: Choice | None, state: DialogueState) -> bool:
    text, tool = message.text, thread.tool
    stray = [word for word in filled.leftover if not _is_about_changing(word)]
    if not (filled.given or filled.pointed):
        # Until the items have been looked up, any remark may be about them.
        is_blind = bool(filled.lookups) and thread.stage == "turn" and not cues.is_question(text)
        return is_blind and (choice is None or choice.tool is tool or choice.confidence < _SURE or not stray)
    if any(isinstance(value, str) and _is_most_of(value, text) for value in filled.given.values()):
        return _is_the_text_asked_for(thread, text, choice)
    if choice and choice.tool is not tool and _names_another_record(thread, filled, message, choice):
        return False
    if not stray or (len(stray) <= _STRAY_WORDS and (steps_in_time(message) or steps_in_number(message))):
        return True
    if choice and choice.tool is tool:
        return thread.stage != "made" and not _is_another(thread, filled, message, state)
    if thread.stage in ("made", "lapsed") or thread.tool is not state.threads[0].tool:
        return False
    answers = filled.pointed or any(name.partition(".")[0] in filled.given for name in thread.request.asks)
    if choice is None:
        few = len(stray) <= (1 if cues.is_question(text) else _STRAY_WORDS)
        return few or cues.corrects(text) or (answers and not cues.is_inquiry(text))
    return not _asks_for(choice, stray, filled, text, answers=answers)


def _asks_for(choice: Choice, stray: Sequence[str], filled: Filled, text: str, *, answers: bool) -> bool:
    """Whether the words beside the values ask for the other tool. In "change my visit to 6" they do not."""
    foreign = {stem(word) for word in stray} - filled.form.vocabulary
    if cues.is_inquiry(text) or (cues.is_question(text) and choice.tool.effect == "read" and foreign):
        return True
    if answers and cues.is_statement(text):
        return False
    theirs = foreign & vocabulary_of(choice.tool)
    return bool(theirs and choice.confidence >= _SURE) or bool(
        foreign and not answers and choice.confidence >= _CERTAIN
    )


def _names_another_record(thread: Thread, filled: Filled, message: Message, choice: Choice) -> bool:
    """While a new booking is open, "move my Tuesday booking to Friday" is about one that exists."""
    if not choice.tool.depends or filled.pointed or thread.tool.depends.keys() & choice.tool.depends.keys():
        return False
    known = thread.call.arguments.values() if thread.call else ()
    owned = [hint for hint in read_hints(message) if hint.role == "own" and hint.kind == "date"]
    return any(str(value) not in known for hint in owned for value in hint.values[:1])


def _is_the_text_asked_for(thread: Thread, text: str, choice: Choice | None) -> bool:
    """Any words would do as free text, so they are taken unless they plainly ask for something."""
    if choice is None or choice.tool is thread.tool:
        return (thread.stage != "made" and thread.is_latest) or (choice is None and thread.stage == "input")
    asks = cues.is_question(text) or (
        choice.confidence >= _SURE and len(text.split()) > 2 and not cues.is_statement(text)
    )
    return not asks and thread.stage in ("input", "turn")


def _is_another(thread: Thread, filled: Filled, message: Message, state: DialogueState) -> bool:
    """A whole new request for the same tool, which takes nothing from the open one."""
    before = state.peek(thread.request, thread.tool)
    clashes = any(before.values.get(name, value) != value for name, value in filled.given.items())
    if not clashes or cues.corrects(message.text) or _is_about_changing(cues.spoken(message.text)):
        return False
    is_whole = set(filled.form.reader.input.get("required", ())) <= filled.given.keys()
    names_its_items = filled.pointed or all(slot.is_record for slot in filled.form.slots)
    return is_whole and names_its_items and (cues.adds(message.text) or not before.missing)


def _is_about_changing(said: str) -> bool:
    return bool(_WORDS.altering.search(said) or _WORDS.mistaken.search(said))


def _is_most_of(value: str, text: str) -> bool:
    """Free text that was taken because it had been asked for, which says nothing about what the person meant."""
    return " " in value.strip() and value in text and len(value) >= _MOST * len(text)
