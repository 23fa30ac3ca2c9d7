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
            kept |= _same_day_or_time(item, request, form, transcript, zone)
        elif values.known.keys() - {slot.name}:
            kept |= {name: item.data[name] for name in form.tool.input.get("required", ()) if name in item.data}
    for name, value in (kept | request.lent).items():
        unsaid = name not in values.known and name not in values.unclear and name not in values.stated
        if unsaid and name in reader.input["properties"] and accepts(reader, name, value):
            values.known[name] = value
    return values


def _same_day_or_time(
    item: Item, request: Request, form: Form, transcript: Transcript, zone: tzinfo | None
) -> dict[str, str]:
    """ "Move it to 6 pm" stays on its day, and "Friday, same time" at its hour."""
    known, kept = facts(item, zone, {}), {}
    date_name, time_name = form.argument_for("date"), form.argument_for("time")
    if date_name and date_name in form.required and known.dates and transcript.states_only_a_time():
        kept[date_name] = known.dates[0].isoformat()
    keeps_time = any(WORDS.same.search(cues.spoken(one.text)) for one in request.said)
    if time_name and time_name in form.required and known.times and keeps_time:
        kept[time_name] = f"{known.times[0]:%H:%M}"
    return kept
