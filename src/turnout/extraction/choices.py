"""Enums, by value, label or synonym, and booleans, by the words of their names."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from turnout.extraction import vocabulary
from turnout.extraction.mentions import Mention, support
from turnout.extraction.passage import Passage, tokenize
from turnout.extraction.slots import Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.arabizi import Spellings, is_english
from turnout.language.en.morphology import DERIVING
from turnout.language.negation import without_negated
from turnout.language.words import is_typo, spell_out, stem

# A label as written, a misspelt one and a word of one are enough; an everyday word needs support.
_EXACT, _NEAR, _PART, _EVERYDAY = 2.0, 1.5, 1.1, 0.3
_PARTICLE_REACH = 5  # Tokens between "turn" and its "on".
_SHORTEST_MISTYPED = 6  # Letters. One slip away from a shorter label is often another word.


class Choices:
    def __init__(self, slot: Slot, common: frozenset[str], learned: list[tuple[str, str]]) -> None:
        self.slot = slot
        self.labels: dict[str, list[tuple[tuple[str, ...], Any]]] = {}
        """By the stem of their first word."""
        owners: dict[str, list[Any]] = {}
        for value, label in [*_labels(slot), *([] if "x-labels" in slot.schema else learned)]:
            tokens = [token for token in tokenize(label) if not token.is_mark]
            if not tokens:
                continue
            spelled = tuple(token.word for token in tokens)
            pieces = tuple(piece for word in spelled for piece in word.replace("'", "").split("-") if piece)
            for form in {spelled, pieces or spelled, ("".join(pieces or spelled),)}:
                self.labels.setdefault(stem(form[0]), []).append((form, value))
            for key in {stem(token.word) for token in tokens if not token.filler and len(token.word) > 2}:
                if value not in owners.setdefault(key, []):
                    owners[key].append(value)
        self.parts = {key: values[0] for key, values in owners.items() if len(values) == 1 and key not in common}
        """Words that only one option has, such as "Delta" for "Delta Airlines"."""
        self.sounds = Spellings(word for entries in self.labels.values() for form, _ in entries for word in form)
        self.by_initial: dict[str, list[tuple[str, Any]]] = {}
        for form, value in (entry for entries in self.labels.values() for entry in entries):
            if len(form) == 1 and len(form[0]) >= 5 and form[0].isalpha():
                self.by_initial.setdefault(form[0][0], []).append((form[0], value))

    def find(self, passage: Passage) -> Iterator[Mention]:
        heard = passage.respelled(self._by_sound)
        for position in range(len(passage.tokens)):
            for length, value, score in self._at(heard, position):
                if heard.tokens[position] is not passage.tokens[position] and not passage.has_arabic:
                    score = _EVERYDAY  # "West" sounds like the Arabic for "medium".
                span = range(position, position + length)
                # The longer label wins: "premium economy" is not "economy".
                yield Mention(
                    self.slot, span, value, score + 0.5 * (length - 1) + 0.4 * support(passage, self.slot, span)
                )

    def _by_sound(self, word: str) -> str | None:
        if not word.isascii() or word in self.sounds.latin or is_english(word):
            return None
        return self.sounds.find(word, True)

    def _at(self, passage: Passage, position: int) -> Iterator[tuple[int, Any, float]]:
        token = passage.tokens[position]
        found = False
        for key in sorted({*token.keys, *arabic.bases(token.word)}):
            for form, value in self.labels.get(key, ()):
                rest = enumerate(form[1:], position + 1)
                if len(form) > 1 and all(stem(word) in passage.keys(index) for index, word in rest):
                    found = True
                    yield len(form), value, _EXACT
                elif len(form) == 1 and key in token.keys:
                    found = True
                    yield 1, value, self._single(passage, position, form[0], value)
        for form, value in self.labels.get(stem(token.word + passage.word(position + 1)), ()):
            # Two small words make a short label by chance: "a head".
            is_telling = len(form[0]) > 5 or not (token.filler or passage.is_filler(position + 1))
            if len(form) == 1 and position + 1 < len(passage.tokens) and is_telling:
                yield 2, value, _NEAR  # "hair cut"
        if found or token.filler:
            return
        if token.word.startswith(arabic.ONTO):
            yield from (
                (1, value, _NEAR)
                for form, value in self.labels.get(stem(token.word[1:]), ())
                if form == (token.word[1:],)
            )
        bare = token.word.removeprefix(arabic.ARTICLE)
        for label, value in self.by_initial.get(bare[:1], ()):
            if (len(label) >= _SHORTEST_MISTYPED and is_typo(bare, label)) or _is_derived(bare, label):
                yield 1, value, _NEAR
        for key in token.keys & self.parts.keys():
            named = token.raw[0].isupper() and not passage.opens_sentence(position)
            labelled = support(passage, self.slot, range(position, position + 1)) > 0
            yield 1, self.parts[key], _PART if named or labelled or self.slot.required else _EVERYDAY

    def _single(self, passage: Passage, position: int, label: str, value: Any) -> float:
        """A label that is also an everyday word, such as "US" or "all", needs more evidence."""
        token = passage.tokens[position]
        if label in ("on", "off", "up", "down"):
            return _PART
        if not token.filler and len(label) > 1 and not label.isdigit():
            # A shared stem is not enough in English: "acted" is no "action".
            inflected = not label.isascii() or label.rstrip("esy") in token.word.replace("-", "")
            if token.word == label:
                return _EXACT
            return _EXACT - 0.1 if inflected and label != f"{token.word}y" else _EVERYDAY
        as_written = token.raw == value and token.raw.isupper() and token.raw != "I"
        if as_written and not passage.opens_sentence(position):
            return _NEAR
        return _EVERYDAY + 0.6 * support(passage, self.slot, range(position, position + 1))


def _labels(slot: Slot) -> Iterator[tuple[Any, str]]:
    labels = {str(value): entry for value, entry in slot.schema.get("x-labels", {}).items()}
    for value in slot.schema.get("enum") or [slot.schema.get("const")]:
        if isinstance(value, str | int | float):
            yield value, str(value)
            yield value, spell_out(str(value))
        for synonyms in labels.get(str(value), {}).values():
            for label in [synonyms] if isinstance(synonyms, str) else synonyms:
                yield value, str(label)


def _is_derived(word: str, label: str) -> bool:
    """As "musical" is from "music", and "luxurious" from "luxury"."""
    base = label.rstrip("ey")
    return word.startswith(base) and word[len(base) :] in DERIVING


class Switch:
    def __init__(self, slot: Slot, slots: list[Slot], action: frozenset[str]) -> None:
        self.slot = slot
        used = Counter(key for other in slots if other.path != slot.path for key in other.names)
        own = [key for key in slot.names if key not in vocabulary.PLAIN_NAMES and key not in used]
        self.keys = {key for key in own if key not in action} or set(own)
        self.keys |= {key for key, weight in slot.cues.items() if weight > 0.8 and key not in {*slot.names, *used}}

        self.is_the_state = vocabulary.STATES.issuperset(slot.names) and sum(s.kind == "boolean" for s in slots) == 1

    def find(self, passage: Passage) -> Iterator[Mention]:
        if self.is_the_state and (switched := list(self._switched(passage))):
            yield from (
                switched[:1]
                if len({mention.value for mention in switched}) == 1
                else [replace(switched[0], value=None)]
            )
            return
        for position in sorted({position for key in self.keys for position in passage.places.get(key, ())}):
            span = range(position, position + 1)
            while passage.keys(span.stop) & self.keys and len(span) < 4:
                span = range(position, span.stop + 1)
            if any(passage.word(near) in WORDS.indifference for near in range(position - 3, span.stop + 3)):
                continue
            yield Mention(self.slot, span, as_option(self.slot, _is_on(passage, span)), _PART + 0.5 * (len(span) - 1))

    def _switched(self, passage: Passage) -> Iterator[Mention]:
        """ "Turn roaming off" says it with no word of the parameter's name. The "on" of "on Friday" does not."""
        for position, token in enumerate(passage.tokens):
            forms = {token.word} if token.word.isascii() else {token.word, *arabic.without_endings(token.word)}
            turns = len(passage.tokens) <= 2 or any(
                passage.word(near) in WORDS.turning for near in range(position - _PARTICLE_REACH, position)
            )
            is_a_preposition = passage.word(position + 1) in WORDS.articles or position + 1 in passage.timed
            if token.word == "on" and (
                not turns or (is_a_preposition and passage.word(position - 1) not in WORDS.turning)
            ):
                continue
            if forms & (WORDS.enabling | WORDS.disabling):
                span = range(position, position + 1)
                value = (
                    None
                    if without_negated(passage.text) != passage.text
                    else as_option(self.slot, bool(forms & WORDS.enabling))
                )
                yield Mention(self.slot, span, value, _NEAR)


def _is_on(passage: Passage, span: range) -> bool:
    after = span.stop + (passage.word(span.stop) in (":", "=", "is", "to"))
    word = passage.word(after)
    if word in WORDS.on | WORDS.off and (after > span.stop or word in ("off", "false")):
        return word in WORDS.on
    before = {passage.word(span.start - 1), passage.word(span.start - 2), passage.word(span.start).split("-")[0]}
    return not (passage.negates(span) or before & WORDS.switching_off)


def as_option(slot: Slot, on: bool) -> Any:
    """Some schemas spell a boolean as the texts "true" and "false"."""
    return next((option for option in slot.schema.get("enum", ()) if str(option).lower() == str(on).lower()), on)
