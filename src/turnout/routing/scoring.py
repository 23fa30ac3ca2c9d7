"""Weighs the evidence for each tool into a score and a confidence."""

import math
from dataclasses import dataclass
from itertools import accumulate, zip_longest

import numpy as np

from turnout.language.cues import rough_requests
from turnout.language.en.routing import Routing
from turnout.language.packs import heard
from turnout.language.words import words
from turnout.routing.corpus import Corpus
from turnout.routing.encoded import Embedding, EncodedText
from turnout.routing.layout import Layout
from turnout.routing.lexical import Floats
from turnout.routing.near_misses import NearMisses
from turnout.routing.semantic import SemanticIndex
from turnout.routing.weights import Evidence, Mask, chance, weigh

_SHORTLIST = 12  # Tools that are compared token by token, which is most of the cost of ranking.
_MOST_EXAMPLES = 10  # Further examples no longer bring a tool nearer to every message.
_MOST_REQUESTS = 4  # A text with more parts than this is read as one.
_WORDS_ALONE = 4  # The power of the words' confidence that stands without the encoder: only a near-certain one.
_CLEAR_LEAD = 5.0  # In points of score. It leaves no doubt, and keeps the other tools on offer.
_CHANCE_OVERLAP = 0.1  # Unrelated words share this many pieces.
_LEAST_DOUBT = 1e-4  # Keeps a log-odds finite.
_UNABLE = 0.25  # What is left of the confidence in a tool that does not speak of the deed that was ordered.
_HEARD = heard(Routing)
_DEEDS = [(_HEARD.order_to_send, sorted(_HEARD.may_send)), (_HEARD.order_to_delete, sorted(_HEARD.may_delete))]


@dataclass(frozen=True, slots=True)
class Scores:
    """Each array has a value for every tool."""

    score: Floats
    """A log-odds between tools: one point more is e times as likely."""
    confidence: Floats
    """The chance that the message is a request for this tool, and not for something that no tool does."""
    lexical: Floats

    def without(self, places: list[int]) -> "Scores":
        scores = Scores(self.score.copy(), self.confidence.copy(), self.lexical.copy())
        scores.score[places], scores.confidence[places], scores.lexical[places] = min(self.score.min(), 0), 0, 0
        return scores

    def led_by(self, place: int, confidence: float) -> "Scores":
        """No other tool keeps more confidence than this one leaves."""
        scores = Scores(self.score.copy(), np.minimum(self.confidence, 1 - confidence, dtype=float), self.lexical)
        scores.score[place], scores.confidence[place] = self.score.max() + _CLEAR_LEAD, confidence
        return scores


class Scorer:
    def __init__(self, corpus: Corpus, layout: Layout) -> None:
        self._lexical = corpus.lexical
        self._semantic = corpus.semantic
        # More examples and more tools both bring some tool nearer to any message at all.
        self._priors: Evidence = {
            "base": 1.0,
            "examples": np.log1p(np.minimum(layout.example_counts(), _MOST_EXAMPLES), dtype=np.float32),
            "tools": math.log(corpus.size or 1),
        }
        self._near_misses = corpus.semantic and NearMisses(corpus.semantic, layout)

    def evidence(self, reading: EncodedText, allowed: Mask, favour: Floats | float = 0.0) -> Evidence:
        """`favour` brings tools onto the shortlist that the message alone would not."""
        said = words(reading.text)
        evidence = {**self._priors, **self._lexical.match(said), "able": self._able(" ".join(said))}
        if self._semantic is None or reading.embedding is None or not allowed.any():
            return evidence
        projected = self._semantic.projected(reading.embedding.whole[None])
        evidence["text"] = text = self._semantic.match_texts(projected)
        shortlist = best_of(weigh("first_score", evidence) + favour, allowed, _SHORTLIST)
        evidence |= _look_closely(self._semantic, reading.embedding, projected, shortlist, text)
        return evidence | (self._near_misses.evidence(reading.text) if self._near_misses else {})

    def _able(self, spoken: str) -> Floats | float:
        """ "Send an email" shares its words with "update an email address", which sends nothing."""
        for order, verbs in _DEEDS:
            if order.search(spoken):
                # People's own wordings may stand for a deed in ways that no list foresees.
                able = (self._lexical.match(verbs)["telling"] > 0) | (self._priors["examples"] > 0)
                return np.where(able, 1, _UNABLE).astype(np.float32)
        return 1.0

    def leaders(self, reading: EncodedText, allowed: Mask) -> list[int]:
        """The best tools for each part of a message that may hold several requests, the very best ones first."""
        parts = rough_requests(reading.text)
        if not 1 < len(parts) <= _MOST_REQUESTS:
            return []
        best = []
        for part, end in zip(parts, accumulate(map(len, parts)), strict=True):
            found = self._lexical.match(words(part))
            evidence: Evidence = {**found, "text": 0.0}
            if self._semantic is not None and reading.embedding is not None:
                # The part's share of the tokens serves nearly as well as encoding it again.
                pace = len(reading.embedding.raw) / len(reading.text)
                tokens = reading.embedding.raw[int((end - len(part)) * pace) : int(end * pace) + 1]
                evidence["text"] = self._semantic.match_texts(self._semantic.projected(tokens.mean(axis=0)[None]))
            score = weigh("first_score", evidence)
            best.append(best_of(score, allowed & (score > 0), 2))
        return list(dict.fromkeys(tool for rank in zip_longest(*best) for tool in rank if tool is not None))


