"""The values that a request's words leave unsaid: those of the item that is changed, and of earlier calls."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo
from typing import Any

from turnout.deciders.lookups.form import Form
from turnout.deciders.lookups.items import Item, facts
from turnout.deciders.lookups.references import Referent
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.sources import accepts
from turnout.deciders.lookups.spans import WORDS
from turnout.deciders.lookups.values import Transcript, Values
from turnout.language import cues


def with_defaults(
    request: Request, form: Form, transcript: Transcript, picked: Mapping[str, Sequence[Referent]], zone: tzinfo | None
) -> Values:
    """An item lends its values only to a write that is confirmed, where the person sees them."""
    values, reader = transcript.values(), form.reader
    kept: dict[str, Any] = {}
    for slot in form.slots:
        named = picked.get(slot.name, [])
        if len(named) != 1 or slot.is_offer or not form.tool.confirm:
            continue
        item = named[0].items[0]
        if not slot.is_record:
            had = _day_and_time(item, form, zone)
            values = transcript.counted_from(had) or values
            kept |= _unchanged(had, request, form, transcript)
        elif values.known.keys() - {slot.name}:
            kept |= {name: item.data[name] for name in form.tool.input.get("required", ()) if name in item.data}
    for name, value in (kept | request.lent).items():
        unsaid = name not in values.known and name not in values.unclear and name not in values.stated
        if unsaid and name in reader.input["properties"] and accepts(reader, name, value):
            values.known[name] = value
    return values


def _day_and_time(item: Item, form: Form, zone: tzinfo | None) -> dict[str, str]:
    """The item's own, under the names of the arguments that need them."""
    known = facts(item, zone, {})
    written = {
        form.argument_for("date"): [day.isoformat() for day in known.dates],
        form.argument_for("time"): [f"{hour:%H:%M}" for hour in known.times],
    }
    return {name: values[0] for name, values in written.items() if name and name in form.required and values}


def _unchanged(had: dict[str, str], request: Request, form: Form, transcript: Transcript) -> dict[str, str]:
    """ "Move it to 6 pm" stays on its day, and "Friday, same time" at its hour."""
    stays = {
        form.argument_for("time"): any(WORDS.same.search(cues.spoken(one.text)) for one in request.said),
        form.argument_for("date"): bool(had) and transcript.states_only_a_time(),
    }
    return {name: value for name, value in had.items() if stays[name]}
