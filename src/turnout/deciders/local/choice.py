"""Which tool a text asks for, if any."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnout.catalog import Tool
from turnout.conversation.records import Message
from turnout.deciders.local.scene import Scene
from turnout.language.negation import without_negated
from turnout.language.smalltalk import asks_for_help, read_small_talk, without_small_talk
from turnout.language.words import spell_out, words

_TOO_CLOSE = 0.01


@dataclass(frozen=True)
class Choice:
    tool: Tool
    confidence: float
    rivals: Sequence[Tool] = ()
    """Tools that fit just as well."""


async def choose(message: Message, scene: Scene, min_confidence: float) -> Choice | None:
    wanted = without_negated(message.text)
    if _asks_nothing(message.text):
        return await _tool_for_talk(message.text, scene, min_confidence)
    ranked = await scene.rank(wanted)
    if not ranked or ranked[0].confidence < min_confidence:
        return None
    best = ranked[0]
    rivals = [c.tool for c in ranked[1:3] if abs(best.score - c.score) <= _TOO_CLOSE * abs(best.score)]
    return Choice(best.tool, best.confidence, rivals)


async def _tool_for_talk(text: str, scene: Scene, min_confidence: float) -> Choice | None:
    """A courtesy or a refusal reaches only a tool that was made for such messages."""
    for candidate in (await scene.rank(text))[:2]:
        tool = candidate.tool
        samples = [example.text for example in tool.examples] or [spell_out(tool.id)]
        alike = sum(_asks_nothing(sample) for sample in samples)
        if candidate.confidence >= min_confidence and alike * 4 >= len(samples):
            return Choice(tool, candidate.confidence)
    return None


def _asks_nothing(text: str) -> bool:
    wanted = without_negated(text)
    return not words(without_small_talk(wanted)) or bool(read_small_talk(wanted)) or asks_for_help(text)
