"""The parts of a context that the local decider looks things up in."""

from collections.abc import Sequence
from functools import cached_property

from turnout.catalog import Tool
from turnout.conversation.records import Call, Message, Step, Turn
from turnout.deciders.protocol import Context
from turnout.routing.route import Candidate

_RECENT_TURNS = 4  # "It" reaches past a thanks and a short digression, and no further.


class Scene:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.offered: dict[str, Tool] = {candidate.tool.id: candidate.tool for candidate in context.candidates}
        self.calls = _calls(context.entries)
        """This turn's calls, in order, without the skipped ones."""
        self._rankings: dict[str, Sequence[Candidate]] = {}
        if len(context.messages) == 1:
            self._rankings[context.messages[0].text] = context.candidates

    def tool(self, tool_id: str) -> Tool | None:
        return self.offered.get(tool_id) or self.context.tools.get(tool_id)

    @cached_property
    def recent(self) -> list[Call]:
        """The calls of this turn and of the last few, latest first."""
        earlier = [call for turn in self.context.history[-_RECENT_TURNS:] for call in _calls(turn.entries)]
        return [*earlier, *self.calls][::-1]

    @cached_property
    def open_history(self) -> Sequence[Turn]:
        """The turns since the last write. What was said before it was said for that write."""
        if any(map(self.wrote, self.calls)):
            return ()
        history = self.context.history
        for place in reversed(range(len(history))):
            if any(map(self.wrote, _calls(history[place].entries))):
                return history[place + 1 :]
        return history

    def wrote(self, call: Call) -> bool:
        tool = self.tool(call.tool)
        return call.outcome in ("ok", "unknown") and tool is not None and tool.effect == "write"

    async def rank(self, text: str) -> Sequence[Candidate]:
        if text not in self._rankings:
            self._rankings[text] = await self.context.rank(text)
        return self._rankings[text]


def _calls(entries: Sequence[Message | Step]) -> list[Call]:
    return [call for step in entries if isinstance(step, Step) for call in step.calls if call.outcome != "skipped"]
