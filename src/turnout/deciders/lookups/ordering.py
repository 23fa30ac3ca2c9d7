"""The item that "the last", "the next", "the oldest" or "the cheapest" means."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, TypeAlias

from turnout.deciders.lookups.items import Item, is_same
from turnout.deciders.lookups.scope import Scope
from turnout.deciders.lookups.spans import WORDS

Order: TypeAlias = Literal["latest", "upcoming", "earliest", "cheapest"]

ORDERS: dict[Order, re.Pattern[str]] = {
    "latest": WORDS.latest,
    "upcoming": WORDS.upcoming,
    "earliest": WORDS.earliest,
    "cheapest": WORDS.cheapest,
}


def first_by(order: Order, items: Sequence[Item], scope: Scope, now: datetime) -> list[Item]:
    """All that share the first place. None, if the items cannot be put in that order."""
    dated = {item: when for item in items if (when := scope.facts[item].when)}
    keys: dict[Item, Any] = dated
    if order == "latest" and not dated:
        return [item for item in items if scope.listed and is_same(item.value, scope.listed[-1])]
    if order == "latest":
        keys = {item: now - (scope.facts[item].made or when) for item, when in dated.items()}
    elif order == "upcoming":
        keys = {item: when for item, when in dated.items() if when >= now}
    elif order == "cheapest":
        keys = {item: price for item in items if (price := scope.facts[item].price) is not None}
    least = min(keys.values(), default=None)
    return [item for item, key in keys.items() if key == least]
