"""Works out what a request's words come to: first the items that they point at, then the values in what is left."""

from turnout.catalog import Tool
from turnout.catalog.validation import check_schema
from turnout.deciders.lookups.elements import build_elements
from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.items import as_typed
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.slots import SlotFiller
from turnout.deciders.lookups.sources import Sources
from turnout.deciders.lookups.values import Values

_MOST_SAID = 16  # Messages that are read afresh. Beyond it, what they came to is kept in their place.
_KEPT_FOR_CONTEXT = 3  # "Pm" may still settle the "at 9" of one of these.


def fill(request: Request, tool: Tool, sources: Sources) -> Filled:
    form = sources.form(tool)
    filler = SlotFiller(request, form, sources)
    for slot in form.slots:
        filler.fill(slot)
    filled, request = filler.filled, filler.request
    values = filler.values()
    filled.given, filled.unclear, filled.values = values.given, values.unclear, values.known
    filled.leftover = filler.transcript.leftover(values)
    own = {name: value for name, value in values.known.items() if name in form.tool.input["properties"]}
    given = {name: value for name, value in request.arguments.items() if name not in form.reader.input["properties"]}
    unread = {name: value for name, value in given.items() if all(slot.name != name for slot in form.slots)}
    # A model's values are its own. Those that no words give, such as the page, are passed on as they came.
    filled.arguments = unread | (
        own if request.guessed is None else {n: request.arguments[n] for n in own if n in request.arguments}
    )
    lacking = _put_items(filler, values)
    absent, _ = check_schema(form.tool, filled.arguments)
    looked_up = {slot.name for slot in form.slots if slot.dependency}
    wanted = dict.fromkeys([*filler.waiting, *absent, *lacking, *values.unclear])
    filled.missing = [name for name in wanted if name not in looked_up and name.partition(".")[0] not in filler.picked]
    filled.request = _kept(request, filled, values)
    return filled


def _kept(request: Request, filled: Filled, values: Values) -> Request:
    """The request as it is stored. Where no lookup can change what the words come to, they are not read again."""
    if any(not slot.is_record for slot in filled.form.slots):
        if len(request.said) <= _MOST_SAID or filled.lookups:
            return request
        settled = {"arguments": values.known | filled.arguments, "said": [], "read": 0}
    else:
        said = request.said[-_KEPT_FOR_CONTEXT:]
        settled = {"arguments": filled.arguments, "said": said, "read": len(said), "lent": {}}
    return request.model_copy(update={**settled, "unclear": values.unclear})


def _put_items(filler: SlotFiller, values: Values) -> list[str]:
    """Adds the chosen items to the arguments. Returns the fields that the elements of an array still lack."""
    filled, lacking = filler.filled, []
    for slot in filled.form.slots:
        picked = filler.picked.get(slot.name)
        if not picked or slot.name not in filled.form.tool.input["properties"]:
            continue
        chosen = [as_typed(one.items[0].value, slot.schema) for one in picked]
        paths = [f"{slot.name}.{place}" for place in range(len(picked))] if slot.many else [slot.name]
        if slot.key:
            paths = [f"{path}.{slot.key}" for path in paths]
            chosen, unsaid = build_elements(filled.form, slot, picked, chosen, filler.request, values)
            lacking += unsaid
        filled.arguments[slot.name] = chosen if slot.many else chosen[0]
        for path, one in zip(paths, picked, strict=True):
            if not slot.is_record and (isinstance(one.items[0].data, dict) or slot.key):
                filled.labels[path] = filler.label(slot, one.items[0])
    return lacking
