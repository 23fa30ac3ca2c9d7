"""Free text, found from the schema alone: quotations, proper names, codes, and words beside a parameter's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from turnout.extraction.mentions import Mention, direction, label_after, label_before, role_of
from turnout.extraction.passage import Passage, runs, tokenize
from turnout.extraction.slots import Slot
from turnout.extraction.vocabulary import WORDS
from turnout.language.ar import morphology as arabic
from turnout.language.arabizi import is_english
from turnout.language.text import COMMAS, SENTENCE_ENDS

Shape: TypeAlias = Literal["quoted", "proper", "code", "number", "moment", "plain"]

# How likely each shape is to be a value at all, and what a slot's topic adds. `ENOUGH` is 1.
_BASE: dict[Shape, float] = {"quoted": 1.0, "proper": 0.6, "code": 0.6, "number": 0.0, "moment": -0.3, "plain": 0.1}
_AFFINITY: dict[tuple[str | None, Shape], float] = {
    ("id", "code"): 0.6,
    ("id", "number"): 0.5,
    ("id", "plain"): -0.6,
    ("id", "proper"): -0.2,
    ("moment", "moment"): 1.8,
    ("moment", "number"): 0.5,
    ("moment", "proper"): -0.6,
    ("moment", "plain"): -0.6,
    ("place", "code"): -0.3,
    ("place", "number"): -1.0,
    ("person", "number"): -1.0,
    ("person", "moment"): -1.0,
    ("title", "quoted"): 0.3,
    ("title", "proper"): 0.15,
    ("title", "plain"): -0.15,
    ("prose", "quoted"): 0.4,
    ("prose", "proper"): -0.4,
    ("query", "quoted"): 0.3,
}
_LISTING = re.compile(
    r"(?:\be\.g\.?|\bsuch as|\bfor example|\blike|\bincludes?|\bi\.e\.|\(|:)[,:]? *([^()]+)", re.IGNORECASE
)
_SEPARATOR = re.compile(rf",? +(?:or|and) +|[{COMMAS};] *|\. ")
_CODE = re.compile(r"\d.*[^\W\d]|[^\W\d].*\d|\w[._/@\\]\w.*[^\W\d]|\d[-.]\d+[-.]\d|^[a-z]+[A-Z]")
_ORDINAL = re.compile(r"\d{1,3}(?:st|nd|rd|th)")
_LONGEST_PLAIN_NAME = 2  # Tokens.
_LONGEST_CODE = 200  # Characters searched, as that pattern is not linear.


@dataclass(frozen=True, slots=True)
class Phrase:
    span: range
    shape: Shape
    after_attached_to: bool = False


def find_phrases(passage: Passage, common: frozenset[str], options: set[int]) -> list[Phrase]:
    """The stretches that could be a value. `common` holds the tool's own words, which frame values.

    `options` are the tokens that name an enum's value. They end a stretch of plain words.
    """
    quoted = {position for span in passage.quotes for position in span}
    shapes = [
        None if position in quoted else _shape(passage, position, common) for position in range(len(passage.tokens))
    ]
    for position in options:
        if shapes[position] == "plain":
            shapes[position] = None
    for position in passage.inside_names([shape == "proper" for shape in shapes]):
        shapes[position] = "proper"
    phrases = [Phrase(span, "quoted") for span in passage.quotes]
    for shape, span in runs(shapes):
        if shape == "code":
            phrases += [Phrase(range(position, position + 1), shape) for position in span]
        elif shape == "plain" and passage.word(span.start - 1) in WORDS.from_:
            phrases += _split_route(passage, span)
        elif shape == "proper" and _only_frames(passage, span, common):
            continue
        elif shape:
            phrases.append(Phrase(span, shape))
    return phrases


def _split_route(passage: Passage, span: range) -> list[Phrase]:
    """After "from", the second place starts at the "to" that Arabic writes onto it."""
    for position in span[1:]:
        if passage.word(position).startswith(arabic.TO):
            return [Phrase(range(span.start, position), "plain"), Phrase(range(position, span.stop), "plain", True)]
    return [Phrase(span, "plain")]


def _only_frames(passage: Passage, span: range, common: frozenset[str]) -> bool:
    """A capital letter does not make a name of "a Hotel" or "Please"."""
    tokens = passage.tokens[span.start : span.stop]
    if len(tokens) == 1 and passage.word(span.start - 1) in ("a", "an") and tokens[0].keys & common:
        return True
    return all(token.filler and not token.raw.isupper() for token in tokens) and len(tokens) < 3


def _shape(passage: Passage, position: int, common: frozenset[str]) -> Shape | None:
    token = passage.tokens[position]
    if position in passage.timed:
        return "moment"
    if token.word in WORDS.currencies and position - 1 in passage.counted and not token.word.isascii():
        return None
    if token.word.replace(".", "", 1).isdigit():
        return "number"
    if _ORDINAL.fullmatch(token.word):
        return "plain"
    if token.word.isascii() == token.raw.isascii() and _CODE.search(token.raw[:_LONGEST_CODE]):
        return "code"
    framing = token.filler or token.word in WORDS.stocking or bool(token.keys & common and "-" not in token.word)
    if token.filler and not token.is_mark and passage.word(position - 1) in WORDS.name_openers:
        return "plain"
    if token.raw[0].isupper() and token.word.split("'")[0] not in ("i", "id", "ids"):
        if not passage.opens_sentence(position):
            return "proper"
        following = passage.tokens[position + 1 : position + 2]
        if not framing and following and following[0].raw[0].isupper() and not following[0].filler:
            return "proper"
        ahead = passage.tokens[position + 2 : position + 3]
        if not framing and passage.word(position + 1) == "to" and ahead and ahead[0].raw[0].isupper():
            return "proper"  # "Cairo to Dubai"
    return None if framing else "plain"


class Phrases:
    def __init__(self, slot: Slot, slots: list[Slot], common: frozenset[str]) -> None:
        self.slot, self.common = slot, common
        self.alone = sum(other.kind == "text" for other in slots) == 1
        self.listed = [[token.word for token in tokenize(text)] for text in _listed(slot)]
        """The values that its description or its `examples` name."""

    def find(self, passage: Passage, phrases: list[Phrase]) -> Iterator[Mention]:
        ends = {phrase.span.start: phrase.span.stop for phrase in phrases if phrase.shape == "proper"}
        for phrase in phrases:
            span = self._widen(passage, phrase, ends)
            text = passage.raw(span)
            score = self._score(passage, phrase.shape, span) + 0.1 * (span != phrase.span)
            if phrase.after_attached_to and self.slot.role == "target":
                text, score = arabic.without_to(text), score + 1
            yield Mention(self.slot, span, self.slot.as_written(text), score)
        yield from self._find_listed(passage, phrases)
        if self.slot.topic in ("prose", "query"):
            yield from self._find_prose(passage)

    def _widen(self, passage: Passage, phrase: Phrase, ends: dict[int, int]) -> range:
        """A place takes in its house number and its region: "12 Main Street, Springfield"."""
        start, stop = phrase.span.start, phrase.span.stop
        if self.slot.topic == "place" and phrase.shape == "proper":
            if passage.word(stop) == "," and not self.slot.many:
                stop = ends.get(stop + 1, stop)
            if passage.word(start - 1).isdigit() and start - 1 not in passage.timed:
                start -= 1
        return range(start, stop)

    def _score(self, passage: Passage, shape: Shape, span: range) -> float:
        slot = self.slot
        outer = range(span.start - 1, span.stop + 1) if shape == "quoted" else span
        before, after = label_before(passage, slot, outer), label_after(passage, slot, outer)
        if shape == "plain" and not passage.word(span.start).isascii():
            after = 0  # Arabic puts the label first.
        previous = passage.word(outer.start - 1)
        score = _BASE[shape] + _AFFINITY.get((slot.topic, shape), 0) + 0.3 * slot.required + 0.1 * self.alone
        score += before + after + self._introduction(passage, shape, outer)
        if shape == "plain" and self._receives(passage, span):
            return score + 0.6
        if shape == "plain" and _may_be_a_verb(passage, span):
            return score - 1
        if slot.topic in ("place", "person") or shape != "plain":
            score += direction(passage, slot, outer) * (0.6 if shape == "plain" else 1)
        if slot.role == "source" and shape == "proper" and passage.word(span.stop) == "to":
            score += 0.5
        if slot.preposition:
            score += 0.2 if previous == slot.preposition else -0.2
        if shape == "proper":
            score += 0.5 * max(slot.cues.get(key, 0) for key in passage.keys(span.stop - 1))  # "Grand Hotel"
        if shape == "plain" and previous in WORDS.articles and slot.topic in ("place", "person", "title"):
            score -= 0.5
        if slot.topic == "kind" and shape in ("plain", "proper") and passage.keys(span.stop) & self.common:
            score += 0.9  # "jazz songs"
        return score

    def _receives(self, passage: Passage, span: range) -> bool:
        """ "Send roses to noura": with no capital to show it, a name is a word that is no everyday one."""
        is_for_one = (self.slot.topic, self.slot.role) == ("person", "target") and len(span) <= _LONGEST_PLAIN_NAME
        if not is_for_one or passage.word(span.start - 1) not in WORDS.receiving:
            return False
        word = passage.word(span.start)
        return not (is_english(word) or word.startswith(arabic.ARTICLE) or word in WORDS.relatives)

    def _introduction(self, passage: Passage, shape: Shape, span: range) -> float:
        """What the word before a phrase says about its topic."""
        topic, previous = self.slot.topic, passage.word(span.start - 1)
        if previous == "the" and shape != "plain":
            previous = passage.word(span.start - 2)
        if previous in WORDS.naming:
            return 1.0 if topic in ("title", "person") else 0.4
        if shape in ("number", "moment"):
            return 0
        if topic == "person" and span.stop == len(passage.tokens) - 1 and passage.word(span.stop) in WORDS.my_name:
            return 1.0
        follows_an_amount = span.start - 1 in passage.counted or previous in WORDS.currencies
        if (topic, self.slot.role) == ("person", "target") and follows_an_amount:
            return 1.0 if passage.word(span.start).startswith(arabic.TO) else 0
        if topic == "place":
            if previous in WORDS.at_place:
                return 0.3 if previous == "at" else 0.8
            return 0.3 if role_of(passage, span) or previous in WORDS.about else 0
        if topic == "person" and shape == "proper":
            own = self.slot.path[-1].lower() == "name" or "customer" in self.slot.cues
            introducing = (*WORDS.for_, "i'm", "am") if own else (*WORDS.by_person, *WORDS.for_, "to")
            return 0.5 if previous in introducing else -0.1 if own else 0.15
        if topic == "query" and self.alone and WORDS.stocking & {previous, passage.word(span.start - 2)}:
            return 0.9 if previous in WORDS.stocking | WORDS.articles | {"any"} else 0
        if topic in ("title", "query", None) and previous in WORDS.about:
            return 0.5 if topic == "query" or (self.alone and self.slot.required) else 0.1
        if topic == "title" and previous == "at" and shape == "proper":
            return 0.4
        return -0.3 if previous in ("in", "near", "around") and topic == "title" else 0

    def _find_listed(self, passage: Passage, phrases: list[Phrase]) -> Iterator[Mention]:
        if not self.listed:
            return
        spelled = [token.word for token in passage.tokens]
        whole = {position: p.span for p in phrases if p.shape in ("quoted", "proper") for position in p.span}
        for listed in self.listed:
            for position, word in enumerate(spelled):
                if word == listed[0] and spelled[position : position + len(listed)] == listed:
                    span = range(position, position + len(listed))
                    if self.slot.topic == "place" and len(listed) == 1 and len(word) == 2:
                        continue
                    inside = len(whole.get(position, span)) > len(span)
                    around = label_before(passage, self.slot, span) + direction(passage, self.slot, span)
                    yield Mention(
                        self.slot, span, passage.raw(span), (1.1 if inside else 2.2) + around + 0.1 * len(span)
                    )

    def _find_prose(self, passage: Passage) -> Iterator[Mention]:
        """The rest of the sentence after "saying", "note:" or "search for"."""
        for position, token in enumerate(passage.tokens):
            labelled = bool(passage.keys(position - 1) & {*self.slot.names})
            if self.slot.topic == "prose":
                explains = token.word in WORDS.because and "reason" in self.slot.names
                opens = explains or token.word in WORDS.quoting or (labelled and token.word in (":", "is", "that"))
                score = 3.5
            else:
                opens, score = token.word in WORDS.searching and self.slot.required, 1.5
            if not opens:
                continue
            start = stop = position + 1 + (passage.word(position + 1) in (":", "that"))
            while stop < len(passage.tokens) and passage.word(stop) not in SENTENCE_ENDS:
                stop += 1
                if self.slot.topic == "query" and passage.word(stop) in (*COMMAS,):
                    break
            if stop > start and passage.word(start) not in ('"', "'", "“", "«"):
                yield Mention(self.slot, range(start, stop), passage.raw(range(start, stop)), score)
            return


def _may_be_a_verb(passage: Passage, span: range) -> bool:
    """Tells "a house to rent" from "a flight to paris"."""
    if passage.word(span.start - 1) != "to":
        return passage.word(span.stop - 1).endswith("ing") and passage.word(span.start - 1) in ("in", "for", "of")
    before = [passage.word(position) for position in range(span.start - 5, span.start - 1)]
    return span.start > 1 and before[-1] not in WORDS.moving and "from" not in before


def _listed(slot: Slot) -> Iterator[str]:
    examples = slot.schema.get("examples")
    texts = [text for text in examples if isinstance(text, str)] if isinstance(examples, list) else []
    if quoted := re.findall(r"""(?<!\w)['"]([^'"]+)['"](?!\w)""", slot.description):
        texts += quoted
    else:
        texts += [item for listing in _LISTING.findall(slot.description) for item in _SEPARATOR.split(listing)]
    for text in texts:
        text = re.sub(r"^e\.g\.?", "", text).strip(" .")
        if not all(token.filler for token in tokenize(text)) and text != "etc":
            yield text
