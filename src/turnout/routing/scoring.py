"""Weighs the evidence for each tool into a score and a confidence."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from turnout.language.cues import possible_requests
from turnout.language.words import words
from turnout.routing.lexical import Floats, LexicalIndex
from turnout.routing.semantic import SemanticIndex, unit
from turnout.routing.tool_texts import ToolText

Mask: TypeAlias = NDArray[np.bool_]
Evidence: TypeAlias = dict[str, Floats | float]

_SHORTLIST = 12  # Tools that are compared token by token, which is most of the cost of ranking.
_MOST_EXAMPLES = 10  # Further examples no longer bring a tool nearer to every message.
_MOST_REQUESTS = 4  # A text with more parts than this is read as one.
_WORDS_ALONE = 4  # The power of the words' confidence that stands without the encoder: only a near-certain one.
_CHANCE_OVERLAP = 0.1  # Unrelated words share this many pieces.

# A score is a log-odds between tools: one point more is e times as likely. A confidence is the chance that the
# message is a request for this tool and not for something that no tool does.
WEIGHTS: dict[str, dict[str, float]] = json.loads(Path(__file__).with_name("weights.json").read_bytes())


@dataclass(frozen=True, slots=True, eq=False)
class EncodedText:
    """A text, ready to be scored."""

    text: str
    tokens: Floats | None


@dataclass(frozen=True, slots=True)
class Scores:
    """Each array has a value for every tool."""

    score: Floats
    confidence: Floats
    lexical: Floats


class Scorer:
    def __init__(self, documents: Sequence[Sequence[ToolText]], semantic: SemanticIndex | None) -> None:
        self._lexical = LexicalIndex(documents)
        self._semantic = semantic
        examples = [sum(passage.kind == "example" for passage in passages) for passages in documents]
        # More examples and more tools both bring some tool nearer to any message at all.
        self._priors: Evidence = {
            "base": 1.0,
            "examples": np.log1p(np.minimum(examples, _MOST_EXAMPLES), dtype=np.float32),
            "tools": float(np.log(len(documents) or 1)),
        }

    def evidence(self, reading: EncodedText, allowed: Mask, favour: Floats | float = 0.0) -> Evidence:
        """`favour` brings tools onto the shortlist that the message alone would not."""
        evidence = {**self._priors, **self._lexical.match(words(reading.text))}
        if self._semantic is None or reading.tokens is None or not allowed.any():
            return evidence
        evidence["text"] = text = self._semantic.match_texts(reading.tokens)
        shortlist = best_of(weigh("first_score", evidence) + favour, allowed, _SHORTLIST)
        return evidence | _look_closely(self._semantic, reading.tokens, shortlist, text)

    def leaders(self, reading: EncodedText, allowed: Mask) -> list[int]:
        """The best tools for each part of a message that may hold several requests, the very best ones first."""
        parts = possible_requests(reading.text)
        if not 1 < len(parts) <= _MOST_REQUESTS:
            return []
        best = []
        for part, end in zip(parts, accumulate(map(len, parts)), strict=True):
            found = self._lexical.match(words(part))
            evidence: Evidence = {**found, "text": 0.0}
            if self._semantic is not None and reading.tokens is not None:
                # The part's share of the tokens serves nearly as well as encoding it again.
                pace = len(reading.tokens) / len(reading.text)
                tokens = reading.tokens[int((end - len(part)) * pace) : int(end * pace) + 1]
                evidence["text"] = self._semantic.match_texts(tokens)
            score = weigh("first_score", evidence)
            best.append(best_of(score, allowed & (score > 0), 2))
        return list(dict.fromkeys(tool for rank in zip_longest(*best) for tool in rank if tool is not None))


def scores_of(evidence: Evidence, allowed: Mask) -> Scores:
    score = weigh("word_score", evidence)
    matched = (evidence["telling"] > 0) | (evidence["skeletons"] > 0) | (evidence["pieces"] > _CHANCE_OVERLAP)
    lexical = _chance("word_confidence", evidence | {"share": shares(score, allowed)}) * matched
    if "text" not in evidence:
        return Scores(score * matched, lexical, lexical)
    score = weigh("score", evidence)
    confidence = _chance("confidence", evidence | {"share": shares(score, allowed)})
    # A very strong match of words stands even if the encoder knows nothing of them, as with a product's name.
    return Scores(score, np.maximum(confidence, lexical**_WORDS_ALONE), lexical)


def highest(values: Floats, allowed: Mask) -> float:
    """Never below 0."""
    among = values[allowed]
    return max(among.item(among.argmax()), 0) if len(among) else 0


def best_of(values: Floats, allowed: Mask, limit: int) -> list[int]:
    """The positions of the highest values, highest first. The catalog's order settles a tie."""
    among = allowed.nonzero()[0]
    if len(among) > limit > 0:
        kept = values[among]
        among = among[kept >= np.partition(kept, -limit)[-limit]]
    best: list[int] = among[(-values[among]).argsort(kind="stable")[:limit]].tolist()
    return best


def _look_closely(semantic: SemanticIndex, tokens: Floats, shortlist: list[int], text: Floats) -> Evidence:
    explained, asked = semantic.match_tokens(tokens, shortlist)
    plain, vote = semantic.match_plainly(tokens, shortlist), semantic.vote(tokens, shortlist)
    close = {"explained": explained, "asked": asked, "plain": plain, "vote": vote}
    # A message whose tokens all point one way is short or vague, and lies near to everything.
    evidence: Evidence = {"coherence": float(np.linalg.norm(unit(tokens).mean(axis=0)))}
    for name, values in close.items():
        # A tool that was not looked at is taken to be no better than the worst that was.
        evidence[name] = estimate = np.minimum(text, values.min())
        estimate[shortlist] = values
    return evidence


def weigh(formula: str, evidence: Evidence) -> Floats:
    return np.asarray(sum(weight * evidence[name] for name, weight in WEIGHTS[formula].items()))


def _chance(formula: str, evidence: Evidence) -> Floats:
    return 0.5 + 0.5 * np.tanh(weigh(formula, evidence) / 2)


def shares(score: Floats, allowed: Mask) -> Floats:
    odds: Floats = np.exp(np.minimum(score - highest(score, allowed), 0))
    return odds / max(float(odds @ allowed), 1)
