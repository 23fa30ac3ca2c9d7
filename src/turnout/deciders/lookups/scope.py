"""The items that one message may refer to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from turnout.catalog.fields import Fields, title_of
from turnout.deciders.lookups.form import Form, ItemSlot
from turnout.deciders.lookups.items import Facts, Item
from turnout.deciders.lookups.request import Value
from turnout.deciders.lookups.spans import IDLE, WORDS
from turnout.language.packs import LANGUAGES
from turnout.language.words import spell_out, stem, stems


@dataclass(frozen=True)
class Scope:
    """The items that one message may point at, and how things stood when it was written."""

    form: Form
    slot: ItemSlot
    facts: Mapping[Item, Facts]
    fields: Fields
    listed: Sequence[Value] = ()
    asked: bool = False
    """The person had been asked which one."""
    settled: bool = False
    """An item had been chosen."""

    @cached_property
    def nouns(self) -> frozenset[str]:
        """The stems of what people call these items."""
        names = [spell_out(self.slot.name), spell_out(self.slot.source.id if self.slot.source else "")]
        names += [title_of(self.slot.name, self.form.tool.input["properties"], language) for language in LANGUAGES]
        return frozenset(stems(" ".join([*names, *WORDS.things]))) - set(map(stem, IDLE))

    @cached_property
    def by_stem(self) -> dict[str, set[Item]]:
        index: dict[str, set[Item]] = {}
        for item, known in self.facts.items():
            for word in known.words:
                index.setdefault(stem(word), set()).add(item)
        return index

    def takes(self, kind: str) -> bool:
        """Whether a date or a time may be meant for the call, and not for telling the items apart."""
        offers = not self.slot.is_offer and any(slot.is_offer for slot in self.form.slots)
        return kind in self.form.kinds or offers
