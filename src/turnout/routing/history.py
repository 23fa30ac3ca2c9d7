"""Lets the conversation so far settle what a message such as "make it three nights" leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from turnout.language.cues import asks_for_something
from turnout.language.en.routing import Routing
from turnout.language.packs import heard
from turnout.language.text import QUESTION_MARKS
from turnout.language.words import FUNCTION_WORDS, words
from turnout.routing.lexical import Floats
from turnout.routing.route import PastTurn
from turnout.routing.scoring import Scores, highest
from turnout.routing.weights import Mask

_RECENT_TEXTS = 4  # Two exchanges; fading leaves an older text under a fifth of its weight.
_RECENT_CALLS = 8  # Four exchanges, so that a call outlasts a thanks and a short digression.
_FADING = 0.7  # Each text counts this much of the one after it.
_ROLES = {"user": 1.0, "assistant": 0.4}  # A reply names results and offers, and less of what was asked for.
_MOST_BEHIND = 5.0  # A tool that the conversation was not about is no less likely for being further from it.
_PULL = {"tool": 1.2, "service": 1.5, "called": 4.0}  # In points of score, for a message that says nothing itself.
_ODDS_ON_TOPIC = 7.0  # How much likelier a request is for a tool that the conversation is surely about.
_LINKING_WORDS = FUNCTION_WORDS | heard(Routing).linking


def names_nothing(gist: str) -> bool:
    """True of "and for last week?" and "do it"."""
    return _LINKING_WORDS.issuperset(words(gist))


@dataclass(frozen=True, slots=True)
class RecentHistory:
    """What of the history counts."""

    texts: dict[str, float]
    """Recent texts, with how much each counts."""
    called: str | None
    """The tool that was called last."""
    asked: bool
    """Whether the assistant's last words were a question."""

    @classmethod
    def of(cls, history: Sequence[PastTurn]) -> "RecentHistory":
        spoken = [turn for turn in history if turn.role in _ROLES and turn.text.strip()][-_RECENT_TEXTS:]
        texts = {turn.text: _ROLES[turn.role] * _FADING ** (len(spoken) - at) for at, turn in enumerate(spoken)}
        called = next((turn.tool for turn in reversed(history[-_RECENT_CALLS:]) if turn.tool), None)
        asked = (
            bool(spoken) and spoken[-1].role == "assistant" and any(mark in spoken[-1].text for mark in QUESTION_MARKS)
        )
        return cls(texts, called, asked)

    def is_continued_by(self, gist: str) -> bool:
        """Whether the message is a fragment that leans on what came before: an answer, or "and on Sunday?"."""
        return names_nothing(gist) or (self.asked and not asks_for_something(gist))


@dataclass(frozen=True, slots=True)
class Topic:
    """What the conversation has been about. Each array has a value for every tool."""

    pull: Floats
    confidence: Floats

    @classmethod
    def of(
        cls,
        past: Sequence[Scores],
        weights: Sequence[float],
        called: int | None,
        services: NDArray[np.int64],
        allowed: Mask,
    ) -> "Topic":
        pull, confidence = np.zeros(len(services), np.float32), np.zeros(len(services), np.float32)
        if past:
            score = np.array(weights, np.float32) @ np.array([scores.score for scores in past]) / sum(weights)
            near = np.maximum(score + (_MOST_BEHIND - highest(score, allowed)), 0) * allowed
            pull += _PULL["tool"] * near + _PULL["service"] * _best_in_service(near, services)
            confidence = reduce(np.maximum, (scores.confidence for scores in past)) * (near > 0)
        if called is not None:
            pull += _PULL["called"] * (services == services[called])
            confidence[called] = 1
        return cls(pull, confidence)

    def applied_to(self, own: Scores, allowed: Mask, continued: bool) -> Scores:
        """The surer the message is by itself, the less the history counts."""
        doubt = 1 - highest(own.confidence, allowed)
        raised = own.confidence * (1 + self.confidence * _ODDS_ON_TOPIC)
        confidence = raised / (raised + 1 - own.confidence)
        if continued:
            confidence = np.maximum(confidence, self.confidence / 2)
        return Scores(own.score + doubt * self.pull, confidence, own.lexical)


def _best_in_service(values: Floats, services: NDArray[np.int64]) -> Floats:
    best = np.zeros(len(services), np.float32)
    np.maximum.at(best, services, values)
    return best[services]
