"""Arrays of objects, such as the lines of an order: "two lattes and a tea"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from turnout.catalog import Tool
from turnout.extraction.assignment import Assignment
from turnout.extraction.passage import Passage
from turnout.extraction.schemas import alternatives
from turnout.extraction.slots import Slot, read_slots
from turnout.extraction.vocabulary import WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.text import COMMAS, SENTENCE_ENDS

_JOINTS = frozenset({*COMMAS, "+", "&"}) | SENTENCE_ENDS | WORDS.adding
_MOST_ELEMENTS = 30


@dataclass(frozen=True, eq=False)
class Elements:
    """One array of objects."""

    name: str
    reader: Tool
    """A tool whose parameters are one element's fields, less the counter and a key of free text."""
    key: Slot
    """The field that says what an element is."""
    counter: Slot | None

    def find(
        self, passage: Passage, taken: set[int], common: frozenset[str], read: Callable[[Tool, str], Assignment]
    ) -> Iterator[tuple[dict[str, Any], bool]]:
        """Each element that the message names, and whether it is refused. `taken` are other parameters' tokens."""
        last = None
        for piece in _pieces(passage)[:_MOST_ELEMENTS]:
            free = [position for position in piece if position not in taken]
            if not free:
                continue
            found = read(self.reader, passage.raw(piece))
            element = {slot.name: mentions[0].value for slot, mentions in found.chosen.items()}
            refused = {mention.slot.name: mention.value for mention in found.refused}
            free = [position for position in free if position - piece.start not in found.taken]
            count = _count(passage, free)
            if self.key.kind == "text" and (count or self._continues(passage, piece)):
                element |= self._named(passage, free, common)
            if self.key.name in element or self.key.name in refused:
                if self.counter and count:
                    element[self.counter.name] = count[0]
                is_refused = self.key.name not in element or passage.word(piece.start) in WORDS.off
                if last and not is_refused and passage.corrects(range(count[1] if count else piece.start, piece.stop)):
                    yield last, True
                yield (last := refused | element), is_refused

    def _continues(self, passage: Passage, piece: range) -> bool:
        """With no count, free text is an element only beside one that has a count: "2 apples and milk"."""
        return passage.word(piece.start - 1) in WORDS.adding | {*COMMAS} and any(
            at < piece.start for at in passage.counted
        )

    def _named(self, passage: Passage, free: Sequence[int], common: frozenset[str]) -> dict[str, str]:
        """The first run of telling words, with any "of" inside it: "loaf of bread"."""
        count = _count(passage, free)
        telling = [
            at for at in free if not (passage.is_filler(at) or at in passage.counted or passage.keys(at) & common)
        ]
        after = [at for at in telling if count and at > count[1]]
        telling = after if after or (count and passage.word(count[1]) in WORDS.one) else telling  # "Apples x2"
        kept = sorted({*telling, *(at + 1 for at in telling if passage.word(at + 1) == "of" and at + 2 in telling)})
        for _, run in groupby(enumerate(kept), lambda entry: entry[1] - entry[0]):
            positions = [position for _, position in run]
            return {self.key.name: passage.raw(range(positions[0], positions[-1] + 1))}
        return {}


def read_arrays(tool: Tool) -> Iterator[Elements]:
    definitions = {key: tool.input[key] for key in ("$defs", "definitions") if key in tool.input}
    for name, declared in tool.input["properties"].items():
        arrays = (form for form in alternatives(declared, tool.input) if form.get("type") == "array")
        items = (item for array in arrays for item in alternatives(array.get("items"), tool.input))
        if (item := next((item for item in items if item.get("properties")), None)) is None:
            continue
        element = replace(tool, input=definitions | item, examples=())
        slots = sorted(
            (s for s in read_slots(element) if len(s.path) == 1 and not s.many), key=lambda s: not s.required
        )
        key = next((slot for slot in slots if slot.kind in ("choice", "pattern", "text")), None)
        counter = next((slot for slot in slots if slot.is_a_count), None)
        if key and (counter or key.kind != "text"):
            own = {slot.name for slot in (counter, key) if slot and slot.kind in ("number", "text")}
            fields = {field: schema for field, schema in item["properties"].items() if field not in own}
            yield Elements(name, replace(element, input=element.input | {"properties": fields}), key, counter)


def _pieces(passage: Passage) -> list[range]:
    """The message cut at each comma and "and" that is no part of a value."""
    pieces, start = [], 0
    inside = {position for span in (*passage.long_amounts, *passage.quotes) for position in span[1:]}
    for position, token in enumerate(passage.tokens):
        if position not in inside and token.word in _JOINTS:
            pieces.append(range(start, position))
            start = position + 1
        elif position not in inside and arabic.has_and(token.word):
            pieces.append(range(start, position))
            start = position
    return [piece for piece in [*pieces, range(start, len(passage.tokens))] if piece]


def _count(passage: Passage, free: Sequence[int]) -> tuple[float | None, int] | None:
    """How many, and the token that says so: "two", "x2", "a"."""
    for amount in passage.amounts:
        span = passage.span(amount.start, amount.end)
        is_a_count = not (amount.priced or amount.parts[0].ordinal or span.start in passage.timed)
        if span.start in free and is_a_count and passage.word(span.start - 1) not in WORDS.for_:
            return amount.value, span[-1]
    for position in free:
        word = passage.word(position)
        if word[0] in "x×" and word[1:].isdecimal() and len(word) < len("x1000"):
            return int(word[1:]), position
    return next(((1, position) for position in reversed(free) if passage.word(position) in WORDS.one), None)
