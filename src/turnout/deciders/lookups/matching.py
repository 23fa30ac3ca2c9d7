"""Finds the items that a person meant by their words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.fields import Fields, schema_of
from turnout.deciders.lookups.item_dates import WORDS, DateHint, StatedDates
from turnout.deciders.lookups.items import Facts, Item, facts, names_of
from turnout.deciders.selection import FILLER_WORDS, terms
from turnout.language.field_names import name_words
from turnout.language.words import stem, stems

_FILLER_STEMS = frozenset(map(stem, FILLER_WORDS))
_IDLE_WORDS = FILLER_WORDS | set(terms(" ".join(WORDS.owning | WORDS.second_thoughts)))


@dataclass(frozen=True, slots=True)
class Match:
    items: list[Item]
    described: bool
    """Whether the words said anything about which item is meant."""
    arguments: dict[str, Any]
    """The call's other arguments, with the item's date and time told apart from the new ones."""


@dataclass(frozen=True, slots=True)
class Matcher:
    tool: Tool
    arguments: Mapping[str, Any]
    """The call's arguments, apart from the one that is sought."""
    fields: Fields
    shared: Collection[str] = ()
    """Arguments that the lookup was given too. They hold for every item."""
    drafted: bool = False
    """An item was chosen in an earlier turn, so a bare "Friday" is a value for the call."""

    def match(self, items: Sequence[Item], said: StatedDates) -> Match:
        hints, rest = said.hints, said.rest
        known = {id(item): facts(item, said.zone, self.fields) for item in items}
        slots = {kind: self._slot(kind) for kind in ("date", "time")}
        describing = [hint for hint in hints if self._describes(hint, slots[hint.kind], known.values())]
        telling = self._telling_stems(rest)
        kinds = self._kinds_named(telling, known.values())
        if not (found := _by_id(items, rest)):
            found = [item for item in items if _fits(known[id(item)], describing, kinds)]
            shared_words = [len(telling & known[id(item)].stems) for item in found]
            most = max(shared_words, default=0)
            found = [item for item, count in zip(found, shared_words, strict=True) if count == most]
            described = bool(describing or kinds) or len(found) < len(items)
        else:
            described = True
        arguments = dict(self.arguments)
        if len(found) == 1 or describing:
            chosen = known[id(found[0])] if len(found) == 1 else Facts()
            _separate(arguments, slots, describing, [hint for hint in hints if hint not in describing], chosen)
        return Match(found, described, arguments)

    def only_describes(self, said: StatedDates) -> bool:
        """Whether the words point at an item and ask for nothing else, as "no, the Thursday one" does."""
        if any(self._slot(hint.kind) and (hint.target or not hint.describes) for hint in said.hints):
            return False
        schemas = [schema_of(name, self.fields) for name in self.fields if name not in self.tool.input["properties"]]
        names = [name for schema in schemas for value in schema.get("enum", ()) for name in names_of(value, schema)]
        left = set(terms(said.rest)) - _IDLE_WORDS - set(terms(self.tool.description))
        return bool(said.hints or left) and left <= set(terms(" ".join(names)))

    def _slot(self, kind: str) -> str | None:
        """The argument in which the tool takes a date, or a time, of its own."""
        for name in self.tool.input["properties"]:
            form = schema_of(name, self.tool.input["properties"]).get("format")
            takes = form in (kind, "date-time") or kind in name_words(name)
            if takes and name not in self.shared and name not in self.tool.depends:
                return str(name)
        return None

    def _describes(self, hint: DateHint, slot: str | None, known: Collection[Facts]) -> bool:
        values = [value for each in known for value in each.moments[hint.kind]]
        if slot is None or not values:
            return bool(values)
        if hint.target or (self.drafted and not hint.describes):
            return False
        return hint.describes or any(map(hint.fits, values))

    def _telling_stems(self, text: str) -> set[str]:
        """Without the words that ask for the tool, and those that went into its other arguments."""
        spent = [self.tool.id, self.tool.description, *self.tool.keywords]
        for name, value in self.arguments.items():
            if isinstance(value, str):
                spent += names_of(value, schema_of(name, self.fields))
        telling = {word for word in stems(text) if len(word) > 2}
        return telling - _FILLER_STEMS - set(stems(" ".join(spent)))

    def _kinds_named(self, said: set[str], known: Collection[Facts]) -> dict[str, set[str]]:
        """For each enum among the items' fields, the values that the person named."""
        named = {}
        for name in {name for each in known for name in each.kinds}:
            schema = schema_of(name, self.fields)
            values = {value for value in schema["enum"] if any(_is_said(n, said) for n in names_of(value, schema))}
            if values:
                named[name] = values
        return named


def is_named(value: Any, text: str) -> bool:
    """Whether this id stands in the text as a whole, in any letter case and any digits."""
    own = terms(str(value))
    return bool(own) and f" {' '.join(own)} " in f" {' '.join(terms(text))} "


def _by_id(items: Sequence[Item], text: str) -> list[Item]:
    said = set(terms(text))
    present = (item for item in items if said.issuperset(terms(str(item.value))))
    return [item for item in present if is_named(item.value, text)]


def _is_said(name: str, said: set[str]) -> bool:
    own = {word for word in stems(name) if len(word) > 2}
    return bool(own) and own <= said


def _fits(known: Facts, hints: Sequence[DateHint], kinds: Mapping[str, set[str]]) -> bool:
    for kind, values in known.moments.items():
        wanted = [hint for hint in hints if hint.kind == kind]
        if wanted and not any(hint.fits(value) for hint in wanted for value in values):
            return False
    return all(known.kinds.get(name) in values for name, values in kinds.items())


def _separate(
    arguments: dict[str, Any],
    slots: Mapping[str, str | None],
    describing: Sequence[DateHint],
    new: Sequence[DateHint],
    chosen: Facts,
) -> None:
    """In "move my Tuesday booking to Friday" the call's date is Friday, whichever of the two the decider took."""
    for kind, slot in slots.items():
        old = [_written(value) for hint in describing if hint.kind == kind for value in hint.values]
        if slot is None or not old or arguments.get(slot, old[0]) not in old:
            continue
        arguments.pop(slot, None)
        stated = [hint.values for hint in new if hint.kind == kind]
        # "Move my Tuesday booking to 5pm" stays on its day.
        values = stated[-1] if stated else chosen.moments[kind] if new else ()
        if len(values) == 1 and slots["date"] != slots["time"]:
            arguments[slot] = _written(values[0])


def _written(value: date | time) -> str:
    return value.isoformat("minutes") if isinstance(value, time) else value.isoformat()
