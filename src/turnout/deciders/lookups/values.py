"""Reads a request's values from the words that did not point at an item."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any

import regex

from turnout.catalog.fields import schema_of, title_of
from turnout.deciders.lookups.form import Form, ItemSlot
from turnout.deciders.lookups.item_dates import read_hints
from turnout.deciders.lookups.items import names_of
from turnout.deciders.lookups.references import Reference
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.spans import IDLE, WORDS, Span, bare_forms
from turnout.extraction import extract
from turnout.extraction.leftover_words import own_words, parameters_to_change, plain_words
from turnout.extraction.steps import steps_in_time
from turnout.language import cues
from turnout.language.field_names import name_words
from turnout.language.packs import LANGUAGES
from turnout.language.words import stem, stems, words
from turnout.records import Message

_WORD = regex.compile(r"\w+")


@dataclass
class Values:
    known: dict[str, Any]
    unclear: list[str]
    stated: set[str] = field(default_factory=set)
    """The names that any message gave or took back."""
    given: dict[str, Any] = field(default_factory=dict)
    """Those of the latest message."""


class Transcript:
    """A request's messages. As items are found in them, the words that pointed at those are taken out."""

    def __init__(self, request: Request, form: Form, zone: tzinfo | None) -> None:
        self._request, self._form = request, form
        self._whole = [said.message(zone) for said in request.said]
        self._left = list(self._whole)
        self._names: list[list[Span]] = [[] for _ in self._whole]
        self._values: Values | None = None

    def about(self, slot: ItemSlot, place: int) -> Message:
        """The words that may be about this argument. Of two from one list, one has "from" and the other "to"."""
        message = self._left[place]
        if not self._form.twins(slot):
            return message
        is_origin = not WORDS.origins.isdisjoint(name_words(slot.name))
        mine = slot.name in self._request.said[place].asked
        others = []
        for word in _WORD.finditer(message.text):
            said = "".join(words(word[0]))
            if said in WORDS.origins or said in WORDS.destinations or said.startswith(WORDS.attached_to):
                mine = (said in WORDS.origins) == is_origin
            others += [] if mine else [word.span()]
        return _blanked(message, others)

    def spend(self, place: int, pointed: Reference) -> None:
        self._names[place] += pointed.words
        if pointed.spent or pointed.words:
            self._left[place], self._values = _blanked(self._left[place], pointed.spent), None

    def values(self) -> Values:
        if self._values is None:
            self._values = self._read({})
        found = self._values
        return Values(dict(found.known), list(found.unclear), found.stated, found.given)

    def counted_from(self, had: dict[str, Any]) -> Values | None:
        """With "an hour later" or "a day earlier", the values as they follow from those that an item has."""
        return self._read(had) if any(map(steps_in_time, self._left[self._request.read :])) else None

    def _read(self, had: dict[str, Any]) -> Values:
        request, reader = self._request, self._form.reader
        fields = reader.input["properties"]
        values = Values({n: v for n, v in (had | request.arguments).items() if n in fields}, list(request.unclear))
        for place in range(request.read, len(self._left)):
            message, asked = self._left[place], request.said[place].asked
            if names := parameters_to_change(message.text, reader):
                found = extract(reader, [], known={n: v for n, v in values.known.items() if n not in names})
                stated, unclear = set(names), names
            else:
                found = extract(reader, [message], known=values.known, asked=asked, asked_about=self._left[:place])
                stated, unclear = set(found.stated), found.unclear
            implied = request.said[place].stated
            known, stated = found.arguments | implied, stated | implied.keys()
            unclear = [name for name in unclear if name not in implied]
            for name in [name for name in stated if isinstance(known.get(name), str) and self._form.takes_text(name)]:
                known[name] = self._as_written(known[name], place)
                if known[name] is None:
                    stated.remove(name)
                    known = {key: value for key, value in known.items() if key != name}
                    known |= {name: values.known[name]} if name in values.known else {}
            # What was unclear, and has been asked about in vain, is left out if the tool can do without it.
            still = [name for name in values.unclear if name not in asked and name.partition(".")[0] not in stated]
            given = {name: known.get(name) for name in [*stated, *(name.partition(".")[0] for name in unclear)]}
            values = Values(known, list(dict.fromkeys([*still, *unclear])), values.stated | stated, given)
        return values

    def _as_written(self, value: str, place: int) -> str | None:
        """Free text with its ids and dates back in it. None if it is only an item's name."""
        start = self._left[place].text.find(value)
        if start < 0:
            return value
        rest = _blanked(self._left[place], self._names[place]).text[start : start + len(value)]
        is_a_name = rest != value and IDLE.issuperset(words(rest))
        return None if is_a_name else self._whole[place].text[start : start + len(value)]

    def leftover(self, values: Values) -> list[str]:
        """The latest message's words that are no value, no item and no argument's name."""
        if not self._left:
            return []
        given = {name: value for name, value in values.given.items() if value is not None}
        message = _blanked(self._left[-1], self._names[-1])
        tool = self._form.tool
        fields = {**tool.input["properties"], **self._form.reader.input["properties"]}
        titles = (title_of(name, fields, language) for name in values.given for language in LANGUAGES)
        names = set(stems(" ".join(titles)))
        said = cues.spoken(message.text)
        names |= set(stems(" ".join(WORDS.same.findall(said))))
        rest = own_words(message, self._form.reader, given)
        return [
            word for word in rest if (IDLE | WORDS.editing).isdisjoint(bare_forms(word)) and stem(word) not in names
        ]

    def value_words(self, values: Values) -> set[str]:
        """The stems of the labels of the values that were read."""
        fields = self._form.reader.input["properties"]
        plain = ((name, value) for name, value in values.known.items() if isinstance(value, str))
        return set(stems(" ".join(text for name, value in plain for text in names_of(value, schema_of(name, fields)))))

    def says_more(self) -> bool:
        """Whether any message holds a number or a word that the tool's own do not account for."""
        known = self._form.vocabulary
        return any(
            any(map(str.isdigit, message.text)) or not known.issuperset(map(stem, plain_words(message)))
            for message in self._whole
        )

    def states_only_a_time(self) -> bool:
        kinds = {hint.kind for message in self._left for hint in read_hints(message)}
        return kinds == {"time"}

    def has_id(self, value: Any) -> bool:
        """Whether the latest message holds this id whole. A small number could be anything."""
        own = " ".join(words(str(value)))
        is_telling = any(map(str.isdigit, own)) and len(own) > 2
        return is_telling and any(f" {own} " in f" {' '.join(words(one.text))} " for one in self._whole[-1:])


def _blanked(message: Message, spans: Iterable[Span]) -> Message:
    letters = list(message.text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return Message("".join(letters), message.sent_at)
