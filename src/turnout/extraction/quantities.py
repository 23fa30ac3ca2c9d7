"""Numbers, each for the parameter that its unit, its label or its place in the sentence points at."""

import re
from collections.abc import Iterator
from dataclasses import replace

from turnout.extraction import vocabulary
from turnout.extraction.mentions import ENOUGH, Mention, direction, label_after, label_before
from turnout.extraction.passage import Passage, Token
from turnout.extraction.slots import Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.amounts import Amount
from turnout.language.ar import morphology as arabic
from turnout.language.durations import Duration
from turnout.language.ranges import minutes_of
from turnout.language.text import normalize
from turnout.language.words import skeleton, stem

_DOT_OF_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # 1.250 is a dinar and a quarter, or 1,250 euros.


class Quantities:
    def __init__(self, slot: Slot, slots: list[Slot]) -> None:
        self.slot = slot
        self.alone = sum(other.kind == "number" for other in slots) == 1
        self.in_coins = bool(vocabulary.COINS.intersection(slot.cues))
        self.money = self.in_coins or bool(vocabulary.MONEY.intersection(slot.names))
        self.people = bool(vocabulary.SYNONYMS["people"].intersection(slot.names))
        self.year = "year" in slot.names and slot.unit is None
        self.other_units = {other.unit for other in slots if other.unit != slot.unit}
        self.ends = {other.kind for other in slots if other.role == "target"}
        """The kinds of range whose end has a parameter of its own."""

    def find(self, passage: Passage) -> Iterator[Mention]:
        lengths = list(self._lengths(passage))
        yield from lengths
        yield from self._party(passage)
        for amount in self._amounts(passage):
            span = passage.span(amount.start, amount.end)
            if not span or any(span.start in length.span for length in lengths):
                continue
            if (self.slot.many or not _is_part_of_code(passage, amount, span)) and (
                score := self._score(passage, amount, span)
            ) > 0:
                yield replace(self._mention(span, self._value(passage, amount, span), score), shares=self.slot.many)

        if not passage.is_arabic:
            return
        for position, token in enumerate(passage.tokens):
            is_dual = self._is_its_dual(token) and passage.counted.isdisjoint((position - 1, position))
            if is_dual and not any(position in length.span for length in lengths):
                yield Mention(self.slot, range(position, position + 1), 2, ENOUGH)

    def _party(self, passage: Passage) -> Iterator[Mention]:
        """With one parameter for everybody, "2 adults and 2 kids" is four."""
        if not (self.people and self.alone) or self.slot.many or not WORDS.ages.isdisjoint(self.slot.names):
            return
        spans = ((amount, passage.span(amount.start, amount.end)) for amount in passage.amounts)
        groups = [(amount.value or 0, span) for amount, span in spans if span and passage.word(span.stop) in WORDS.ages]
        if len({passage.word(span.stop) for _, span in groups}) == len(groups) > 1:
            whole = range(groups[0][1].start, groups[-1][1].stop + 1)
            yield self._mention(whole, sum(count for count, _ in groups), 4 * ENOUGH)

    def _is_its_dual(self, token: Token) -> bool:
        """Arabic says "two" with an ending. A title in a broken plural shares only its consonants with that."""
        singulars = {dual: token.word.removesuffix(dual) for dual in arabic.DUALS if token.word.endswith(dual)}
        return any(
            stem(cue + dual) in token.keys or (weight >= 1 and skeleton(one) == skeleton(cue) != "")
            for dual, one in singulars.items()
            for cue, weight in self.slot.cues.items()
        )

    def _amounts(self, passage: Passage) -> Iterator[Amount]:
        for amount in passage.amounts:
            is_a_list = all(passage.text[part.end : part.end + 1] in ", " for part in amount.parts)
            if self.slot.many and len(amount.parts) > 1 and is_a_list and not amount.priced:
                yield from (Amount(part.value, part.start, part.end, (part,)) for part in amount.parts)
            elif not (self.slot.many and _is_part_of_code(passage, amount, passage.span(amount.start, amount.end))):
                yield amount

    def _mention(self, span: range, value: float | None, score: float) -> Mention:
        if value is None:
            return Mention(self.slot, span, None, score)
        value = int(value) if value == int(value) else float(value)
        if str(value) in self.slot.schema.get("enum", ()) or self.slot.schema.get("type") == "string":
            return Mention(self.slot, span, str(value) if self.slot.fits(str(value)) else None, score)
        if self.slot.fits(value):
            return Mention(self.slot, span, value, score)
        return Mention(self.slot, span, None, score - 0.3)  # "Twelve guests" where six is the most: ask again.

    def _value(self, passage: Passage, amount: Amount, span: range) -> float | None:
        if amount.value is None or not self.money:
            return amount.value
        unit = normalize(passage.text[amount.end : passage.ends[span.stop - 1]])
        if unit == "m" or passage.word(span.stop) in WORDS.percent:  # A million, or a share of something else.
            return None
        if _DOT_OF_THOUSANDS.fullmatch(normalize(passage.text[amount.start : amount.end])):
            return None
        return round(amount.value * 100, 6) if self.in_coins and amount.priced else amount.value

    def _lengths(self, passage: Passage) -> Iterator[Mention]:
        """Durations and ranges, counted in the parameter's own unit."""
        if (unit := self.slot.unit) is None:
            if vocabulary.LENGTHS.intersection(self.slot.names):
                # With no unit to go by, "2 hours" is 2, and "1 hour 30 minutes" is no one number.
                open_ = (duration for duration in passage.durations if len(duration.amounts) != 1)
                yield from (Mention(self.slot, passage.span(d.start, d.end), None, 2 * ENOUGH) for d in open_)
            return
        for duration in passage.durations:
            span = passage.span(duration.start, duration.end)
            is_plain = (
                duration.amounts.keys() in ({unit}, {"night"}) and span.start in passage.counted and len(span) <= 2
            )
            is_its_own = self.other_units.isdisjoint(duration.amounts) and _is_comparable(unit, duration)
            if is_its_own and not is_plain and passage.timed.isdisjoint(span):
                score = 1.5 + label_before(passage, self.slot, span) + label_after(passage, self.slot, span)
                yield self._mention(span, duration.counted_in(unit), score)
        for found in passage.ranges(bare_hours=False):
            first, last = found.first.value, found.last.value
            counts = unit in ("minute", "hour") if found.first.kind == "time" else "night" in self.slot.names
            if counts and first and last and found.first.kind not in self.ends and not passage.changes:
                length = Duration({"minute": minutes_of(last) - minutes_of(first)}, found.last.start, found.last.end)
                if length.amounts["minute"] > 0:
                    yield self._mention(range(0), length.counted_in(unit), 1.2)

    def _score(self, passage: Passage, amount: Amount, span: range) -> float:
        number = amount.parts[0]
        before = label_before(passage, self.slot, span)
        after = label_after(passage, self.slot, span)
        if unit := passage.text[amount.end : passage.ends[span.stop - 1]].strip("-").lower():  # "4-star", "5kg"
            after += max(self.slot.cues.get(stem(unit), 0), unit.startswith(self.slot.names))
        if self.year:
            return before + (1.5 if 1000 < number.value < 2200 else -1)
        if number.ordinal or (span.start in passage.timed and passage.expecting is None):
            return max(before, after) - 0.5 + (0.8 if after and not number.ordinal else 0)
        previous, following = passage.word(span.start - 1), passage.word(span.stop)
        is_a_part = not WORDS.of_them.isdisjoint([following, passage.word(span.stop + 1) if following == "of" else ""])
        if is_a_part and passage.counted and min(passage.counted) < span.start:  # "6 guests, 2 of them kids"
            return 0
        score = 0.3 + before + 1.3 * after + direction(passage, self.slot, span)
        if amount.priced:
            return score + (1.2 if self.money else -0.5)
        counts_something_else = not (after or passage.is_filler(span.stop) or span.stop in passage.timed)
        if self.people and (previous in WORDS.for_ or stem(previous) in ("party", "group") or following == "of"):
            score += 0 if counts_something_else else ENOUGH
        if passage.word(span.start) == "one" and len(span) == 1 and not after:  # Often a pronoun: "find one".
            return score - 0.25 - 0.5 * before
        if self.alone or self.slot.required:
            score += 0.3 if counts_something_else else 0.7
        return score + (0.4 if self.alone and self.slot.required and not self.people else 0)


def _is_comparable(unit: str, duration: Duration) -> bool:
    """ "A week" says nothing about a slot's minutes, and "an hour" nothing about the nights of a stay."""
    short, long = {"second", "minute", "hour"}, {"hour", "day", "night", "week", "month", "year"}
    said = duration.amounts.keys()
    return said <= short | {"day"} if unit in short else said <= long - {"hour"} or {"day", "hour"} <= said


def _is_part_of_code(passage: Passage, amount: Amount, span: range) -> bool:
    """The digits of "B-1042", "v2" or "10.0.0.1" are no quantity. Those of "5kg" and "4-star" are."""
    before = passage.text[passage.starts[span.start] : amount.start]
    after = passage.text[amount.end : passage.ends[span.stop - 1]]
    return (before != "" and before.isascii() and before.lower() not in WORDS.currencies) or any(
        map(str.isdigit, after)
    )
