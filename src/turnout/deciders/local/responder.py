"""Answers, in fixed words, a message that needs no tool."""

from collections.abc import Iterable, Sequence
from itertools import chain

from turnout.catalog import Tool
from turnout.deciders.local.questions import reminder
from turnout.deciders.protocol import Context
from turnout.extraction.long_messages import abridged
from turnout.language import Language
from turnout.language.cues import after_giving_up, is_inquiry
from turnout.language.negation import without_negated
from turnout.language.phrases import listed, phrase
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import words
from turnout.replies.titles import suggestion

_MAX_ABILITIES = 7
_MAX_MESSAGES = 5
_SHORT_ANSWER = 2  # Words.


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
        if is_inquiry(text) and any(tool.kind == "documents" for tool in context.tools.values()):
            return _joined(phrase("not_documented", language), open_question)
        is_open = any(work.kind == "confirmation" for work in context.pending) or bool(open_question)
        is_request = len(words(text)) > (_SHORT_ANSWER if is_open else 0)
        opening = phrase("cannot" if is_request else "not_understood", language)
        return _joined(opening, open_question if is_open else _abilities(context))


def _joined(*paragraphs: str) -> str:
    return "\n".join(filter(None, paragraphs))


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
        if tool.kind == "documents":
            continue
        lines[suggestion(tool, language)] = None
        if len(lines) == _MAX_ABILITIES:
            break
    return list(lines)