def scores_of(evidence: Evidence, allowed: Mask) -> Scores:
    score = weigh("word_score", evidence)
    matched = (evidence["telling"] > 0) | (evidence["skeletons"] > 0) | (evidence["pieces"] > _CHANCE_OVERLAP)
    lexical = chance("word_confidence", evidence | {"share": shares(score, allowed)}) * matched * evidence["able"]
    if "text" not in evidence:
        return Scores(score * matched, lexical, lexical)
    score = weigh("score", evidence)
    confidence = chance("confidence", evidence | {"share": shares(score, allowed)}) * evidence["able"]
    # A very strong match of words stands even if the encoder knows nothing of them, as with a product's name.
    scores = Scores(score, np.maximum(confidence, lexical**_WORDS_ALONE), lexical)
    if (best := of_the_best(evidence, scores, allowed)) is None:
        return scores
    return Scores(score, np.minimum(scores.confidence, chance("served", best), dtype=np.float32), lexical)


def of_the_best(evidence: Evidence, scores: Scores, allowed: Mask) -> Evidence | None:
    """What tells a request for the best tool from a near miss. None where it cannot be told."""
    if "judged" not in evidence:
        return None
    (best,) = best_of(scores.score, allowed, 1)
    if not np.asarray(evidence["judged"])[best]:
        return None
    confidence = min(max(scores.confidence.item(best), _LEAST_DOUBT), 1 - _LEAST_DOUBT)
    return {
        "base": 1.0,
        "taught": evidence["taught"],
        "sure": math.log(confidence / (1 - confidence)),
        "vote": np.asarray(evidence["vote"]).item(best),
        "share": shares(scores.score, allowed).item(best),
    }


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


def _look_closely(
    semantic: SemanticIndex, message: Embedding, projected: Floats, shortlist: list[int], text: Floats
) -> Evidence:
    cosines, starts = semantic.match_tokens(message, shortlist)
    importance = np.concatenate([semantic.detail(tool).shares for tool in shortlist])
    close = {
        "explained": np.maximum.reduceat(cosines, starts, axis=1).mean(axis=0),  # The message's tokens, by the tool's.
        "asked": np.add.reduceat(cosines.max(axis=0) * importance, starts),  # The tool's tokens, by the message's.
        "plain": semantic.match_plainly(message, shortlist),
        "vote": semantic.vote(projected, shortlist),
    }
    evidence: Evidence = {"coherence": message.coherence}
    for name, values in close.items():
        # A tool that was not looked at is taken to be no better than the worst that was.
        evidence[name] = estimate = np.minimum(text, values.min())
        estimate[shortlist] = values
    return evidence


def shares(score: Floats, allowed: Mask) -> Floats:
    odds: Floats = np.exp(np.minimum(score - highest(score, allowed), 0))
    return odds / max(float(odds @ allowed), 1)
