"""Free text, learned from a tool's examples that show their arguments."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from turnout.extraction import vocabulary
from turnout.extraction.chain import Chain
from turnout.extraction.labelled_examples import FRAME, LabelledExample
from turnout.extraction.mentions import ENOUGH, Mention
from turnout.extraction.passage import Passage, runs
from turnout.extraction.slots import Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.words import stem

_LEAST_BELIEF = 0.3  # Below a half, so that a close runner-up is offered too.
_SMALL_WORDS = ("mark", "filler", "article", "preposition")


class Tagger:
    def __init__(
        self,
        slots: Sequence[Slot],
        examples: Sequence[LabelledExample],
        common: frozenset[str],
        propose: Callable[[Passage], list[Mention]],
    ) -> None:
        """`propose` is what the schema alone makes of a text. The examples show how far to trust it."""
        self.slots, self._common = slots, common
        self._seen = sum((example.seen for example in examples), Counter[tuple[str, int]]())
        values = [(example.passage, span, label) for example in examples for label, span in runs(example.labels)]
        self._taught = Counter(label for _, _, label in values)
        self._openers = {(_opener(passage, span), label) for passage, span, label in values}
        self._firsts = {(_shape(passage, span[0]), label) for passage, span, label in values}
        self._lasts = {(_shape(passage, span[-1]), label) for passage, span, label in values}
        # Each example is described as a new message would be: by what the other examples know of its words.
        texts = [self._describe(item.passage, propose(item.passage), self._seen - item.seen) for item in examples]
        self._chain = Chain(texts, [example.labels for example in examples], len(slots) + 1, _prior(slots))

    def find(self, passage: Passage, proposed: list[Mention]) -> Iterator[Mention]:
        if not passage.tokens:
            return
        beliefs = self._chain.marginals(self._describe(passage, proposed, self._seen))
        typed = {position for mention in proposed if mention.slot not in self.slots for position in mention.span}
        quotes = {position: quote for quote in passage.quotes for position in quote}
        for best, run in runs(beliefs.argmax(axis=1).tolist()):
            if best == FRAME or not (span := self._trim(passage, run, best, typed)):
                continue
            quote = quotes.get(span[0])
            whole = quote if quote and span[-1] in quote else span
            # A close runner-up is offered too, in case another stretch suits the best label better.
            for label, belief in enumerate(beliefs[span.start : span.stop].mean(axis=0).tolist()):
                if label != FRAME and belief > _LEAST_BELIEF and self._is_grounded(passage, span, label):
                    slot = self.slots[label - 1]
                    yield Mention(slot, whole, slot.as_written(passage.raw(whole)), ENOUGH + 0.1 + 2 * belief)

    def _trim(self, passage: Passage, span: range, label: int, typed: set[int]) -> range:
        """Drops other values at the edges, and small words unless the examples' values have such words there too."""

        def is_loose(position: int, usual: set[tuple[str, int]]) -> bool:
            shape = _shape(passage, position)
            return position in typed or (shape in _SMALL_WORDS and (shape, label) not in usual)

        while span and is_loose(span[0], self._firsts):
            span = span[1:]
        while span and is_loose(span[-1], self._lasts):
            span = span[:-1]
        return span

    def _is_grounded(self, passage: Passage, span: range, label: int) -> bool:
        """One or two examples teach only their own words, and the word that led up to them."""
        keys = [token.key for token in passage.tokens[span.start : span.stop]]
        if all(self._seen[key, label] for key in keys):
            return True
        if self._common.issuperset(keys) and not any(self._seen[key, label] for key in keys):
            return False  # "Add a task" names no task.
        return self._taught[label] > 2 or (_opener(passage, span), label) in self._openers

    def _describe(self, passage: Passage, proposed: list[Mention], seen: Counter[tuple[str, int]]) -> list[list[str]]:
        tokens = passage.tokens
        keys = ["^", *(token.key for token in tokens), "$"]
        shapes = ["^", *_shapes(passage), "$"]
        framing = [token.filler or seen[token.key, FRAME] > 0 for token in tokens]
        described, opener = [], "^"
        for position, token in enumerate(tokens):
            before, shape, after = shapes[position : position + 3]
            features = [f"seen {label}" for label in range(len(self.slots) + 1) if seen[token.key, label]] or ["unseen"]
            features += ["any", f"word {token.key}", f"starts {token.word[:2]}", f"ends {token.word[-2:]}"]
            features += [f"-1 {keys[position]}", f"+1 {keys[position + 2]}", f"after {opener}"]
            features += [shape, f"-1 is {before}", f"+1 is {after}", f"{shape} after {opener}"]
            features += [f"{shape} follows {before}", f"{shape} precedes {after}"]
            described.append(features)
            opener = token.key if framing[position] else opener
        closer = "$"
        for position in reversed(range(len(tokens))):
            described[position].append(f"before {closer}")
            closer = tokens[position].key if framing[position] else closer
        for mention in proposed:
            name = f"proposed {self.slots.index(mention.slot) + 1}" if mention.slot in self.slots else "typed"
            for position in mention.span:
                described[position].append(name)
        return described


def _opener(passage: Passage, span: range) -> str:
    """The word that leads up to a value: "name" in "the name is Dana"."""
    before = [passage.word(span.start - back) for back in (1, 2, 3)]
    return next((word for word in before if word not in vocabulary.LINKS), "")


def _prior(slots: Sequence[Slot]) -> dict[tuple[str, int], float]:
    """What is believed before any example is read."""
    prior = {("typed", FRAME): 3.0, (f"seen {FRAME}", FRAME): 2.0, ("proper", FRAME): -1.0}
    prior |= {(shape, FRAME): 1.0 for shape in _SMALL_WORDS}
    for label, slot in enumerate(slots, 1):
        weights = {f"seen {label}": 2.0, f"proposed {label}": 1.0, "timed": -2.0}
        if slot.topic == "moment":
            weights |= {"timed": 3.0, "plain": -1.0, "proper": -1.0}
        if slot.topic in ("title", "person", "place"):
            weights |= {"proper": 1.0, "plain": -1.0}
        if slot.topic == "place":
            weights |= {"any": -0.7} | {f"after {stem(word)}": 1.5 for word in sorted(WORDS.at_place)}
        prior |= {(name, label): weight for name, weight in weights.items()}
    return prior


def _shapes(passage: Passage) -> list[str]:
    shapes = [_shape(passage, position) for position in range(len(passage.tokens))]
    for position in passage.inside_names([shape == "proper" for shape in shapes]):
        shapes[position] = "proper"
    return shapes


def _shape(passage: Passage, position: int) -> str:
    token = passage.tokens[position]
    if position in passage.timed:
        return "timed"
    if position in passage.counted:
        return "number"
    if token.is_mark:
        return "mark"
    if (token.raw[0].isupper() and position and token.word != "i") or (token.word.isascii() and passage.is_arabic):
        return "proper"
    if token.word in WORDS.articles:
        return "article"
    if token.word in vocabulary.PREPOSITIONS:
        return "preposition"
    return "filler" if token.filler else "plain"
