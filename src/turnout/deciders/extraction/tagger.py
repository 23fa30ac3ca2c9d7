"""Free text, learned from a tool's examples that show their arguments."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from turnout.catalog import Tool
from turnout.deciders.extraction.chain import Chain
from turnout.deciders.extraction.draft import value_of
from turnout.deciders.extraction.mentions import ENOUGH, Mention
from turnout.deciders.extraction.passage import Passage, Token, tokenize
from turnout.deciders.extraction.slots import Slot
from turnout.language.words import stem

_MOST_EXAMPLES = 60
_LONGEST_EXAMPLE = 60
_ANY_NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)  # Only where an example's dates are matters, not what they are.
_FRAME = 0
"""The label of a token that is in no value."""
LEX, PROP, TYPED, TIMED, THR = 2.0, 1.0, 3.0, 1.5, 0.3


@dataclass(frozen=True)
class Lesson:
    passage: Passage
    labels: list[int]

    @property
    def seen(self) -> Counter[tuple[str, int]]:
        return Counter(
            {(stem(token.word), label) for token, label in zip(self.passage.tokens, self.labels, strict=True)}
        )


def read_lessons(tool: Tool, slots: Sequence[Slot]) -> list[Lesson]:
    """Labels each example's tokens with the number of the slot, from 1, whose value they spell."""
    lessons = []
    for example in [example for example in tool.examples if example.arguments is not None][:_MOST_EXAMPLES]:
        passage = Passage(example.text, _ANY_NOON)
        labels = [_FRAME] * len(passage.tokens)
        values = [
            (item, label) for label, slot in enumerate(slots, 1) for item in _texts(slot, example.arguments or {})
        ]
        for value, label in sorted(values, key=lambda entry: -len(entry[0])):
            if span := _locate(passage.tokens, tokenize(value)):
                labels[span.start : span.stop] = [label] * len(span)
        if 0 < len(labels) <= _LONGEST_EXAMPLE:
            lessons.append(Lesson(passage, labels))
    return lessons


def _texts(slot: Slot, arguments: dict[str, object]) -> list[str]:
    value = value_of(slot, arguments)
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def _locate(tokens: Sequence[Token], value: Sequence[Token]) -> range | None:
    spans = [range(start, start + len(value)) for start in range(len(tokens) - len(value) + 1)]
    for span in spans:
        if all(tokens[position].word == token.word for position, token in zip(span, value, strict=True)):
            return span
    for span in spans:  # The example may write the value with a particle that the argument leaves out.
        if all(tokens[position].keys & token.keys for position, token in zip(span, value, strict=True)):
            return span
    return None


class Tagger:
    def __init__(
        self, slots: Sequence[Slot], lessons: Sequence[Lesson], propose: Callable[[Passage], list[Mention]]
    ) -> None:
        """`propose` is what the schema alone makes of a text. The examples show how far to trust it."""
        self.slots = slots
        self._seen = sum((lesson.seen for lesson in lessons), Counter[tuple[str, int]]())
        self._openers = {
            (lesson.passage.word(position - 1), label)
            for lesson in lessons
            for position, label in enumerate(lesson.labels)
        }
        self._taught = Counter(label for lesson in lessons for label in set(lesson.labels))
        prior = {
            ("typed", _FRAME): TYPED,
            (f"seen {_FRAME}", _FRAME): LEX,
            ("filler", _FRAME): 1.0,
            ("mark", _FRAME): 1.0,
        }
        for label, slot in enumerate(slots, 1):
            prior[f"seen {label}", label] = LEX
            prior[f"proposed {label}", label] = PROP
            prior["timed", label] = TIMED if slot.topic == "moment" else 0
        # Each example is described as a new message would be: by what the other examples know of its words.
        texts = [self._describe(item.passage, propose(item.passage), self._seen - item.seen) for item in lessons]
        self._chain = Chain(texts, [lesson.labels for lesson in lessons], len(slots) + 1, prior)

    def find(self, passage: Passage, proposed: list[Mention]) -> Iterator[Mention]:
        if not passage.tokens:
            return
        beliefs = self._chain.marginals(self._describe(passage, proposed, self._seen))
        labels: list[int] = beliefs.argmax(axis=1).tolist()
        for label, group in groupby(range(len(labels)), labels.__getitem__):
            positions = list(group)
            while positions and not any(map(str.isalnum, passage.word(positions[-1]))):
                positions.pop()
            while positions and not any(map(str.isalnum, passage.word(positions[0]))):
                positions.pop(0)
            if label == _FRAME or not positions:
                continue
            span = range(positions[0], positions[-1] + 1)
            belief = float(beliefs[positions, label].mean())
            if belief > THR and self._is_grounded(passage, span, label):
                yield Mention(self.slots[label - 1], span, passage.raw(span), ENOUGH + 2 * belief)

    def _is_grounded(self, passage: Passage, span: range, label: int) -> bool:
        """One or two examples teach only their own words, and the word that led up to them."""
        if self._taught[label] > 2:
            return True
        known = any(self._seen[stem(passage.word(position)), label] for position in span)
        return known or (passage.word(span.start - 1), label) in self._openers

    def _describe(self, passage: Passage, proposed: list[Mention], seen: Counter[tuple[str, int]]) -> list[list[str]]:
        keys = [stem(token.word) for token in passage.tokens]
        roles = [[label for label in range(len(self.slots) + 1) if seen[key, label]] for key in keys]
        shapes = [_shape(passage, position) for position in range(len(keys))]
        framing = [_FRAME in role or token.filler for role, token in zip(roles, passage.tokens, strict=True)]
        around = ["^", "^", *keys, "$", "$"]
        outline = ["^", *shapes, "$"]
        described, opener = [], "^"
        for position, key in enumerate(keys):
            features = ["any", f"word {key}", shapes[position], f"after {opener}"]
            features += [f"seen {label}" for label in roles[position]] or ["unseen"]
            features += [f"-1 {around[position + 1]}", f"+1 {around[position + 3]}"]
            features += [f"-2 {around[position]}", f"+2 {around[position + 4]}"]
            features += [f"-1 {outline[position]}", f"+1 {outline[position + 2]}"]
            described.append(features)
            opener = key if framing[position] else opener
        closer = "$"
        for position in reversed(range(len(keys))):
            described[position].append(f"before {closer}")
            closer = keys[position] if framing[position] else closer
        for mention in proposed:
            name = f"proposed {self.slots.index(mention.slot) + 1}" if mention.slot in self.slots else "typed"
            for position in mention.span:
                described[position].append(name)
        return described


def _shape(passage: Passage, position: int) -> str:
    token = passage.tokens[position]
    if position in passage.timed:
        return "timed"
    if position in passage.counted:
        return "number"
    if not any(map(str.isalnum, token.word)):
        return "mark"
    if (token.raw[0].isupper() and position and token.word != "i") or (token.word.isascii() and passage.is_arabic):
        return "proper"
    return "filler" if token.filler else "plain"
