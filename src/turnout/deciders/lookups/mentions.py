"""The words of a message that fit some items and not others: an id, a place in a list, a name, an amount, a date."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from difflib import get_close_matches
from functools import cached_property
from typing import Literal

import regex

from turnout.catalog.fields import schema_of
from turnout.deciders.lookups.item_dates import DateHint, read_hints
from turnout.deciders.lookups.items import Facts, Item, is_same, names_of
from turnout.deciders.lookups.scope import Scope
from turnout.deciders.lookups.spans import IDLE, MEASURE, PAUSES, WORDS, Token, bare_forms, key_of, tokens_of
from turnout.language.numbers import find_numbers
from turnout.language.sounds import sounds_like
from turnout.language.words import FUNCTION_WORDS, skeleton, stem, stems
from turnout.records import Message

_DIGITS = regex.compile(r"\d+")
_PART_OF_AN_ID = 3  # Digits. Fewer are a place, a count or an hour, unless the words beside them say otherwise.
_NO_AMOUNT = 4  # Digits that equal an id's are that id, even for a tool that takes an amount.
_SHORTEST_MISSPELT = 5  # Letters. A shorter word with one letter changed is another word.
_ALIKE = 0.82
_SAME_ROOT = 8  # Letters, as "pediatrician" and "pediatrics" share.
_MOST_WORDS_COMPARED = 2000  # Loose matching compares every pair of words.


@dataclass(frozen=True)
class Mention:
    kind: Literal["id", "word", "number", "date", "time"]
    """A place in a list is as sure as an id."""
    start: int
    end: int
    items: frozenset[Item]
    weak: bool = False
    """A date that may just as well be a value for the call."""


class Mentions:
    def __init__(self, message: Message, scope: Scope) -> None:
        self._message, self._scope = message, scope
        self.tokens = list(tokens_of(message.text))
        self.hints = _hints(message, scope)
        self.shared: list[Token] = []
        """Words that every item has."""
        self.found: list[Mention] = []
        for mentions in (self._places, self._ids, self._dates, self._words):
            self.found += [mention for mention in mentions() if not self.covers(mention.start, mention.end)]
        self.found.sort(key=lambda mention: mention.start)

    def covers(self, start: int, end: int) -> bool:
        return any(mention.start < end and start < mention.end for mention in self.found)

    def in_a_date(self, start: int) -> bool:
        return any(hint.start <= start < hint.end for hint in self.hints)

    def is_noun(self, word: str) -> bool:
        return not self._scope.nouns.isdisjoint(map(stem, bare_forms(word)))

    def _word_at(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self.tokens) else ""

    def _places(self) -> Iterator[Mention]:
        scope, text = self._scope, self._message.text
        for number in find_numbers(text) if scope.listed else ():
            before = [token.word for token in self.tokens if token.end <= number.start]
            after = [token.word for token in self.tokens if token.start >= number.end]
            opening, following = "".join(before[-1:]), "".join(after[:1])
            if number.ordinal:
                pointed = following in WORDS.pronouns or self.is_noun(following) or (scope.asked and not following)
                is_place = following not in WORDS.counted and (pointed or not self.in_a_date(number.start))
            else:
                alone = not following or following in PAUSES | WORDS.joints or following in IDLE - FUNCTION_WORDS
                opens = not opening or opening in PAUSES | WORDS.joints or opening in WORDS.numbering
                is_place = scope.asked and alone and opens
            if is_place and number.value in range(1, len(scope.listed) + 1):
                value = scope.listed[int(number.value) - 1]
                if items := frozenset(item for item in scope.facts if is_same(item.value, value)):
                    yield Mention("id", number.start, number.end, items)

    def _ids(self) -> Iterator[Mention]:
        scope = self._scope
        keys = {item: key_of(item.value) for item, known in scope.facts.items() if not _is_moment(item, known)}
        for index, token in enumerate(self.tokens):
            if not _DIGITS.search(token.word):
                continue
            before = self._word_at(index - 1)
            # "No 5" is not "no. 5", nor "book 5" a booking.
            opens = index == 1 and (before in WORDS.corrections or before in scope.form.verbs) and len(token.word) <= 2
            introduced = before == "#" or (not opens and (before in WORDS.numbering or self.is_noun(before)))
            if self.in_a_date(token.start) and not (introduced and token.word in keys.values()):
                continue
            if token.word.isdigit() and not self._may_be_an_id(index, introduced=introduced):
                continue
            whole = frozenset(item for item, key in keys.items() if key.replace(" ", "") == token.word.replace(" ", ""))
            items = whole or frozenset(item for item, key in keys.items() if _is_part(token.word, key))
            if items or self._is_unknown_id(token.word, list(keys.values()), introduced=introduced):
                yield Mention("id", token.start, token.end, items)

    def _may_be_an_id(self, index: int, *, introduced: bool) -> bool:
        """Bare digits may be an amount, and a few of them a count, as in "order 2 coffees"."""
        scope, digits, following = self._scope, len(self.tokens[index].word), self._word_at(index + 1)
        if digits >= _PART_OF_AN_ID:
            return introduced or digits >= _NO_AMOUNT or "number" not in scope.form.kinds
        counts = following[:1].isalpha() and following not in IDLE
        return not (counts or scope.slot.key) and (introduced or not scope.form.kinds)

    def _is_unknown_id(self, word: str, keys: Sequence[str], *, introduced: bool) -> bool:
        """Another item must never stand in for an id that the person wrote."""
        scope = self._scope
        if word in scope.by_stem or any(word.isdigit() and int(word) in one.numbers for one in scope.facts.values()):
            return False
        if not word.isdigit():
            return _shape(word) in map(_shape, keys)
        lengths = {len(run) for key in keys for run in _DIGITS.findall(key)}
        if len(word) < _PART_OF_AN_ID:
            return introduced and not scope.slot.many and not scope.form.kinds & {"number", "time"} and bool(lengths)
        return introduced or (len(word) in lengths and not scope.form.kinds - {"choice", "boolean", "date", "time"})

    def _dates(self) -> Iterator[Mention]:
        scope, described = self._scope, True
        for place, hint in enumerate(self.hints):
            dated = any(one.times if hint.kind == "time" else one.dates or one.made for one in scope.facts.values())
            items = self._fitting(hint)
            follows_a_new_date = hint.kind == "time" and place > 0 and not described and hint.role is None
            described = dated and bool(hint.values or hint.between) and self._describes(place, items)
            if described and not (follows_a_new_date and scope.takes("time") and not scope.slot.is_offer):
                weak = hint.role != "own" and scope.takes(hint.kind) and not scope.slot.is_offer
                yield Mention(hint.kind, hint.start, hint.end, items, weak)

    def _describes(self, place: int, items: frozenset[Item]) -> bool:
        scope, hint = self._scope, self.hints[place]
        if scope.slot.is_offer:
            return hint.kind not in scope.form.kinds
        if hint.role == "own":
            return True
        if not scope.takes(hint.kind):
            is_incidental = not items and scope.form.tool.effect == "read"  # "Will it be here by Friday?"
            return not is_incidental and not (scope.settled and hint.role == "new")
        earlier = any(other.kind == hint.kind and other.role == "own" for other in self.hints[:place])
        return hint.role is None and not scope.settled and not earlier and any(item.admitted for item in items)

    def _fitting(self, hint: DateHint) -> frozenset[Item]:
        """Of several Fridays, those to come are meant, or else the one just past."""
        facts, today = self._scope.facts, self._message.sent_at.date()
        items = frozenset(item for item, known in facts.items() if hint.fits(known))
        days = {item: when.date() for item in items if item.admitted and (when := facts[item].when)}
        for since in (today, today - timedelta(days=7), date.min) if hint.recurs == "weekday" else ():
            if near := frozenset(item for item, day in days.items() if day >= since):
                return near
        return items

    def _words(self) -> Iterator[Mention]:
        scope = self._scope
        for index, token in enumerate(self.tokens):
            if token.word in IDLE or not token.word[0].isalnum() or self.in_a_date(token.start):
                continue
            if token.word.replace(" ", "").isdigit():
                kind: Literal["word", "number"] = "number"
                items = self._with_number(token, introduced=self.is_noun(self._word_at(index - 1)))
            else:
                kind = "word"
                denied = not WORDS.denials.isdisjoint(map(self._word_at, range(index - 3, index)))
                items = self._with_word(token.word, denied=denied)
                if items is None and token.typed != token.word:
                    items = self._with_word(token.typed, denied=denied)
            if items is not None and len(items) == len(scope.facts) > 1:
                self.shared.append(token)
            elif items is not None:
                yield Mention(kind, token.start, token.end, frozenset(items))

    def _with_number(self, token: Token, *, introduced: bool) -> set[Item] | None:
        scope = self._scope
        if not introduced and ("number" in scope.form.kinds or len(token.word) < 2):
            return None
        values = {number.value for number in find_numbers(self._message.text[token.start : token.end])}
        equal = {item for item, known in scope.facts.items() if values & {*known.numbers, *map(int, known.numbers)}}
        return equal | scope.by_stem.get(token.word, set()) or None

    def _with_word(self, word: str, *, denied: bool) -> set[Item] | None:
        """None if it names nothing. No items if it names a kind of item that is not among them."""
        scope = self._scope
        forms = {stem(form) for part in word.split() if len(part) > 1 for form in bare_forms(part)}
        if self.is_noun(word) and not scope.asked:
            return None
        if items := {item for form in forms for item in scope.by_stem.get(form, ())}:
            return items
        if (measure := MEASURE.fullmatch(word)) and (counted := scope.by_stem.get(measure[1])):
            return counted & scope.by_stem.get(stem(measure[2]), set()) or None
        if items := {item for item, known in scope.facts.items() if not known.states.isdisjoint(bare_forms(word))}:
            return None if denied or word in scope.form.verbs else items
        if not forms.isdisjoint(self._other_kinds):
            return set()
        if not forms.isdisjoint(scope.form.vocabulary) or len(scope.by_stem) > _MOST_WORDS_COMPARED:
            return None
        return {item for key in self._alike(word) for item in scope.by_stem[key]} or None

    def _alike(self, word: str) -> set[str]:
        """The stems that this word misspells, inflects, or spells in the other script."""
        own = {other for known in self._scope.facts.values() for other in known.words if other not in IDLE}
        alike = {other for other in own if other.isascii() != word.isascii() and sounds_like(word, other)}
        if len(firm := skeleton(word)) >= _PART_OF_AN_ID:
            alike |= {other for other in own if skeleton(other) == firm}
        if len(word) >= _SHORTEST_MISSPELT:
            alike |= {other for other in get_close_matches(word, own, cutoff=_ALIKE) if other[0] == word[0]}
        if len(word) > _SAME_ROOT:
            alike |= {other for other in own if other.startswith(word[:_SAME_ROOT])}
        return set(map(stem, alike))

    @cached_property
    def _other_kinds(self) -> set[str]:
        """The one-word names of the values that the items' enums could have."""
        scope = self._scope
        enums = {name for known in scope.facts.values() for name in known.enums}
        schemas = [schema_of(name, scope.fields) for name in enums - scope.form.reader.input["properties"].keys()]
        names = (stems(name) for schema in schemas for value in schema["enum"] for name in names_of(value, schema))
        return {name[0] for name in names if len(name) == 1}


def _is_moment(item: Item, known: Facts) -> bool:
    return isinstance(item.data, str) and known.when is not None


def _is_part(word: str, key: str) -> bool:
    if word.isdigit() and word.lstrip("0") in (run.lstrip("0") for run in _DIGITS.findall(key)[-1:]):
        return True
    word, joined = word.replace(" ", ""), key.replace(" ", "")
    return len(word) >= _PART_OF_AN_ID and (joined.endswith(word) or (not word.isdigit() and word in key.split()))


def _shape(key: str) -> str:
    return _DIGITS.sub("0", key.replace(" ", ""))


def _hints(message: Message, scope: Scope) -> list[DateHint]:
    """Beside a count, the number in "no, 2" is an hour only if that hour is on offer."""
    if scope.slot.is_offer and (scope.asked or scope.settled):
        hints = read_hints(message, expects_time=True)
        may_count = not scope.asked and "number" in scope.form.kinds
        if not may_count or any(hint.fits(known) for hint in hints for known in scope.facts.values()):
            return hints
    return read_hints(message)
