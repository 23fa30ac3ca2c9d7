"""What a request has come to so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from turnout.catalog import Tool
from turnout.deciders.lookups.form import Form
from turnout.deciders.lookups.items import Item
from turnout.deciders.lookups.request import Request, Value
from turnout.records import Call, Option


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
