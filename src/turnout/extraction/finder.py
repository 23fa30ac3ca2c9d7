"""All that is prepared once for a tool, to list what a message may say about its parameters."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from turnout.catalog import Tool
from turnout.extraction.assignment import assign
from turnout.extraction.choices import Choices, Switch
from turnout.extraction.elements import read_arrays
from turnout.extraction.labelled_examples import FRAME, label_examples, learn_synonyms
from turnout.extraction.mentions import ENOUGH, Mention
from turnout.extraction.passage import Passage, tokenize
from turnout.extraction.patterns import Patterns
from turnout.extraction.phrases import Phrases, find_phrases
from turnout.extraction.quantities import Quantities
from turnout.extraction.slots import Slot, content_stems, read_slots
from turnout.extraction.steps import find_steps
from turnout.extraction.tagger import Tagger
from turnout.extraction.times import find_times
from turnout.extraction.vocabulary import WORDS
from turnout.extraction.whole_texts import whole_texts
from turnout.language.words import spell_out, words

_MANY_EXAMPLES = 6  # From here on the tagger knows better than the schema.


class Finder:
    def __init__(self, tool: Tool) -> None:
        self.slots = slots = read_slots(tool)
        purpose = frozenset(content_stems(f"{spell_out(tool.id)} {tool.title or ''} {tool.description}"))
        self.common = purpose | {key for slot in slots for key, weight in slot.cues.items() if weight > 0.5}
        """The words that frame this tool's values."""
        self.arrays = list(read_arrays(tool))
        self.moves = not WORDS.changing.isdisjoint(words(f"{spell_out(tool.id)} {tool.title or ''} {tool.description}"))
        self._texts = [Phrases(slot, slots, self.common) for slot in slots if slot.kind == "text"]
        self._typed: list[Callable[[Passage], Iterable[Mention]]] = []
        for slot in slots:
            if slot.kind == "choice":
                self._typed.append(Choices(slot, self.common, learn_synonyms(tool, slot, self.common)).find)
            elif slot.kind == "boolean":
                self._typed.append(Switch(slot, slots, frozenset(content_stems(spell_out(tool.id)))).find)
            elif slot.kind == "number":
                self._typed.append(Quantities(slot, slots).find)
            elif slot.kind == "pattern":
                self._typed.append(Patterns(slot).find)
        self._tagger = None
        texts = [slot for slot in slots if slot.kind == "text"]
        examples = label_examples(tool, texts) if texts else []
        openers = (token for example in tool.examples for token in tokenize(example.text)[:1])
        self._framing = frozenset(token.key for token in openers).union(
            key for example in examples for key, label in example.seen if label == FRAME
        )
        if any(any(example.labels) for example in examples):
            self._tagger = Tagger(
                texts, examples, self.common, lambda passage: _best(passage, self._from_schema(passage, {}))
            )
        self._doubt = 0.5 if len(examples) >= _MANY_EXAMPLES else 0
        """With many examples, a guess from the schema alone counts for less."""

    def find(self, passage: Passage, values: Mapping[Slot, Any]) -> list[Mention]:
        mentions = list(self._from_schema(passage, values))
        if self._tagger:
            learned = self._tagger.find(passage, _best(passage, mentions))
            doubted = (replace(m, score=m.score - self._doubt) if m.slot.kind == "text" else m for m in mentions)
            mentions = [*learned, *doubted]
        if self._texts:
            mentions = list(whole_texts(passage, mentions, self.slots, self.common, self._framing))
        return [mention for mention in mentions if passage.secrets.isdisjoint(mention.span)]

    def _from_schema(self, passage: Passage, values: Mapping[Slot, Any]) -> Iterator[Mention]:
        typed = [mention for find in self._typed for mention in find(passage)]
        yield from typed
        yield from find_steps(passage, values) if values else ()
        for slot in self.slots:
            if slot.kind in ("date", "time"):
                yield from find_times(passage, slot, values.get(slot), self.slots, moves=self.moves)
        if self._texts:
            options = {at for m in typed if m.slot.kind == "choice" and m.score >= ENOUGH for at in m.span}
            phrases = find_phrases(passage, self.common, options)
            for text in self._texts:
                yield from text.find(passage, phrases)


def _best(passage: Passage, mentions: Iterable[Mention]) -> list[Mention]:
    return [mention for chosen in assign(passage, mentions).chosen.values() for mention in chosen]


_finders: WeakKeyDictionary[Tool, Finder] = WeakKeyDictionary()


def finder_for(tool: Tool) -> Finder:
    if tool not in _finders:
        _finders[tool] = Finder(tool)
    return _finders[tool]
