"""When the item that a model chose counts as the person's choice."""

from typing import Any

from turnout.deciders.lookups.form import ItemSlot
from turnout.deciders.lookups.items import is_same
from turnout.deciders.lookups.references import Referent
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.sources import Sources
from turnout.deciders.lookups.tracking import SlotTracker
from turnout.deciders.lookups.values import Transcript
from turnout.language import cues


def models_choice(
    slot: ItemSlot, tracker: SlotTracker, request: Request, transcript: Transcript, sources: Sources
) -> list[Referent]:
    """A model's own choice counts only where it cannot be a guess: the person's words leave nothing else."""
    own, *others = (request.guessed or {}).get(slot.name) or [None]
    values = own if isinstance(own, list) else [own]
    values = [value.get(slot.key) if isinstance(value, dict) else value for value in values]
    guessed = [item for value in values for item in tracker.with_value(value)]
    fitting = tracker.open([item for one in tracker.named for item in one.items] if tracker.named else tracker.items)
    if len(guessed) < len(values) and any(map(transcript.has_id, values)):
        return [Referent([])]
    if not guessed or not set(guessed) <= set(fitting):
        return []
    took_all = all(item in guessed or any(is_same(item.value, other) for other in others) for item in fitting)
    reply = sources.history[-1].reply if sources.history else None
    spoken_of = [item for item in fitting if _names(reply or "", item.value)]
    drafted = is_same(guessed[0].value, request.focus.get(slot.name))
    is_meant = took_all or spoken_of == guessed or drafted
    if reply and not is_meant:
        is_meant = set(guessed) <= set(tracker.pointed_at(request.said[-1].message(sources.zone), reply))
    return [Referent([item]) for item in guessed] if is_meant else []


def _names(text: str, value: Any) -> bool:
    return f" {cues.spoken(str(value))} " in f" {cues.spoken(text)} "
