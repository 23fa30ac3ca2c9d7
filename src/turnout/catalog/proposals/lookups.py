"""Finds, for an argument that is an id, the operation that lists what it may be."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from turnout.catalog.paths import ITEMS, opened, parts_of
from turnout.catalog.proposals.outline import NAMES, Outline, Shape, nouns_of, words_of
from turnout.language.packs import LANGUAGES
from turnout.language.words import stem, words

_SENTENCE_END = re.compile(r"(?<=[.!;])\s+|\n")
_MOST_NAMES = 2  # In a label, which a button may have to hold.


@dataclass(frozen=True)
class Lookup:
    source: Outline
    items: str
    item: Shape | None
    """None where the specification does not describe the answer."""
    value: str | None = None

    def settings(self) -> dict[str, Any]:
        named = {"items": self.items, "value": None if self.value == "id" else self.value, "label": self._label()}
        return {key: value for key, value in named.items() if value}

    def _label(self) -> str | dict[str, str] | None:
        if self.item is None:
            return None
        labels = {language: _label(self.item, self.value or "id", language) for language in LANGUAGES}
        return labels["en"] if len(set(labels.values())) == 1 else {key: text for key, text in labels.items() if text}


class Lookups:
    def __init__(self, outlines: Sequence[Outline], bound: Collection[str]) -> None:
        self._bound = bound
        self._reads = {outline.route: outline for outline in outlines if outline.operation.method == "GET"}
        self._by_noun: dict[tuple[str, ...], list[tuple[tuple[str, ...], Outline]]] = {}
        for route, outline in self._reads.items():
            named = [segment for segment in route if segment not in ("me", "my", "mine")]
            if named and (nouns := nouns_of(named[-1])):
                self._by_noun.setdefault(nouns[-1:], []).append((nouns, outline))
        self._needs: dict[Outline, set[Outline]] = {}

    def of(self, outline: Outline) -> Iterator[tuple[str, Lookup]]:
        for argument in _id_arguments(outline):
            candidates = () if argument in self._bound else self._candidates(outline, argument)
            for lookup in candidates:
                if self._can_be_called(lookup.source, outline) and not self._leads_to(lookup.source, outline):
                    self._needs.setdefault(outline, set()).add(lookup.source)
                    yield argument, lookup
                    break

    def _candidates(self, outline: Outline, argument: str) -> Iterator[Lookup]:
        name = argument.rpartition(".")[2]
        nouns = nouns_of(name)
        if f"{{{argument}}}" in outline.segments:
            collection = outline.route[: outline.segments.index(f"{{{argument}}}")]
            if collection in self._reads:
                yield from _as_list(self._reads[collection], name, nouns_of("".join(collection[-1:]))[-1:])
            nouns = nouns or nouns_of("".join(collection[-1:]))
        elif "{}" in outline.route:
            # A part of the record that the call is about: the lines of an order.
            record = self._reads.get(outline.route[: len(outline.route) - outline.route[::-1].index("{}")])
            for path, item in record.answer.lists().items() if record else ():
                is_named = bool(nouns) and nouns_of(path)[-1:] == nouns[-1:]
                value = _value_field(item, name, nouns[-1:]) if is_named else name if name in item.fields else None
                if record and value and name != "id":
                    yield Lookup(record, path, item, value)
        for listed, source in sorted(self._by_noun.get(nouns[-1:], ()), key=lambda it: len(it[1].required)):
            # What a POST to a collection calls by the collection's name is the new record's own id.
            is_new = source.route == outline.route and outline.operation.method == "POST"
            if not is_new and _are_the_same(nouns, listed):
                yield from _as_list(source, name, nouns[-1:])

    def _can_be_called(self, source: Outline, outline: Outline) -> bool:
        """What it needs must come from the call itself, or be something that a person can say."""
        for name in source.required:
            schema = opened(source.arguments.get(name), source.tool.input)
            can_be_said = "enum" in schema or schema.get("format") == "date"
            if not (name in self._bound or name in outline.arguments or can_be_said):
                return False
        return True

    def _leads_to(self, source: Outline, outline: Outline) -> bool:
        return source is outline or any(self._leads_to(further, outline) for further in self._needs.get(source, ()))


def _are_the_same(argument: tuple[str, ...], listed: tuple[str, ...]) -> bool:
    """A `new_slot_id` is among the `available_slots`, but a `bank_account_id` is not among the `accounts`."""
    qualifiers = {stem(word) for word in NAMES.qualifiers}
    own = [noun for noun in argument if noun not in qualifiers]
    return own == list(listed[-len(own) :])


def is_id(name: str) -> bool:
    words = words_of(name)
    return bool(words) and (words[-1] in NAMES.ids or words[-1] in NAMES.codes)


def _id_arguments(outline: Outline) -> Iterator[str]:
    root = outline.tool.input
    for name, schema in outline.arguments.items():
        item = parts_of(schema, root).get(ITEMS)
        if fields := parts_of(item, root):
            if name in outline.required:
                yield from (f"{name}{ITEMS}.{field}" for field in fields if is_id(field))
        elif "enum" not in opened(schema, root) and not opened(schema, root).get("properties"):
            is_wanted = name in outline.required or not outline.reads
            # A bare `id` in a body is the new record's own.
            if outline.place_of(name) == "path" or (is_id(name) and is_wanted and name != "id"):
                yield name


def _as_list(source: Outline, name: str, noun: tuple[str, ...]) -> Iterator[Lookup]:
    if not source.answer.fields and not source.answer.item:
        if any(segment.endswith("s") for segment in source.route[-2:]):
            yield Lookup(source, "", None)
        return
    lists = source.answer.lists()
    if "id" in source.answer.fields and source.answer.item is None:  # One record, whose lists are its parts.
        lists = {path: item for path, item in lists.items() if nouns_of(path)[-1:] == noun}
    for path in sorted(lists, key=lambda path: (nouns_of(path)[-1:] != noun, path.count("."))):
        if value := _value_field(lists[path], name, noun):
            yield Lookup(source, path, lists[path], value)


def _value_field(item: Shape, argument: str, noun: tuple[str, ...]) -> str | None:
    """For `order_id` the item's `order_id` or `id`, and for `id` in `/orders/{id}` its `orderId` too."""
    by_stems = {tuple(map(stem, _singular(field))): field for field in item.fields}
    *kind, last = _singular(argument) or [""]
    wanted = [(*kind, last), (last,), (*noun, last)] if is_id(argument) else [(*kind, last), (*noun, "id")]
    if last not in NAMES.codes:
        wanted.append(("id",))
    return next((by_stems[key] for words in wanted if (key := tuple(map(stem, words))) in by_stems), None)


