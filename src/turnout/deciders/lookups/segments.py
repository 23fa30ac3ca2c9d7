"""Cuts a message into stretches that each speak of at most one item."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, TypeAlias

from turnout.deciders.lookups.items import Item
from turnout.deciders.lookups.mentions import Mention, Mentions
from turnout.deciders.lookups.scope import Scope
from turnout.deciders.lookups.spans import IDLE, PAUSES, WORDS, Span, Token, bare_forms
from turnout.language.ar import morphology as arabic
from turnout.language.numbers import find_numbers
from turnout.language.words import stem
from turnout.records import Message

Opener: TypeAlias = Literal["pause", "joint", "correction", "not", "forbidding"]

_OPENERS: tuple[Opener, ...] = ("pause", "joint", "correction", "not", "forbidding")  # The later outweighs the earlier.


@dataclass
class Segment:
    """A stretch of a message that speaks of at most one item."""

    opener: Opener
    tokens: list[Token] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    @property
    def said(self) -> str:
        return " ".join(token.word for token in self.tokens)

    def span_of(self, pattern: re.Pattern[str]) -> Span | None:
        found = pattern.search(self.said)
        if found is None:
            return None
        starts = list(accumulate((len(token.word) + 1 for token in self.tokens), initial=0))
        inside = [
            token for token, start in zip(self.tokens, starts, strict=False) if found.start() <= start < found.end()
        ]
        return (inside[0].start, inside[-1].end) if inside else None


class Segmenter:
    """Cuts a message into segments, and tells what the words of each one fit."""

    def __init__(self, message: Message, scope: Scope, mentions: Mentions) -> None:
        self._message, self._scope, self._mentions = message, scope, mentions
        self.spent: list[Span] = []
        """The words that only ruled an item out."""

    def segments(self) -> list[Segment]:
        tokens, segments, skip = self._mentions.tokens, [Segment("pause")], 0
        said = " ".join(token.word for token in tokens)
        starts = accumulate((len(token.word) + 1 for token in tokens), initial=0)
        for token, start in zip(tokens, starts, strict=False):
            if start < skip:
                continue
            opener, skip = self._opener(token, said, start, opens=not segments[-1].tokens)
            if opener and segments[-1].tokens:
                segments.append(Segment(opener))
            elif opener:
                segments[-1].opener = max(segments[-1].opener, opener, key=_OPENERS.index)
            if skip <= start and token.word[0].isalnum():
                segments[-1].tokens.append(token)
            elif opener in ("not", "forbidding"):
                self.spent.append((token.start, token.end))
        for segment in segments:
            segment.mentions = [
                c for c in self._mentions.found if any(t.start <= c.end - 1 < t.end for t in segment.tokens)
            ]
        segments = [segment for segment in segments if segment.tokens]
        return (
            [piece for segment in segments for piece in self._one_for_each(segment)]
            if self._scope.slot.many
            else segments
        )

    def _one_for_each(self, segment: Segment) -> Iterator[Segment]:
        """People list things with nothing between them: "koshari 2 fries". A whole name ends where another starts."""
        for place, mention in enumerate(segment.mentions[1:], start=1):
            before = Segment(
                segment.opener,
                [t for t in segment.tokens if t.end <= segment.mentions[place - 1].end],
                segment.mentions[:place],
            )
            items = self.fitting(before)
            if mention.kind == "word" and mention.items.isdisjoint(items) and self._wholly_named(before, items):
                yield before
                yield from self._one_for_each(
                    Segment("joint", segment.tokens[len(before.tokens) :], segment.mentions[place:])
                )
                return
        yield segment

    def _opener(self, token: Token, said: str, start: int, *, opens: bool) -> tuple[Opener | None, int]:
        """What this token opens, and where in `said` the words that only open it end."""
        word, end = token.word, start + len(token.word)
        if any(hint.start < token.start < hint.end for hint in self._mentions.hints):
            return None, 0
        if opens and (forbidding := WORDS.forbidding.match(said[start:])):
            return "forbidding", start + forbidding.end()
        removes = (
            self._scope.slot.many and (self._scope.settled or self._scope.asked) and WORDS.removing.match(said, start)
        )
        if ruling := removes or WORDS.ruling_out.match(said, start):
            return "not", ruling.end()
        if word in WORDS.joints or word in "&+":
            return "joint", end
        if word in WORDS.corrections:
            return "correction", end
        if word in PAUSES or word in WORDS.contrasts:
            return "pause", end
        attached = arabic.has_and(word) and not any(word in f.words for f in self._scope.facts.values())
        return ("joint" if attached and word not in IDLE else None), 0

    def fitting(self, segment: Segment) -> list[Item]:
        """The items that fit the segment's dates and most of its words. If those disagree, the person is to choose."""
        facts = self._scope.facts
        if ids := [mention for mention in segment.mentions if mention.kind == "id"]:
            return self.in_order({item for mention in ids for item in mention.items})
        worded = [mention for mention in segment.mentions if mention.kind in ("word", "number")]
        hits = {item: sum(item in mention.items for mention in worded) for item in facts}
        dated = set(facts)
        for kind in ("date", "time"):
            mentions = [mention for mention in segment.mentions if mention.kind == kind]
            mentions = mentions[:1] if self._scope.takes(kind) else mentions
            if (
                mentions
                and mentions[0].weak
                and not any(hits[item] or not worded for item in mentions[0].items & dated)
            ):
                mentions = []
            segment.mentions = [mention for mention in segment.mentions if mention.kind != kind or mention in mentions]
            dated &= {item for mention in mentions for item in mention.items} if mentions else dated
        most = max((hits[item] for item in dated), default=0)
        if worded and not most:
            best = max(hits.values(), default=0)
            return [item for item in facts if best and dated and (item in dated or hits[item] == best)]
        items = [item for item in facts if item in dated and hits[item] == most]
        # Of "cola" and "diet cola", the word "cola" is the whole name of only one.
        whole = self._wholly_named(segment, items)
        return whole if len(whole) == 1 and whole[0].admitted and self._scope.slot.many else items

    def _wholly_named(self, segment: Segment, items: Sequence[Item]) -> list[Item]:
        said = {stem(form) for token in segment.tokens for word in token.word.split() for form in bare_forms(word)}
        return [item for item in items if any(name <= said for name in self._scope.facts[item].names)]

    def lead_in(self, segment: Segment) -> Iterator[str]:
        """The words before the segment's first mention, apart from numbers."""
        start = segment.mentions[0].start if segment.mentions else 0
        numbers = find_numbers(self._message.text[:start])
        for token in segment.tokens:
            if token.end <= start and not any(number.start <= token.start < number.end for number in numbers):
                yield token.word

    def unexplained(self, segment: Segment) -> list[Token]:
        mentions = self._mentions
        free = (t for t in segment.tokens if not (mentions.covers(t.start, t.end) or mentions.in_a_date(t.start)))
        worded = (t for t in free if t not in mentions.shared and t.word not in IDLE and not t.word.isdigit())
        return [token for token in worded if len(token.word) > 1 and not self.is_known(token.word)]

    def is_known(self, word: str) -> bool:
        forms = bare_forms(word)
        known = self._scope.form.vocabulary | self._scope.nouns
        return (
            bool(WORDS.editing.intersection(forms))
            or not IDLE.isdisjoint(forms)
            or not known.isdisjoint(map(stem, forms))
        )

    def in_order(self, items: Collection[Item]) -> list[Item]:
        return [item for item in self._scope.facts if item in items]
