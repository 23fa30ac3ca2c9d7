"""The parts of a context that the local decider looks things up in."""

from collections.abc import Sequence
from functools import cached_property

from turnout.catalog import Tool
from turnout.deciders.protocol import Context
from turnout.extraction.long_messages import abridged
from turnout.records import Call, Message, Step, Turn
from turnout.routing.route import Candidate

_RECENT_TURNS = 4  # "It" reaches past a thanks and a short digression, and no further.


class RecentTurns:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.offered: dict[str, Tool] = {candidate.tool.id: candidate.tool for candidate in context.candidates}
        self.history = [turn for turn in context.history if _is_from(turn, context.messages[0].sender)]
        """In a group, what one person said is no part of another's request."""
        self.calls = _calls(context.entries)
        """This turn's calls, in order, without the skipped ones."""
        self._rankings: dict[str, Sequence[Candidate]] = {}
        # The router lets the history pull a vague message towards its topic. Pending work says what the topic is,
        # so beside it a message must ask for another tool in its own words.
        if len(context.messages) == 1 and (not context.pending or any(map(_was_found, context.candidates))):
            self._rankings[abridged(context.messages[0]).text] = context.candidates

    def tool(self, tool_id: str) -> Tool | None:
        return self.offered.get(tool_id) or self.context.tools.get(tool_id)

    @cached_property
    def recent(self) -> list[Call]:
        """The calls of this turn and of the last few, latest first."""
        earlier = [call for turn in self.history[-_RECENT_TURNS:] for call in _calls(turn.entries)]
        return [*earlier, *self.calls][::-1]

    @cached_property
    def open_history(self) -> Sequence[Turn]:
        """The turns whose values belong to no other request: those since the last write or question."""
        if any(map(self.wrote, self.calls)):
            return ()
        for place, turn in reversed(list(enumerate(self.history))):
            if turn.status in ("needs_input", "needs_confirmation") or any(map(self.wrote, _calls(turn.entries))):
                return self.history[place + 1 :]
        return self.history

    def wrote(self, call: Call) -> bool:
        tool = self.tool(call.tool)
        return call.outcome in ("ok", "unknown") and tool is not None and tool.effect == "write"

    async def rank(self, text: str) -> Sequence[Candidate]:
        if text not in self._rankings:
            self._rankings[text] = await self.context.rank(text)
        return self._rankings[text]


def _is_from(turn: Turn, sender: str) -> bool:
    return all(entry.sender == sender for entry in turn.entries if isinstance(entry, Message))


def _was_found(candidate: Candidate) -> bool:
    """By a retriever or a model, whose judgement a second ranking would lose."""
    return candidate.reason not in ("ranked", "named", "pending")


def _calls(entries: Sequence[Message | Step]) -> list[Call]:
    return [call for step in entries if isinstance(step, Step) for call in step.calls if call.outcome != "skipped"]