def _singular(name: str) -> list[str]:
    *kind, last = words_of(name) or [""]
    return [*kind, last.removesuffix("s") if is_id(name) else last]


def _label(item: Shape, value: str, language: str) -> str | None:
    """What a person would know an item by: its name or those of its parts, its day, its state."""
    names = _names(item, language)
    parts = next(((path, own[0]) for path, part in item.lists(1).items() if (own := _names(part, language))), None)
    moments = [name for name, field in item.fields.items() if field.schema.get("format") in ("date", "date-time")]
    times = [name for name, field in item.fields.items() if field.schema.get("format") == "time" or name == "time"]
    states = [name for name in item.fields if name.lower() in NAMES.states]
    shown = ", ".join(f"{{{name}}}" for name in dict.fromkeys([*names, *moments[:1], *times[:1], *states[:1]]))
    if parts and not names:
        shown = f"{{#{parts[0]}}}{{{parts[1]}}}, {{/{parts[0]}}}{shown}"
    if not (names or parts):
        return None  # The item's own fields say more than its day and its state would.
    is_readable = item.fields[value].schema.get("format") != "uuid" and value not in names
    # An order is known by its number too, but a product only by its name.
    return f"{{{value}}}: {shown}" if is_readable and (moments or states) else shown


def _names(item: Shape, language: str) -> list[str]:
    texts = {
        tuple(words_of(name)): name for name, field in item.fields.items() if "string" in str(field.schema.get("type"))
    }
    for kind in NAMES.names:
        keys = [key for key in texts if key[-1:] == (kind,) or key[-2:] == (kind, "en")]
        if keys:
            bare = [key[:-1] if key[-1] == "en" else key for key in sorted(keys, key=len)]
            own = [texts.get((*key, language)) or texts.get(key) or texts[*key, "en"] for key in bare]
            return list(dict.fromkeys(own))[: 1 if (kind,) in bare else _MOST_NAMES]
    return []


def condition_of(outline: Outline, lookup: Lookup) -> dict[str, Any]:
    """The states that an item must be in, where the operation's description says so: "Only while it is pending"."""
    if outline.reads or lookup.item is None:
        return {}
    action = {stem(word) for word in words_of(outline.name)[:1] + words_of(outline.segments[-1])}
    noun = nouns_of(lookup.source.segments[-1])[-1:]
    text = f"{outline.tool.title or ''}\n{outline.tool.description}"
    for name, field in lookup.item.fields.items():
        if name.lower() in NAMES.states and (allowed := _allowed(text, field.choices, action, noun)):
            return {name: allowed[0] if len(allowed) == 1 else allowed}
    return {}


def _allowed(text: str, states: list[str], action: set[str], noun: tuple[str, ...]) -> list[str]:
    wanted, barred = [], []
    for sentence in (" ".join(words(part)) for part in _SENTENCE_END.split(text)):
        # In "only pending orders can be cancelled", one state is what the operation does.
        named = [
            s for s in states if re.search(rf"\b{' '.join(words(s))}\b", sentence) and stem(s.lower()) not in action
        ]
        negations, exceptions = len(NAMES.never.findall(sentence)), len(NAMES.unless.findall(sentence))
        if negations == exceptions == 1:  # "Fails unless it is pending."
            wanted += named
        elif negations + exceptions == 1 and not NAMES.only.search(sentence):
            barred += named
        elif negations + exceptions == 0:
            before_noun = noun and any(f"{' '.join(words(state))} {noun[0]}" in sentence for state in named)
            wanted += named if before_noun or NAMES.only.search(sentence) else []
    allowed = [state for state in states if (state in wanted or not wanted) and state not in barred]
    return allowed if len(allowed) < len(states) else []
