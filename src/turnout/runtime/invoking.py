"""The application's own calls. Each runs as a session, which gives it duplicate detection and recovery."""

import hashlib
import json
import secrets

from turnout.conversation import guard
from turnout.conversation.events import MessageReceived, TurnEnded
from turnout.conversation.results import Result
from turnout.errors import Code, RequestError
from turnout.records import Call, Sender
from turnout.replies import wording
from turnout.runtime.intake import Incoming, Intake
from turnout.runtime.results import ResultReader
from turnout.runtime.wiring import Parts


class Invoker:
    def __init__(self, parts: Parts, intake: Intake, reader: ResultReader, debug: bool) -> None:
        self._parts, self._journal = parts, parts.journal
        self._intake, self._reader, self._debug = intake, reader, debug

    async def invoke(self, call: Call, sender: Sender, key: str | None) -> Result:
        catalog = self._parts.catalog
        # Before it is stored, since refused arguments may hold a secret.
        call, _ = guard.screen(call, catalog, catalog.permissions(sender.roles))
        if call.error:
            reply = wording.explain(call.error.code, catalog.config.language)
            return Result("error", reply, turn_id="", error=call.error)
        name = json.dumps([sender.id, key or secrets.token_hex(16)], default=str)
        session = f"invoke:{hashlib.sha256(name.encode()).hexdigest()[:32]}"
        receipt = await self._intake.accept(session, Incoming(call.tool, "call", sender, call=call, debug=self._debug))
        first = await self._journal.store.event(session, 1) if receipt.duplicate else None
        if isinstance(first, MessageReceived) and first.call != call:
            raise RequestError("this idempotency_key was already used for a different call", Code.CONFLICT)
        result = await self._reader.result(session, receipt.message_id, wait=True)
        assert result is not None
        if result.status == "needs_approval":
            # A repeated key gets the call's own result, once the approval has been answered.
            events = await self._journal.store.events(session, 0)
            return next(event.result for _, event in reversed(events) if isinstance(event, TurnEnded))
        # Nobody can ask for such a read again, and polling must not fill the disk.
        if catalog.tools[call.tool].effect == "read" and not key:
            await self._journal.erase(session, scrub=False)
        return result
