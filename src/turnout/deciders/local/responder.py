"""Answers, in fixed words, a message that needs no tool."""

from collections.abc import Iterable, Sequence
from itertools import chain

from turnout.catalog import Tool
from turnout.deciders.protocol import Context
from turnout.extraction.long_messages import abridged
from turnout.language import Language
from turnout.language.cues import after_giving_up
from turnout.language.negation import without_negated
from turnout.language.phrases import listed, phrase
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import words
from turnout.replies.titles import suggestion, tool_title
from turnout.replies.wording import ask_confirmation, ask_missing, ask_selection

_MAX_ABILITIES = 7
_MAX_MESSAGES = 5
_SHORT_ANSWER = 2  # Words.
_REMINDERS = 2  # Replies that repeat an unanswered question. The work stays open after that, without the nagging.


class LocalResponder:
    async def respond(self, context: Context) -> str:
        language = context.language
        text = "\n".join(abridged(message).text for message in context.messages[-_MAX_MESSAGES:]).strip()
        open_question = reminder(context)
        if context.named and not words(without_small_talk(text)):
            services = listed([name.replace("_", " ") for name in context.named], language)
            return _joined(phrase("ask_in_service", language, services=services), _abilities(context))
        if asks_for_help(text):
            return _joined(_abilities(context) or phrase("no_abilities", language), open_question)
        if talk := read_small_talk(text):
            introduces = talk == "greeting" and not context.history
            return _joined(phrase(talk, language), _abilities(context) if introduces else open_question)
        if words(text) and (after_giving_up(text) == "" or not words(without_small_talk(without_negated(text)))):
            return _joined(phrase("declined", language), open_question)
        is_request = len(words(text)) > (_SHORT_ANSWER if open_question else 0)
        return _joined(
            phrase("cannot" if is_request else "not_understood", language), open_question or _abilities(context)
        )


def _joined(*paragraphs: str) -> str:
    return "\n".join(filter(None, paragraphs))


def reminder(context: Context) -> str:
    """Repeats the question that is still open. A standing confirmation is always shown, since an "ok" would run it."""
    language = context.language
    called_now = {call.tool for step in context.steps for call in step.calls}
    recently_asked = any(turn.status.startswith("needs_") for turn in context.history[-_REMINDERS:])
    for work in context.pending:
        tool = context.tools.get(work.call.tool) if work.call else None
        if work.call is None or tool is None or work.kind == "withdrawn" or tool.id in called_now:
            continue
        if work.kind == "confirmation":
            return ask_confirmation(tool, work.call.arguments, language)
        if not recently_asked:
            continue
        opening = phrase("still_open", language, request=tool_title(tool, language))
        if work.kind == "selection":
            return _joined(opening, ask_selection(work.options, language))
        return _joined(opening, ask_missing(tool, work.missing, language))
    return ""


def _abilities(context: Context) -> str:
    """A few of the tools that this sender may use: the named services', or else the nearest ones."""
    tools: Iterable[Tool] = context.tools.values()
    if len(context.tools) > _MAX_ABILITIES:
        tools = chain((candidate.tool for candidate in context.candidates), tools)
    if context.named:
        tools = (tool for tool in tools if tool.service in context.named)
    lines = _suggestions(tools, context.language)
    return _joined(phrase("abilities", context.language), *(f"- {line}" for line in lines)) if lines else ""


def _suggestions(tools: Iterable[Tool], language: Language) -> Sequence[str]:
    lines: dict[str, None] = {}
    for tool in tools:
        lines[suggestion(tool, language)] = None
        if len(lines) == _MAX_ABILITIES:
            break
    return list(lines)
