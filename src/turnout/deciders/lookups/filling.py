"""Works out what a request's words come to: first the items that they point at, then the values in what is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from turnout.catalog import Tool
from turnout.catalog.validation import check_schema
from turnout.deciders.lookups.choice import ItemChoice
from turnout.deciders.lookups.clues import WORDS
from turnout.deciders.lookups.elements import build_elements, enum_items
from turnout.deciders.lookups.form import Form, Need
from turnout.deciders.lookups.items import Item, is_same, label
from turnout.deciders.lookups.pointing import Named, Pointed
from turnout.deciders.lookups.request import Request, Said, Value
from turnout.deciders.lookups.sources import Sources, accepts
from turnout.deciders.lookups.values import Transcript, Values
from turnout.language import cues
from turnout.language.phrases import listed, phrase
from turnout.language.words import stem, stems
from turnout.records import Call, Option
from turnout.replies.plain import result_fields

MAX_OPTIONS = 10  # As many as a WhatsApp list holds, and a person reads.
_MOST_SAID = 16  # Messages that are read afresh. Beyond it, what they came to is kept in their place.
_KEPT_FOR_CONTEXT = 3  # "Pm" may still settle the "at 9" of one of these.


@dataclass(frozen=True)
class Menu:
    name: str
    items: Sequence[Item]
    options: Sequence[Option]
    count: int
    """How many there are. The options are the first few."""
    is_described: bool
    """The items are the person's own or were named by them, and are not merely on offer."""


@dataclass
class Filled:
    """A request as far as it has come. At most one of `lookups`, `failure`, `forks` and `menu` says what is next."""

    request: Request
    form: Form
    arguments: dict[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    """The arguments, and what was read for the lookups."""
    labels: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)
    lookups: list[Call] = field(default_factory=list)
    failure: str | None = None
    forks: list[Request] = field(default_factory=list)
    """One request for each item, where several were named and the tool takes one."""
    menu: Menu | None = None
    barred: dict[str, Value] = field(default_factory=dict)
    """An item that was named, and that this tool cannot take."""
    notes: list[str] = field(default_factory=list)
    """What the person named and will not get."""
    given: dict[str, Any] = field(default_factory=dict)
    """The values of the latest message. One that it made unclear or took back is None."""
    pointed: bool = False
    """The latest message named an item or ruled one out."""
    leftover: list[str] = field(default_factory=list)
    """Its other words."""

    @property
    def tool(self) -> Tool:
        return self.form.tool

    @property
    def call(self) -> Call:
        return Call(self.tool.id, self.arguments, labels=self.labels)


def fill(request: Request, tool: Tool, sources: Sources) -> Filled:
    return _Filling(request, sources.form(tool), sources).filled()


