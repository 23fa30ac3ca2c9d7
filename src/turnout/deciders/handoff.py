"""Requests for a person, and complaints. They reach a tool that claims them, or a person, or an honest answer."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

from turnout.catalog import Tool
from turnout.catalog.handoff import HandoffConfig
from turnout.deciders.protocol import Context, Decider, Decision
from turnout.extraction.long_messages import abridged
from turnout.language import cues
from turnout.language.en.dialogue import Dialogue
from turnout.language.packs import heard
from turnout.language.people import asks_for_person, is_complaint
from turnout.language.phrases import phrase
from turnout.language.words import FUNCTION_WORDS, spell_out, stem
from turnout.records import Message

Plea: TypeAlias = Literal["asked", "complaint"]

_WORDS = heard(Dialogue)
_LIKE_AN_EXAMPLE = 0.7  # The share of their words that a message and one of `handoff.examples` must have in common.
_SHARE_OF_PLEAS = 0.15  # Of a tool's examples. One angry request among many does not make it the place for complaints.


def plea_in(text: str) -> Plea | None:
    return "asked" if asks_for_person(text) else "complaint" if is_complaint(text) else None


def claims(tool: Tool, plea: str) -> bool:
    """Whether the tool is for such messages, as a support ticket or a transfer to an agent is."""
    own = cues.spoken(f"{spell_out(tool.id)} . {tool.description}")
    return plea in _pleas_of(tool) or (tool.kind == "action" and bool(_WORDS.support.search(own)))


@lru_cache(maxsize=4096)
def _pleas_of(tool: Tool) -> frozenset[Plea | None]:
    pleas = Counter(plea_in(example.text) for example in tool.examples)
    return frozenset(plea for plea, count in pleas.items() if count >= _SHARE_OF_PLEAS * len(tool.examples))


@dataclass(frozen=True)
class HandoffDecider:
    """Hands over at once when a person is asked for, whichever decider is in use, and never with no `handoff`."""

    decider: Decider
    handoff: HandoffConfig | None

    async def decide(self, context: Context) -> Decision:
        latest = context.entries[-1]
        if (
            self.handoff
            and isinstance(latest, Message)
            and _wants_a_person(abridged(latest).text, context, self.handoff)
        ):
            return Decision(hand_off="asked")
        decision = await self.decider.decide(context)
        if decision.hand_off is None or self.handoff:
            return decision
        honest = phrase(
            "no_person_for_complaint" if decision.hand_off == "complaint" else "no_person", context.language
        )
        return replace(
            decision, hand_off=None, reply="\n\n".join(filter(None, [decision.reply, honest])), asks_again=True
        )


def _wants_a_person(text: str, context: Context, handoff: HandoffConfig) -> bool:
    said = _content(text)
    for example in map(_content, handoff.examples):
        if said and 2 * len(said & example) >= _LIKE_AN_EXAMPLE * (len(said) + len(example)):
            return True
    may_be_an_answer = bool(context.pending) and len(said) == 1  # "Agent" can be one of a question's options.
    if may_be_an_answer or not asks_for_person(text):
        return False
    return not any("asked" in _pleas_of(candidate.tool) for candidate in context.candidates)


def _content(text: str) -> set[str]:
    return {stem(word) for word in cues.spoken(text).split() if word not in FUNCTION_WORDS}
