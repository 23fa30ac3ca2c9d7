"""A tool's examples, with each token labelled by the argument that it spells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from turnout.catalog import Tool
from turnout.extraction.passage import Passage, Token, tokenize
from turnout.extraction.slots import Slot

FRAME = 0
"""The label of a token that is in no value. The slots are numbered from 1."""

_MOST_EXAMPLES = 60  # These two bound the time that a tool's first use takes.
_LONGEST_EXAMPLE = 60
_ANY_NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)  # What matters is where an example's dates are, not which they are.


@dataclass(frozen=True)
class LabelledExample:
    passage: Passage
    labels: list[int]

    @property
    def seen(self) -> Counter[tuple[str, int]]:
        return Counter(set(zip((token.key for token in self.passage.tokens), self.labels, strict=True)))


def label_examples(tool: Tool, slots: Sequence[Slot]) -> list[LabelledExample]:
    examples = []
    for example in [example for example in tool.examples if example.arguments is not None][:_MOST_EXAMPLES]:
        passage = Passage(example.text, _ANY_NOON)
        if not 0 < len(passage.tokens) <= _LONGEST_EXAMPLE:
            continue
        labels = [FRAME] * len(passage.tokens)
        shown = [(text, label) for label, slot in enumerate(slots, 1) for text in slot.texts_in(example.arguments)]
        for text, label in sorted(shown, key=lambda entry: -len(entry[0])):
            if span := _locate(passage.tokens, tokenize(text)):
                labels[span.start : span.stop] = [label] * len(span)
        examples.append(LabelledExample(passage, labels))
    return examples


def _locate(tokens: Sequence[Token], value: Sequence[Token]) -> range | None:
    spans = [range(start, start + len(value)) for start in range(len(tokens) - len(value) + 1)]
    for span in spans:
        if all(tokens[position].word == token.word for position, token in zip(span, value, strict=True)):
            return span
    for span in spans:  # The example may write the value with a particle that the argument leaves out.
        if all(tokens[position].keys & token.keys for position, token in zip(span, value, strict=True)):
            return span
    return None


def learn_synonyms(tool: Tool, slot: Slot, common: frozenset[str]) -> list[tuple[str, str]]:
    """Each option with a word for it: the one word that an example of that option shares with no other example."""
    uses: dict[str, set[tuple[str, ...]]] = {}
    shown = []
    for example in tool.examples[:_MOST_EXAMPLES]:
        values = tuple(slot.texts_in(example.arguments))
        passage = Passage(example.text, _ANY_NOON)
        for token in passage.tokens:
            uses.setdefault(token.key, set()).add(values)
        if len(values) == 1 and values[0] in slot.schema.get("enum", ()):
            shown.append((values, passage, {token.key for token in tokenize(str(example.arguments))}))
    learned = []
    for values, passage, spelled in shown:
        telling = [
            token.word
            for position, token in enumerate(passage.tokens)
            if not token.filler and uses[token.key] == {values} and position not in passage.timed | passage.counted
            if token.key not in common and token.key not in spelled
        ]
        if len(telling) == 1 and not any(token.key in passage.places for token in tokenize(values[0])):
            learned.append((values[0], telling[0]))
    return learned
