"""Follows the choice of one argument's items through the messages of a request."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from turnout.catalog.fields import Fields
from turnout.deciders.lookups.form import Form, ItemSlot
from turnout.deciders.lookups.items import Facts, Item, facts, is_same
from turnout.deciders.lookups.mentions import Mentions
from turnout.deciders.lookups.references import Reference, Referent, resolve_reference
from turnout.deciders.lookups.request import Said, Value
from turnout.deciders.lookups.scope import Scope
from turnout.deciders.lookups.spans import WORDS
from turnout.extraction.long_messages import abridged
from turnout.language import cues
from turnout.records import Message


class SlotTracker:
    def __init__(self, form: Form, slot: ItemSlot, items: Sequence[Item], fields: Fields, zone: tzinfo | None) -> None:
        self._form, self._slot, self._fields, self._zone = form, slot, fields, zone
        self.items = items
        self.named: list[Referent] = []
        self.ruled_out: set[Item] = set()
        self._facts: dict[bool, dict[Item, Facts]] = {}

    @property
    def is_settled(self) -> bool:
        return bool(self.named) and all(len(self.open(one.items)) == 1 for one in self.named)

    def open(self, items: Sequence[Item]) -> list[Item]:
        """Those that can be chosen."""
        return [item for item in items if item.admitted and item not in self.ruled_out]

    def with_value(self, value: Any) -> list[Item]:
        return [item for item in self.items if is_same(item.value, value)]

    def facts(self, *, settled: bool = False) -> dict[Item, Facts]:
        """A field that the call sets does not tell the items apart: the words for it are its new value."""
        if settled not in self._facts:
            reader = self._form.reader.input["properties"]
            written = {name for name in reader if self._form.takes_text(name) or (settled and "enum" in reader[name])}
            written |= {name for name in reader if reader[name].get("type") == "object" or "$ref" in reader[name]}
            self._facts[settled] = {item: facts(item, self._zone, self._fields, written) for item in self.items}
        return self._facts[settled]

    def read(self, said: Said, message: Message, focus: Value | None) -> Reference:
        slot, settled = self._slot, self.is_settled
        asked = slot.name in said.asked
        answers_otherwise = not asked and any(map(self._form.takes_text, said.asked))
        if answers_otherwise and settled and not cues.corrects(message.text):
            return Reference()
        scope = Scope(self._form, slot, self.facts(settled=settled), self._fields, said.listed, asked, settled)
        place = next((place for place, one in enumerate(self.named) if len(self.open(one.items)) > 1), None)
        pointed = resolve_reference(message, scope, self.named[place].items if place is not None else ())
        if slot.name in said.picked and (picked := self.with_value(said.picked[slot.name])):
            pointed = replace(pointed, named=[Referent(picked, by_id=True)], ruled_out=set(), another=False)
        if pointed.another:
            at_hand = [item for one in self.named for item in one.items] if settled else self.with_value(focus)
            pointed.ruled_out.update(at_hand)
        if pointed.shift:
            at = self.items.index(self.open(self.named[0].items)[0])
            beyond = self.items[at + 1 :] if pointed.shift > 0 else self.items[:at]
            pointed = replace(pointed, named=[Referent(list(beyond))])
        self._apply(pointed, place if asked else None, adds=bool(WORDS.adding.search(cues.spoken(message.text))))
        return pointed

    def pointed_at(self, message: Message, reply: str) -> list[Item]:
        """The items that a message names by their place, among those that a reply in free words named."""
        scope = Scope(self._form, self._slot, self.facts(), self._fields)
        found = Mentions(abridged(replace(message, text=reply)), scope).found
        listed = list(dict.fromkeys(item.value for one in found if len(one.items) == 1 for item in one.items))
        named = resolve_reference(message, replace(scope, listed=listed, asked=True)).named if listed else []
        return [item for one in named if one.by_id for item in one.items]

    def _apply(self, pointed: Reference, answered: int | None, *, adds: bool) -> None:
        named, before = pointed.named, self.named
        self.ruled_out -= {one.items[0] for one in named if len(one.items) == 1}
        self.ruled_out |= pointed.ruled_out
        kept = [one for one in before if not self.ruled_out.issuperset(one.items)]
        chosen = [one.items[0] for one in kept if len(one.items) == 1]
        if not named:
            self.named = kept if pointed.ruled_out else before
        elif answered is not None:
            asked = before[answered]
            answers = [replace(one, count=one.count or asked.count, text=f"{asked.text} {one.text}") for one in named]
            self.named = [*before[:answered], *answers, *before[answered + 1 :]]
        elif self._slot.many and (
            adds or pointed.ruled_out or all(one.count and one.items[0] in chosen for one in named if one.items)
        ):
            again = {one.items[0]: one for one in named if len(one.items) == 1}
            updated = [again.pop(one.items[0], one) if one.items else one for one in kept]
            self.named = [*updated, *(one for one in named if one not in updated)]
        elif len(named) == len(chosen) == 1:
            items = self._nearest(named[0].items, chosen[0])
            self.named = [replace(named[0], items=items, count=named[0].count or kept[0].count)]
        elif self._slot.many and len(named) == 1 and (old := self._replaced(named[0], kept)):
            self.named = [replace(named[0], count=named[0].count or old.count) if one is old else one for one in kept]
        else:
            self.named = named

    def _replaced(self, new: Referent, chosen: Sequence[Referent]) -> Referent | None:
        """ "No, the chicken burger" takes the place of the beef burger, and leaves the rest of the order."""
        known = self.facts()
        own = {word for item in new.items for name in known[item].names for word in name}
        alike = [one for one in chosen if any(own & name for item in one.items for name in known[item].names)]
        return alike[0] if len(alike) == 1 and not set(new.items) <= set(alike[0].items) else None

    def _nearest(self, items: list[Item], chosen: Item) -> list[Item]:
        """Words that fit the chosen item change nothing, and another hour is on the same day."""
        if chosen in items:
            return [chosen]
        known = self.facts()
        for part in ("dates", "times") if self._slot.is_offer else ():
            if alike := [item for item in items if getattr(known[item], part) == getattr(known[chosen], part) != []]:
                return alike
        return items
