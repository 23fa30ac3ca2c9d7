"""Stands for a model outside Turnout, such as an MCP client's, which has already chosen its call."""

from dataclasses import dataclass
from typing import Any

from turnout.deciders.lookups.items import is_same
from turnout.deciders.protocol import Context, Decision
from turnout.records import Call

RELAYED = "relayed"
"""The memo of such a call. Nobody's words come with it, so its values count as the person's own."""


@dataclass(frozen=True)
class RelayDecider:
    call: Call | None
    """None in a turn that only answers a confirmation."""

    async def decide(self, context: Context) -> Decision:
        return Decision([self.call] if self.call and not context.steps else [], memo=RELAYED)


def keeps(stated: Any, filled: Any) -> bool:
    """Whether a lookup left every stated value in place. Its sender would not learn of a substitute or an omission."""
    if isinstance(stated, dict):
        return isinstance(filled, dict) and all(keeps(value, filled.get(key)) for key, value in stated.items())
    if isinstance(stated, list):
        return isinstance(filled, list) and all(any(keeps(one, other) for other in filled) for one in stated)
    return stated is None or stated == filled or is_same(stated, filled)
