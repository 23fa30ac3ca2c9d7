"""Which tool a text asks for, if any."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from turnout.catalog import Tool
from turnout.deciders.local.recent_turns import RecentTurns
from turnout.deciders.local.tool_fit import names_something_else, own_confidence, weigh
from turnout.language.answers import read_answer
from turnout.language.cues import after_giving_up, calls_off, is_question, refers_back
from turnout.language.en.pointing import Pointing
from turnout.language.negation import without_negated
from turnout.language.packs import heard
from turnout.language.phrases import phrase
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import spell_out, words
from turnout.records import Message

# In points of score, which are log-odds between tools.
_TIE = 0.3
_WITHIN_REACH = 9.0  # Values seldom make up for more, and reading them for a tool takes time.
_MAX_WEIGHED = 5  # The right tool is hardly ever further down.
_SHARE_OF_TALK = 0.1  # Of a tool's examples. One stray "thanks" among many does not make it a tool for courtesies.
_CANCEL = heard(Pointing).cancel.replace(",", "")  # The plain form of "drop it", which is too short to be ranked well.


@dataclass(frozen=True)
class Choice:
    tool: Tool
    confidence: float
    has_values: bool = False
    """The message states some argument of the tool."""
    rivals: Sequence[Tool] = ()
    """Tools that fit just as well."""


async def choose(message: Message, turns: RecentTurns, min_confidence: float) -> Choice | None:
    wanted = _wanted(message.text)
    if _asks_nothing(message.text):
        return await _tool_for_talk(message.text, turns, min_confidence)
    # In "don't cancel B-1, move it", the refused clause still holds the id.
    if not refers_back(wanted):
        message = replace(message, text=wanted)
    ranked = await turns.rank(wanted)
    if calls_off(wanted) and all(candidate.lexical < min_confidence for candidate in ranked):
        ranked = await turns.rank(_CANCEL)
    if not ranked:
        return None
    near = [candidate for candidate in ranked[:_MAX_WEIGHED] if ranked[0].score - candidate.score <= _WITHIN_REACH]
    fits = [weigh(candidate, message) for candidate in near]
    # A retriever or a model put its find first for reasons that the scores do not show.
    if all(candidate.score <= ranked[0].score for candidate in near):
        fits.sort(key=lambda fit: -fit.score)
    best, *others = fits
    # That the ranking's first choice lost to a neighbour does not make the message less of a request.
    confidence = max(best.confidence, ranked[0].confidence)
    answers = best.values > 0 and _awaits_answer(turns)
    if confidence < min_confidence and not answers:
        return None
    if not best.values and names_something_else(best.tool, message, turns.offered.values()):
        return None
    if not best.values and await _is_only_carried(message, turns, min_confidence):
        return None
    rivals = [fit.tool for fit in others[:2] if abs(best.score - fit.score) < _TIE and fit.confidence >= min_confidence]
    return Choice(best.tool, confidence, best.values > 0, rivals)


async def _is_only_carried(message: Message, turns: RecentTurns, min_confidence: float) -> bool:
    """Whether the confidence comes from the history alone, which nothing in the message goes on with."""
    if not turns.context.history or _awaits_answer(turns) or calls_off(message.text):
        return False
    alone = await turns.context.rank(message.text)
    return all(own_confidence(candidate, message.text) < min_confidence for candidate in alone)


def _awaits_answer(turns: RecentTurns) -> bool:
    """A question of the application's own, or of a model's, leaves no pending work. The responder's await nothing."""
    if not turns.history or turns.history[-1].status != "completed" or turns.context.pending:
        return False
    reply = turns.history[-1].reply or ""
    fixed = (phrase(key, language) for key in ("greeting", "abilities") for language in ("en", "ar"))
    return is_question(reply) and not any(text in reply for text in fixed)


async def _tool_for_talk(text: str, turns: RecentTurns, min_confidence: float) -> Choice | None:
    """A courtesy or a refusal reaches only a tool that was made for such messages."""
    for candidate in (await turns.rank(text))[:2]:
        tool = candidate.tool
        samples = [example.text for example in tool.examples] or [spell_out(tool.id)]
        alike = sum(_asks_nothing(sample) for sample in samples)
        if candidate.confidence >= min_confidence and alike >= _SHARE_OF_TALK * len(samples):
            return Choice(tool, candidate.confidence)
    return None


def _wanted(text: str) -> str:
    rest = after_giving_up(text)
    return without_small_talk(without_negated(text if rest is None else rest))


def _asks_nothing(text: str) -> bool:
    wanted = _wanted(text)
    return not words(wanted) or bool(read_small_talk(text) or read_answer(text)) or asks_for_help(text)