class _Filling:
    def __init__(self, request: Request, form: Form, sources: Sources) -> None:
        self._request, self._form, self._sources = request, form, sources
        self._language = sources.context.language
        self._fields = result_fields(form.tool, sources.context.tools.values())
        self._transcript = Transcript(request, form, sources.zone)
        self._filled = Filled(request, form)
        self._picked: dict[str, list[Named]] = {}
        self._waiting: list[str] = []
        """What a lookup takes, and the person has yet to say."""

    def filled(self) -> Filled:
        filled, form = self._filled, self._form
        for need in form.needs:
            if need.is_record:
                self._take_record(need)
            elif need.required or self._is_mentioned(need):
                self._choose(need)
        values = self._values()
        filled.given, filled.unclear, filled.values = values.given, values.unclear, values.known
        filled.leftover = self._transcript.leftover(values)
        own = {name: value for name, value in values.known.items() if name in form.tool.input["properties"]}
        given = {
            name: value
            for name, value in self._request.arguments.items()
            if name not in form.reader.input["properties"]
        }
        unread = {name: value for name, value in given.items() if all(need.name != name for need in form.needs)}
        # A model's values are its own. Those that no words give, such as the page, are passed on as they came.
        filled.arguments = unread | (
            own
            if self._request.guessed is None
            else {n: self._request.arguments[n] for n in own if n in self._request.arguments}
        )
        lacking = self._put_items(values)
        absent, _ = check_schema(form.tool, filled.arguments)
        looked_up = {need.name for need in form.needs if need.dependency}
        wanted = dict.fromkeys([*self._waiting, *absent, *lacking, *values.unclear])
        filled.missing = [
            name for name in wanted if name not in looked_up and name.partition(".")[0] not in self._picked
        ]
        filled.request = self._kept(values)
        return filled

    def _kept(self, values: Values) -> Request:
        """The request as it is stored. Where no lookup can change what the words come to, they are not read again."""
        request, form = self._request, self._form
        if any(not need.is_record for need in form.needs):
            if len(request.said) <= _MOST_SAID or self._filled.lookups:
                return request
            settled = {"arguments": values.known | self._filled.arguments, "said": [], "read": 0}
        else:
            said = request.said[-_KEPT_FOR_CONTEXT:]
            settled = {"arguments": self._filled.arguments, "said": said, "read": len(said), "lent": {}}
        return request.model_copy(update={**settled, "unclear": values.unclear})

    def _is_mentioned(self, need: Need) -> bool:
        """An optional argument is looked up if a model gave it, or if the person's words may name it."""
        if self._request.guessed is not None:
            return need.name in self._request.guessed or need.name in self._request.arguments
        if need.dependency and need.source is None:
            return False
        return need.dependency is None or need.name in self._request.arguments or self._transcript.says_more()

    def _values(self) -> Values:
        """With what the person left unsaid taken from the item that they are changing, or from earlier calls."""
        values, reader = self._transcript.values(), self._form.reader
        said = " ".join(cues.spoken(one.text) for one in self._request.said)
        kept: dict[str, Any] = {}
        for need in self._form.needs:
            picked = self._picked.get(need.name, [])
            if len(picked) == 1 and not need.is_offer and self._form.tool.confirm:
                kept |= self._unchanged(need, picked[0].items[0], values, keeps_time=bool(WORDS.same.search(said)))
        for name, value in (kept | self._request.lent).items():
            unsaid = name not in values.known and name not in values.unclear and name not in values.stated
            if unsaid and name in reader.input["properties"] and accepts(reader, name, value):
                values.known[name] = value
        return values

    def _unchanged(self, need: Need, item: Item, values: Values, *, keeps_time: bool) -> dict[str, Any]:
        """ "Move it to 6 pm" stays on its day. The confirmation shows that."""
        if need.is_record:
            changes = values.known.keys() - {need.name}
            required = self._form.tool.input.get("required", ())
            return {name: item.data[name] for name in required if changes and name in item.data}
        facts = ItemChoice(self._form, need, [item], self._fields, self._sources.zone).facts()[item]
        date_name, time_name = self._form.slot_of("date"), self._form.slot_of("time")
        kept: dict[Any, str] = {}
        if date_name in self._form.required and facts.dates and self._transcript.states_only_a_time():
            kept[date_name] = facts.dates[0].isoformat()
        if time_name in self._form.required and facts.times and keeps_time:
            kept[time_name] = f"{facts.times[0]:%H:%M}"
        return kept

    def _take_record(self, need: Need) -> None:
        request, tool = self._request, self._form.tool
        if request.guessed is not None or request.read == len(request.said):
            return
        choice = self._choice(need, self._sources.records(tool, need.name))
        pointed = self._follow(choice, need, start=request.read) if choice.items else []
        if choice.is_settled and any(pointed) and len(choice.named) == 1:
            self._picked[need.name] = [Named(choice.open(choice.named[0].items))]
            return
        typed = self._transcript.values()
        if need.name in typed.known:
            if items := choice.with_value(typed.known[need.name]):
                self._picked[need.name] = [Named(items)]
        elif need.name not in typed.unclear and not choice.named and not any(one.strangers for one in pointed):
            # "My booking" is guessed only where the person will see the guess first.
            focus = request.focus.get(need.name)
            guesses = [Item(focus, {})] if focus is not None else choice.open(choice.items) if tool.confirm else []
            if len(guesses) == 1 and not self._was_written(need, guesses[0]):
                self._picked[need.name] = [Named(choice.with_value(guesses[0].value) or guesses)]

    def _was_written(self, need: Need, item: Item) -> bool:
        """The same write has just been made to it, so it is not what "it" means."""
        calls = (call for call in self._sources.recent if self._sources.wrote(call) and call.tool == self._form.tool.id)
        return any(
            call.arguments.keys() == {need.name} and is_same(item.value, call.arguments[need.name]) for call in calls
        )

    def _choose(self, need: Need) -> None:
        filled = self._filled
        if self._inherit(need) or (items := self._items_for(need)) is None:
            return
        choice = self._choice(need, items)
        pointed = self._follow(choice, need, start=0)
        values = self._transcript.values()
        spoken_for = set(stems(" ".join(map(str, values.known.values())))) | self._transcript.value_words(values)
        doubtful = any(stem(word) not in spoken_for for one in pointed[-1:] for word in one.strangers)
        focus = self._request.focus.get(need.name)
        doubtful |= focus is not None and not choice.with_value(focus) and not need.is_offer
        named = self._of_the_model(need, choice) or choice.named or self._unnamed(need, choice, doubtful=doubtful)
        if not named:
            return
        found = [replace(one, items=choice.open(one.items)) for one in named]
        barred = [item for one, left in zip(named, found, strict=True) if not left.items for item in one.items]
        if (
            pointed
            and pointed[-1].unfound
            and (names := [n for n in pointed[-1].unfound if not spoken_for & {*stems(n)}])
        ):
            filled.notes.append(phrase("not_found", self._language, names=listed(names, self._language)))
        if not any(one.items for one in found):
            self._find_none(need, choice, barred if choice.named else [])
            return
        if not all(one.items for one in found):
            filled.notes.append(self._unavailable(need, barred) or phrase("some_not_found", self._language))
        found = [one for one in found if one.items]
        unsure = doubtful and not choice.named
        if unsettled := next((one for one in found if len(one.items) > 1 or unsure), None):
            self._offer(need, unsettled.items)
        elif len(found) > 1 and not need.many:
            filled.forks = filled.forks or [self._fork(need, one) for one in found]
        else:
            self._picked[need.name] = found

    def _choice(self, need: Need, items: Sequence[Item]) -> ItemChoice:
        choice = ItemChoice(self._form, need, items, self._fields, self._sources.zone)
        known = self._request.arguments.get(need.name)
        for one in known if isinstance(known, list) else [] if known is None else [known]:
            value = one.get(need.key) if isinstance(one, dict) else one
            if choice.with_value(value) or not (need.is_record or need.is_offer):
                choice.named.append(Named(choice.with_value(value), by_id=True))
        # The account that money comes from is not the one that it goes to.
        twins = [other.name for other in self._form.twins(need) if other.name in self._picked]
        choice.ruled_out.update(*(choice.with_value(self._picked[name][0].items[0].value) for name in twins))
        return choice

    def _follow(self, choice: ItemChoice, need: Need, *, start: int) -> list[Pointed]:
        found = []
        for place, said in list(enumerate(self._request.said))[start:]:
            pointed = choice.read(said, self._transcript.about(need, place), self._request.focus.get(need.name))
            if need.is_record and any(not one.items for one in pointed.named):
                pointed, choice.named = Pointed(strangers=[said.text]), []  # It may be a record that was not shown.
            self._transcript.spend(place, pointed)
            found.append(pointed)
        self._filled.pointed |= bool(found and found[-1])
        return found

    def _inherit(self, need: Need) -> bool:
        """What only a lookup takes may be a field of an item that is chosen, as an appointment has its doctor."""
        inherited = self._inherited().get(need.name)
        return inherited is not None and need.name not in self._form.tool.input["properties"]

    def _inherited(self) -> dict[str, Any]:
        chosen = [one.items[0].data for picked in self._picked.values() for one in picked[:1]]
        fields = [entry for data in chosen if isinstance(data, dict) for entry in data.items()]
        return {name: value for name, value in fields if name != "id" and name != self._form.slot_of("date")}

    def _items_for(self, need: Need) -> Sequence[Item] | None:
        """None while they cannot be had."""
        filled = self._filled
        if need.dependency is None:
            return enum_items(need)
        arguments = self._lookup_arguments(need.source) if need.source else {}
        if arguments is None:
            return None
        listing = self._sources.look_up(need, arguments, resumed=self._request.resumed)
        if listing.lookup and not any(self._transcript.has_id(item.value) for item in listing.items):
            filled.lookups.append(listing.lookup)
        elif listing.failure and need.required:
            filled.failure = filled.failure or listing.failure
        elif not listing.failure:
            filled.notes += [phrase("list_cut", self._language, count=len(listing.items))] if listing.is_cut else []
            return listing.items
        return None

    def _lookup_arguments(self, source: Tool) -> dict[str, Any] | None:
        """Optional ones only if they are chosen items: a `date` would get a booking's new date, and hide it."""
        required = source.input.get("required", ())
        needs = {need.name: need for need in self._form.needs}
        chosen = {
            name: _typed(picked[0].items[0].value, source.input["properties"][name])
            for name, picked in self._picked.items()
            if name in source.input["properties"]
            and (name in required or name in source.depends or needs[name].required)
        }
        known = self._inherited() | (self._values().known if required else {}) | chosen
        if lacking := [name for name in required if name not in known]:
            self._waiting += [name for name in lacking if name not in needs or needs[name].is_record]
            return None
        return {name: known[name] for name in required} | chosen

    def _of_the_model(self, need: Need, choice: ItemChoice) -> list[Named]:
        """A model's own choice counts only where it cannot be a guess: the person's words leave nothing else."""
        own, *others = (self._request.guessed or {}).get(need.name) or [None]
        values = own if isinstance(own, list) else [own]
        values = [value.get(need.key) if isinstance(value, dict) else value for value in values]
        guessed = [item for value in values for item in choice.with_value(value)]
        fitting = choice.open([item for one in choice.named for item in one.items] if choice.named else choice.items)
        if len(guessed) < len(values) and any(map(self._transcript.has_id, values)):
            return [Named([])]
        if not guessed or not set(guessed) <= set(fitting):
            return []
        took_all = all(item in guessed or any(is_same(item.value, other) for other in others) for item in fitting)
        reply = self._sources.history[-1].reply if self._sources.history else None
        spoken_of = [item for item in fitting if _names(reply or "", item.value)]
        drafted = is_same(guessed[0].value, self._request.focus.get(need.name))
        return [Named([item]) for item in guessed] if took_all or spoken_of == guessed or drafted else []

    def _unnamed(self, need: Need, choice: ItemChoice, *, doubtful: bool) -> list[Named]:
        """What the request is about when its words name no item."""
        if not need.required:
            return []
        items = [item for item in choice.items if not self._was_written(need, item)]
        focus = [item for item in choice.with_value(self._request.focus.get(need.name)) if item in items]
        if focus and not doubtful and focus[0] not in choice.ruled_out:
            choice.named = [Named(focus)]
        return choice.named or [Named(items)]

    def _find_none(self, need: Need, choice: ItemChoice, barred: Sequence[Item]) -> None:
        filled, others = self._filled, choice.open(choice.items)
        if need.is_offer and others:
            filled.notes.append(phrase("not_on_offer", self._language))
            self._offer(need, others)
            return
        opening = self._unavailable(need, barred) or phrase(
            "none_on_offer" if need.is_offer else "no_match", self._language
        )
        lines = [f"- {self._label(need, item)}" for item in others[:MAX_OPTIONS]]
        choices = [phrase("there_are", self._language), *lines] if lines else []
        filled.barred |= {need.name: barred[0].value} if len(barred) == 1 else {}
        filled.failure = filled.failure or "\n".join([opening, *choices])
        asks = [need.name] if others else list(need.source.input.get("required", ())) if need.source else []
        self._request = self._request.model_copy(update={"asks": asks, "menu": [i.value for i in others[:MAX_OPTIONS]]})

    def _unavailable(self, need: Need, items: Sequence[Item]) -> str | None:
        labels = [self._label(need, item) for item in items[:MAX_OPTIONS] if not item.admitted]
        return phrase("unavailable", self._language, items="; ".join(labels)) if labels else None

    def _offer(self, need: Need, items: Sequence[Item]) -> None:
        shown = items[:MAX_OPTIONS]
        options = [Option(str(item.value), self._label(need, item)) for item in shown]
        if self._filled.menu is None and not self._waiting:
            self._filled.menu = Menu(need.name, shown, options, len(items), not (need.is_offer or need.many))

    def _fork(self, need: Need, one: Named) -> Request:
        """Its own words are read last, so that in "50 to Sara and 70 to Omar" each has their own amount."""
        request = self._request
        share = Said(text=one.text, at=request.said[-1].at, picked={need.name: one.items[0].value})
        return request.model_copy(update={"said": [*request.said, share]})

    def _label(self, need: Need, item: Item) -> str:
        return label(item, need.dependency, self._language, self._fields | {"": need.schema}, self._sources.zone)

    def _put_items(self, values: Values) -> list[str]:
        """Adds the chosen items to the arguments. Returns the fields that the elements of an array still lack."""
        filled, lacking = self._filled, []
        for need in self._form.needs:
            picked = self._picked.get(need.name)
            if not picked or need.name not in self._form.tool.input["properties"]:
                continue
            chosen = [_typed(one.items[0].value, need.schema) for one in picked]
            paths = [f"{need.name}.{place}" for place in range(len(picked))] if need.many else [need.name]
            if need.key:
                paths = [f"{path}.{need.key}" for path in paths]
                chosen, unsaid = build_elements(self._form, need, picked, chosen, self._request, values)
                lacking += unsaid
            filled.arguments[need.name] = chosen if need.many else chosen[0]
            for path, one in zip(paths, picked, strict=True):
                if not need.is_record and (isinstance(one.items[0].data, dict) or need.key):
                    filled.labels[path] = self._label(need, one.items[0])
        return lacking


def _typed(value: Any, schema: Mapping[str, Any]) -> Any:
    """APIs often list an id as a number and take it as text, or the reverse."""
    if schema.get("type") == "integer" and isinstance(value, str) and value.isdecimal():
        return int(value)
    return str(value) if schema.get("type") == "string" else value


def _names(text: str, value: Any) -> bool:
    return f" {cues.spoken(str(value))} " in f" {cues.spoken(text)} "
