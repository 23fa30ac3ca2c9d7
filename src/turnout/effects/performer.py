"""What a host needs of whoever performs its effects."""

from typing import Protocol

from turnout.conversation.effects import Effect
from turnout.conversation.state import State
from turnout.conversation.transcript import Transcript


class Performer(Protocol):
    async def perform(self, session: str, state: State, transcript: Transcript, effect: Effect) -> None:
        """As `Worker.perform`."""
