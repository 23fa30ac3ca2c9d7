"""A call's arguments while messages are still amending them."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from datetime import tzinfo
from typing import Any

from turnout.extraction.assignment import Assignment
from turnout.extraction.elements import Elements
from turnout.extraction.passage import Passage
from turnout.extraction.slots import Path, Slot
from turnout.extraction.times import join_halves
from turnout.language import cues


class Draft:
    def __init__(self, slots: Sequence[Slot], known: Mapping[str, Any]) -> None:
        self.slots, self.known = slots, known
        self.values = {slot: value for slot in slots if (value := slot.value_in(known)) is not None}
        self.unclear: dict[Slot, None] = {}
        """An ordered set."""
        self.stated: set[Slot] = set()
        self.elements: dict[str, list[dict[str, Any]]] = {}
        """The arrays of objects that were stated."""

    def amend(self, found: Assignment, *, adding: bool) -> None:
        for mention in found.refused:
            self._drop(mention.slot, mention.value)
        for slot, mentions in found.chosen.items():
            self.stated.add(slot)
            self.unclear.pop(slot, None)
            stated = [mention.value for mention in sorted(mentions, key=lambda mention: mention.span.start)]
            old = self.values.pop(slot, None)
            if None in stated:
                self.unclear[slot] = None
            elif slot.many:
                self.values[slot] = list(dict.fromkeys([*(old if adding and isinstance(old, list) else ()), *stated]))
            else:
                self.values[slot] = stated[0]

    def amend_elements(self, array: Elements, named: Sequence[tuple[dict[str, Any], bool]], passage: Passage) -> None:
        """An element that is named again is amended. A new one replaces the rest only in a correction."""
        if not named:
            return
        key = array.key.name
        old = [
            dict(one)
            for one in self.elements.get(array.name, self.known.get(array.name)) or ()
            if isinstance(one, dict)
        ]
        if cues.corrects(passage.text) and not any(one.get(key) == new[key] for one in old for new, _ in named):
            old = []
        added: list[dict[str, Any]] = []
        for new, is_refused in named:
            same = next((one for one in old if one.get(key) == new[key]), None)
            if is_refused:
                old, added = ([one for one in some if one.get(key) != new[key]] for some in (old, added))
            elif same is not None and not cues.adds(passage.text):
                same |= new
            else:
                added.append({array.counter.name: 1} | new if array.counter and array.counter.required else new)
        self.elements[array.name] = old + added

    def _drop(self, slot: Slot, value: Any) -> None:
        old = self.values.get(slot)
        if old == value or (slot.many and isinstance(old, list) and value in old):
            self.stated.add(slot)
            self.values.pop(slot, None)
            if slot.many and old and (rest := [item for item in old if item != value]):
                self.values[slot] = rest

    def arguments(self, zone: tzinfo | None) -> dict[str, Any]:
        """What is known, with the changes laid over it. Half of a date with a time is left out, as unclear."""
        arguments = deepcopy(dict(self.known))
        for name, elements in self.elements.items():
            arguments.pop(name, None)
            if elements:
                arguments[name] = elements
        for slot in self.stated:
            _remove(arguments, slot.path)
        for slot in self.slots:
            value = self.values.get(slot)
            if slot.format == "date-time":
                value = self._stamp(slot, zone)
            if value is not None and (slot in self.stated or slot.value_in(self.known) is None):
                _put(arguments, slot.path, value)
        return arguments

    def _stamp(self, slot: Slot, zone: tzinfo | None) -> Any:
        halves = [
            self.values.get(other) for other in self.slots if (other.path, other.format) == (slot.path, slot.format)
        ]
        if halves[0] is None and slot.role == "target":  # "Tomorrow from 1 to 2" ends on the day that it starts.
            days = (value for other, value in self.values.items() if other.kind == "date" and other.role == "source")
            halves[0] = next(days, None) if halves[-1] else None
        if any(half is None for half in halves) or len(halves) != 2:
            if slot in self.stated and any(halves):
                self.unclear[slot] = None
            return None
        stamp = join_halves(slot, str(halves[0]), str(halves[1]), zone)
        return [stamp] if slot.many and stamp else stamp


def _put(arguments: dict[str, Any], path: Path, value: Any) -> None:
    for key in path[:-1]:
        if not isinstance(arguments.get(key), dict):
            arguments[key] = {}
        arguments = arguments[key]
    arguments[path[-1]] = value


def _remove(arguments: dict[str, Any], path: Path) -> None:
    inner = arguments.get(path[0])
    if len(path) > 1 and isinstance(inner, dict):
        _remove(inner, path[1:])
    if len(path) == 1 or not inner:
        arguments.pop(path[0], None)
