"""Keeps a replica that was frozen or cut off from sending a write that the others have since given up."""

import asyncio
import math

from turnout.conversation.effects import Recover
from turnout.conversation.machine import next_effect
from turnout.effects.job import Job
from turnout.errors import StorageError, ToolError

# An answer that took longer is asked for again. Others wait twice as long for a sign of life before giving a write up.
_TRUSTED_SECONDS = 1
_RETRY_SECONDS = 0.2


async def still_to_send(job: Job, call_id: str) -> None:
    """To be awaited just before each attempt at a write. Raises ToolError if the session no longer waits for it."""
    journal, known_at = job.journal, -math.inf
    while journal.store.database.shared and journal.clock.monotonic() - known_at > _TRUSTED_SECONDS:
        asked_at = journal.clock.monotonic()
        try:
            effect = next_effect(await journal.state(job.session))
        except StorageError:
            await asyncio.sleep(_RETRY_SECONDS)  # The tool's timeout ends this.
            continue
        if not (isinstance(effect, Recover) and effect.call.id == call_id):
            raise ToolError("the write was not sent, since another replica had taken the turn over", reason=None)
        known_at = asked_at
