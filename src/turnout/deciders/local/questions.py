"""The questions that the local decider words: for what a request lacks, and again after a digression."""

from datetime import time

from turnout.catalog.fields import title_of
from turnout.deciders.local.agenda import Agenda
from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.form import form_of
from turnout.deciders.protocol import Context
from turnout.extraction.leftover_words import doubtful_moments, parameters_to_change
from turnout.extraction.long_messages import abridged
from turnout.language.phrases import listed, phrase, weekday
from turnout.replies.titles import tool_title
from turnout.replies.wording import ask_missing, ask_selection

_MOST_READINGS = 3  # More are no help in a question.
_REMINDERS = 2  # Replies that repeat an unanswered question. The work stays open after that, without the nagging.


def question_for(filled: Filled, context: Context) -> str:
    """It says why it asks for something that the person did mention."""
    tool, language, said = filled.form.asker, context.language, abridged(context.messages[-1])
    changing = parameters_to_change(said.text, tool)
    unclear = [name for name in filled.unclear if name not in changing]
    if not unclear:
        return ask_missing(tool, filled.missing, language)
    readings = [moment.readings for moment in doubtful_moments(said)]
    if len(readings) == len(unclear) == 1 and 1 < len(readings[0]) <= _MOST_READINGS:
        shown = [f"{one:%H:%M}" if isinstance(one, time) else f"{weekday(one, language)} {one}" for one in readings[0]]
        return phrase("ask_reading", language, readings=listed(shown, language, "or"))
    names = listed([title_of(name, tool.input["properties"], language) for name in unclear], language)
    return f"{phrase('unclear', language, names=names)} {ask_missing(tool, filled.missing, language)}"


def reminder(context: Context) -> str:
    """Repeats the question that is still open. A confirmation is left to the state machine, which alone may ask it."""
    language = context.language
    called_now = {call.tool for step in context.steps for call in step.calls}
    if not any(turn.status.startswith("needs_") for turn in context.history[-_REMINDERS:]):
        return ""
    for work in context.pending:
        tool = context.tools.get(work.call.tool) if work.call else None
        if work.kind == "confirmation":
            break
        if work.call is None or tool is None or work.kind == "withdrawn" or tool.id in called_now:
            continue
        opening = phrase("still_open", language, request=tool_title(tool, language))
        if work.kind == "selection":
            return f"{opening}\n{ask_selection(work.options, language)}"
        request = (agenda := Agenda.from_memo(work.memo)) and agenda.behind(work.call)
        missing = request.asks if request and request.asks else work.missing
        return f"{opening}\n{ask_missing(form_of(tool, context.tools).asker, missing, language)}"
    return ""
