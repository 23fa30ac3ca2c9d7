"""Numbers, each for the parameter that its unit, its label or its place in the sentence points at."""

from collections.abc import Iterator

from turnout.extraction import vocabulary
from turnout.extraction.mentions import ENOUGH, Mention, direction, label_after, label_before
from turnout.extraction.passage import Passage
from turnout.extraction.slots import Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.numbers import Number
from turnout.language.words import stem


class Quantities:
    def __init__(self, slot: Slot, slots: list[Slot]) -> None:
        self.slot = slot
        self.alone = sum(other.kind == "number" for other in slots) == 1
        self.money = bool(vocabulary.MONEY.intersection(slot.names))
        self.people = bool(vocabulary.SYNONYMS["people"].intersection(slot.names))
        self.year = "year" in slot.names

    def find(self, passage: Passage) -> Iterator[Mention]:
        for number in passage.numbers:
            span = passage.span(number.start, number.end)
            if not span or _is_part_of_code(passage, number, span):
                continue
            score = self._score(passage, number, span)
            whole = number.value == int(number.value)
            value = int(number.value) if whole else float(number.value)
            if score <= 0:
                continue
            if str(value) in self.slot.schema.get("enum", ()):
                yield Mention(self.slot, span, str(value), score)
            elif self.slot.fits(value):
                yield Mention(self.slot, span, value, score)
            else:  # "Twelve guests" where six is the most: ask again.
                yield Mention(self.slot, span, None, score - 0.3)

        if not passage.is_arabic:
            return
        for cue in self.slot.cues:
            for dual in arabic.DUALS:
                for position in passage.places.get(stem(cue + dual), ()):
                    if passage.word(position).endswith(cue + dual) and position - 1 not in passage.counted:
                        yield Mention(self.slot, range(position, position + 1), 2, ENOUGH)

    def _score(self, passage: Passage, number: Number, span: range) -> float:
        before = label_before(passage, self.slot, span)
        after = label_after(passage, self.slot, span)
        if unit := passage.text[number.end : passage.ends[span.stop - 1]].strip("-").lower():  # "4-star", "5kg"
            after += max(self.slot.cues.get(stem(unit), 0), unit.startswith(self.slot.names))
        if self.year:
            return before + (1.5 if 1000 < number.value < 2200 else -1)
        if number.ordinal or (span.start in passage.timed and passage.expecting is None):
            return max(before, after) - 0.5 + (0.8 if after and not number.ordinal else 0)
        previous, following = passage.word(span.start - 1), passage.word(span.stop)
        priced = previous in WORDS.currencies or following in WORDS.currencies
        score = 0.3 + before + 1.3 * after + direction(passage, self.slot, span)
        if priced:
            return score + (1.2 if self.money else -0.5)
        counts_something_else = not after and not passage.is_filler(span.stop)
        if self.people and (previous in WORDS.for_ or stem(previous) in ("party", "group") or following == "of"):
            score += 0 if counts_something_else else ENOUGH
        if passage.word(span.start) == "one" and not after:  # Often a pronoun: "find one", "the big one".
            return score - 0.25 - 0.5 * before
        if self.alone or self.slot.required:
            score += 0.3 if counts_something_else else 0.7
        return score + (0.4 if self.alone and self.slot.required and not self.people else 0)


def _is_part_of_code(passage: Passage, number: Number, span: range) -> bool:
    """The digits of "B-1042", "v2" or "10.0.0.1" are no quantity. Those of "5kg" and "4-star" are."""
    before = passage.text[passage.starts[span.start] : number.start]
    after = passage.text[number.end : passage.ends[span.stop - 1]]
    return (before != "" and before.isascii()) or any(map(str.isdigit, after))
