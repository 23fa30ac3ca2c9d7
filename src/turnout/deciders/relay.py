"""Stands for a model outside Turnout, such as an MCP client's, which has already chosen its call."""

from dataclasses import dataclass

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
