"""Finds the item for each argument that takes one: by a lookup, by the person's words, or by a menu."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from turnout.catalog import Tool
from turnout.deciders.lookups.defaults import with_defaults
from turnout.deciders.lookups.elements import enum_items
from turnout.deciders.lookups.filled import Filled, Menu
from turnout.deciders.lookups.form import Form, ItemSlot
from turnout.deciders.lookups.guesses import models_choice
from turnout.deciders.lookups.items import Item, as_typed, facts, is_same, label
from turnout.deciders.lookups.references import Reference, Referent
from turnout.deciders.lookups.request import Request, Said
from turnout.deciders.lookups.sources import Sources
from turnout.deciders.lookups.spans import WORDS
from turnout.deciders.lookups.tracking import SlotTracker
from turnout.deciders.lookups.values import Transcript, Values
from turnout.language import cues
from turnout.language.phrases import listed, phrase
from turnout.language.words import stem, stems
from turnout.records import Option
from turnout.replies.plain import result_fields

MAX_OPTIONS = 10  # As many as a WhatsApp list holds, and a person reads.


class SlotFiller:
    """Fills a request's item slots one after the other, and notes in `filled` what each still needs."""

    def __init__(self, request: Request, form: Form, sources: Sources) -> None:
        self._form, self._sources = form, sources
        self._language = sources.context.language
        self._fields = result_fields(form.tool, sources.context.tools.values())
        self.request = request
        self.transcript = Transcript(request, form, sources.zone)
        self.filled = Filled(request, form)
        self.picked: dict[str, list[Referent]] = {}
        self.waiting: list[str] = []
        """What a lookup takes, and the person has yet to say."""

    def fill(self, slot: ItemSlot) -> None:
        if slot.is_record:
            self._take_record(slot)
        elif slot.required or self._is_mentioned(slot):
            self._choose(slot)

    def values(self) -> Values:
        return with_defaults(self.request, self._form, self.transcript, self.picked, self._sources.zone)

    def _is_mentioned(self, slot: ItemSlot) -> bool:
        """An optional argument is looked up if a model gave it, or if the person's words may name it."""
        if self.request.guessed is not None:
            return slot.name in self.request.guessed or slot.name in self.request.arguments
        if slot.dependency and slot.source is None:
            return False
        return slot.dependency is None or slot.name in self.request.arguments or self.transcript.says_more()

    def _take_record(self, slot: ItemSlot) -> None:
        request, tool = self.request, self._form.tool
        if request.guessed is not None or request.read == len(request.said):
            return
        tracker = self._tracker(slot, self._sources.records(tool, slot.name))
        pointed = self._follow(tracker, slot, start=request.read) if tracker.items else []
        if tracker.is_settled and any(pointed) and len(tracker.named) == 1:
            self.picked[slot.name] = [Referent(tracker.open(tracker.named[0].items))]
            return
        typed = self.transcript.values()
        if slot.name in typed.known:
            if items := tracker.with_value(typed.known[slot.name]):
                self.picked[slot.name] = [Referent(items)]
        elif slot.name not in typed.unclear and not tracker.named and not any(one.strangers for one in pointed):
            # "My booking" is guessed only where the person will see the guess first.
            focus = request.focus.get(slot.name)
            guesses = [Item(focus, {})] if focus is not None else tracker.open(tracker.items) if tool.confirm else []
            if len(guesses) == 1 and not self._was_written(slot, guesses[0]):
                self.picked[slot.name] = [Referent(tracker.with_value(guesses[0].value) or guesses)]

    def _was_written(self, slot: ItemSlot, item: Item) -> bool:
        """The same write has just been made to it, so it is not what "it" means."""
        calls = (call for call in self._sources.recent if self._sources.wrote(call) and call.tool == self._form.tool.id)
        return any(
            call.arguments.keys() == {slot.name} and is_same(item.value, call.arguments[slot.name]) for call in calls
        )

    def _choose(self, slot: ItemSlot) -> None:
        filled = self.filled
        if self._inherit(slot) or (items := self._items_for(slot)) is None:
            return
        tracker = self._tracker(slot, items)
        pointed = self._follow(tracker, slot, start=0)
        values = self.transcript.values()
        spoken_for = set(stems(" ".join(map(str, values.known.values())))) | self.transcript.value_words(values)
        doubtful = any(stem(word) not in spoken_for for one in pointed[-1:] for word in one.strangers)
        focus = self.request.focus.get(slot.name)
        doubtful |= focus is not None and not tracker.with_value(focus) and not slot.is_offer
        guessed = models_choice(slot, tracker, self.request, self.transcript, self._sources)
        named = guessed or tracker.named or self._unnamed(slot, tracker, doubtful=doubtful)
        if not named:
            return
        found = [replace(one, items=tracker.open(one.items)) for one in named]
        barred = [item for one, left in zip(named, found, strict=True) if not left.items for item in one.items]
        if (
            pointed
            and pointed[-1].unfound
            and (names := [n for n in pointed[-1].unfound if not spoken_for & {*stems(n)}])
        ):
            filled.notes.append(phrase("not_found", self._language, names=listed(names, self._language)))
        if not any(one.items for one in found):
            self._find_none(slot, tracker, barred if tracker.named else [])
            return
        if not all(one.items for one in found):
            filled.notes.append(self._unavailable(slot, barred) or phrase("some_not_found", self._language))
        found = [one for one in found if one.items]
        unsure = doubtful and not tracker.named
        if unsettled := next((one for one in found if len(one.items) > 1 or unsure), None):
            self._offer(slot, unsettled.items)
        elif len(found) > 1 and not slot.many:
            filled.forks = filled.forks or [self._fork(slot, one) for one in found]
        else:
            self.picked[slot.name] = found

    def _tracker(self, slot: ItemSlot, items: Sequence[Item]) -> SlotTracker:
        tracker = SlotTracker(self._form, slot, items, self._fields, self._sources.zone)
        known = self.request.arguments.get(slot.name)
        for one in known if isinstance(known, list) else [] if known is None else [known]:
            value = one.get(slot.key) if isinstance(one, dict) else one
            if tracker.with_value(value) or not (slot.is_record or slot.is_offer):
                tracker.named.append(Referent(tracker.with_value(value), by_id=True))
        # The account that money comes from is not the one that it goes to.
        twins = [other.name for other in self._form.twins(slot) if other.name in self.picked]
        tracker.ruled_out.update(*(tracker.with_value(self.picked[name][0].items[0].value) for name in twins))
        return tracker

    def _follow(self, tracker: SlotTracker, slot: ItemSlot, *, start: int) -> list[Reference]:
        found = []
        for place, said in list(enumerate(self.request.said))[start:]:
            pointed = tracker.read(said, self.transcript.about(slot, place), self.request.focus.get(slot.name))
            if slot.is_record and any(not one.items for one in pointed.named):
                pointed, tracker.named = Reference(strangers=[said.text]), []  # It may be a record that was not shown.
            self.transcript.spend(place, pointed)
            found.append(pointed)
        self.filled.pointed |= bool(found and found[-1])
        return found

    def _inherit(self, slot: ItemSlot) -> bool:
        """What only a lookup takes may be a field of an item that is chosen, as an appointment has its doctor."""
        inherited = self._inherited().get(slot.name)
        return inherited is not None and slot.name not in self._form.tool.input["properties"]

    def _inherited(self) -> dict[str, Any]:
        chosen = [one.items[0].data for picked in self.picked.values() for one in picked[:1]]
        fields = [entry for data in chosen if isinstance(data, dict) for entry in data.items()]
        return {name: value for name, value in fields if name != "id" and name != self._form.argument_for("date")}

    def _items_for(self, slot: ItemSlot) -> Sequence[Item] | None:
        """None while they cannot be had."""
        filled = self.filled
        if slot.dependency is None:
            return enum_items(slot)
        arguments = self._lookup_arguments(slot.source) if slot.source else {}
        if arguments is None:
            return None
        listing = self._sources.look_up(slot, arguments, resumed=self.request.resumed)
        if listing.lookup and not any(self.transcript.has_id(item.value) for item in listing.items):
            filled.lookups.append(listing.lookup)
        elif listing.failure and slot.required:
            filled.failure = filled.failure or listing.failure
        elif not listing.failure:
            filled.notes += [phrase("list_cut", self._language, count=len(listing.items))] if listing.is_cut else []
            return listing.items
        return None

    def _lookup_arguments(self, source: Tool) -> dict[str, Any] | None:
        """Optional ones only if they are chosen items: a `date` would get a booking's new date, and hide it."""
        required = source.input.get("required", ())
        slots = {slot.name: slot for slot in self._form.slots}
        chosen = {
            name: as_typed(picked[0].items[0].value, source.input["properties"][name])
            for name, picked in self.picked.items()
            if name in source.input["properties"]
            and (name in required or name in source.depends or slots[name].required)
        }
        known = self._inherited() | (self.values().known if required else {}) | chosen
        if lacking := [name for name in required if name not in known]:
            self.waiting += [name for name in lacking if name not in slots or slots[name].is_record]
            return None
        return {name: known[name] for name in required} | chosen

    def _unnamed(self, slot: ItemSlot, tracker: SlotTracker, *, doubtful: bool) -> list[Referent]:
        """What the request is about when its words name no item."""
        if not slot.required:
            return []
        items = [item for item in tracker.items if not self._was_written(slot, item)]
        if slot.is_offer and any(WORDS.same.search(cues.spoken(one.text)) for one in self.request.said):
            had = [
                facts(one.items[0], self._sources.zone, {}).times[:1] for named in self.picked.values() for one in named
            ]
            items = [item for item in items if tracker.facts()[item].times[:1] in had] or items
        focus = [item for item in tracker.with_value(self.request.focus.get(slot.name)) if item in items]
        if focus and not doubtful and focus[0] not in tracker.ruled_out:
            tracker.named = [Referent(focus)]
        return tracker.named or [Referent(items)]

    def _find_none(self, slot: ItemSlot, tracker: SlotTracker, barred: Sequence[Item]) -> None:
        filled, others = self.filled, tracker.open(tracker.items)
        if slot.is_offer and others:
            filled.notes.append(phrase("not_on_offer", self._language))
            self._offer(slot, others)
            return
        opening = self._unavailable(slot, barred) or phrase(
            "none_on_offer" if slot.is_offer else "no_match", self._language
        )
        lines = [f"- {self.label(slot, item)}" for item in others[:MAX_OPTIONS]]
        choices = [phrase("there_are", self._language), *lines] if lines else []
        filled.barred |= {slot.name: barred[0].value} if len(barred) == 1 else {}
        filled.failure = filled.failure or "\n".join([opening, *choices])
        asks = [slot.name] if others else list(slot.source.input.get("required", ())) if slot.source else []
        self.request = self.request.model_copy(update={"asks": asks, "menu": [i.value for i in others[:MAX_OPTIONS]]})

    def _unavailable(self, slot: ItemSlot, items: Sequence[Item]) -> str | None:
        labels = [self.label(slot, item) for item in items[:MAX_OPTIONS] if not item.admitted]
        return phrase("unavailable", self._language, items="; ".join(labels)) if labels else None

    def _offer(self, slot: ItemSlot, items: Sequence[Item]) -> None:
        shown = items[:MAX_OPTIONS]
        options = [Option(str(item.value), self.label(slot, item)) for item in shown]
        if self.filled.menu is None and not self.waiting:
            self.filled.menu = Menu(slot.name, shown, options, len(items), not (slot.is_offer or slot.many))

    def _fork(self, slot: ItemSlot, one: Referent) -> Request:
        """Its own words are read last, so that in "50 to Sara and 70 to Omar" each has their own amount."""
        request = self.request
        share = Said(text=one.text, at=request.said[-1].at, picked={slot.name: one.items[0].value})
        return request.model_copy(update={"said": [*request.said, share]})

    def label(self, slot: ItemSlot, item: Item) -> str:
        return label(item, slot.dependency, self._language, {**self._fields, "": slot.schema}, self._sources.zone)
