"""`notify`: posts what needs an operator to the application, signed as Standard Webhooks specifies."""

import asyncio
import base64
import binascii
import hashlib
import hmac
import json
import logging
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import httpx2

from turnout.catalog.running import NotifyConfig
from turnout.conversation.events import ApprovalRequested, CallFinished, Event, HandoffOpened, ReplyRefused, TurnEnded
from turnout.errors import ConfigError
from turnout.storage.database import Statement
from turnout.storage.journal import Journal
from turnout.storage.scheduled import Entry, Schedule
from turnout.tools.connections import unlogged

log = logging.getLogger(__name__)

POST_SECONDS = 15  # The specification suggests 15 to 30.
LONGEST_PAUSE = 600  # Someone is waiting for a person, so a desk that is back hears of it soon.
MAX_ATTEMPTS = 440  # About three days, as in the specification's example.
_GONE = 410
_PREFIX = "whsec_"


class Notices:
    def __init__(self, config: NotifyConfig, journal: Journal, schedule: Schedule, client: httpx2.AsyncClient) -> None:
        self._url, self._key = config.url, _signing_key(config.secret.get_secret_value())
        self._clock, self._schedule, self._client = journal.clock, schedule, client
        journal.store.indexers.append(_rows_for)
        journal.listeners.append(self._hear)

    async def perform(self, entry: Entry) -> None:
        status, retry_after = await self._post(entry)
        if status in range(200, 300):
            return await self._schedule.finish(entry)
        if status == _GONE or entry.attempts >= MAX_ATTEMPTS:
            log.error("notify: gave up on %s after %d attempts (%s)", entry.name, entry.attempts, status)
            return await self._schedule.finish(entry)
        pause = min(max(2 ** (entry.attempts - 1), retry_after), LONGEST_PAUSE)
        log.warning("notify: %s will be tried again in %g s (%s)", entry.name, pause, status)
        await self._schedule.postpone(entry, self._clock.now() + pause)

    def _hear(self, session: str, events: list[Event]) -> None:
        if any(True for event in events for _ in _news(event)):
            self._schedule.added["notice"].set()

    async def _post(self, entry: Entry) -> tuple[int | str, int]:
        """The status, or the name of what prevented one, and the seconds that the answer asks to wait."""
        stamp = str(int(time.time()))  # The receiver compares it with its own clock, so it is never a test's.
        signature = hmac.digest(self._key, f"{entry.name}.{stamp}.{entry.data}".encode(), hashlib.sha256)
        headers = {
            "content-type": "application/json",
            "webhook-id": entry.name,
            "webhook-timestamp": stamp,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }
        posting = self._client.stream("POST", self._url, content=entry.data.encode(), headers=headers)
        try:
            with unlogged():
                async with asyncio.timeout(POST_SECONDS), posting as response:
                    pause = response.headers.get("retry-after", "")
                    return response.status_code, int(pause) if pause.isdecimal() else 0
        except (httpx2.HTTPError, OSError) as error:
            return type(error).__name__, 0


def _rows_for(session: str, seq: int, event: Event) -> Iterator[Statement]:
    for number, (kind, details) in enumerate(_news(event)):
        name = f"ntc_{hashlib.sha256(f'{seq}.{number}.{event.at}.{session}'.encode()).hexdigest()[:24]}"
        body = {"id": name, "type": kind, "at": _iso(event.at), "session_id": session, **details}
        yield Entry("notice", name, session, event.at, json.dumps(body, ensure_ascii=False)).insertion


def _news(event: Event) -> Iterator[tuple[str, dict[str, Any]]]:
    match event:
        case TurnEnded(handoff=HandoffOpened() as opened):
            gathered = [{"tool": call.tool, "arguments": call.arguments} for call in opened.gathered]
            yield "handoff", {"sender": opened.sender, "reason": opened.reason, "gathered": gathered}
        case ApprovalRequested():
            call = {"sender": event.sender, "tool": event.tool, "arguments": event.arguments}
            for approval_id, role in event.roles.items():
                yield (
                    "approval",
                    {"approval_id": approval_id, **call, "role": role, "expires_at": _iso(event.expires_at)},
                )
        case CallFinished(outcome="unknown"):
            yield "unknown_write", {"write_id": event.call_id, "tool": event.tool, "arguments": event.arguments}
        case ReplyRefused():
            yield "reply_refused", {"reply_id": event.reply_id, "reason": event.reason}


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat()


def _signing_key(secret: str) -> bytes:
    """The specification's libraries read a secret as base64, with or without its prefix."""
    encoded = secret.removeprefix(_PREFIX).rstrip("=")
    try:
        if key := base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True):
            return key
    except (binascii.Error, ValueError):
        pass
    if secret.startswith(_PREFIX):
        raise ConfigError(f"notify.secret: what follows {_PREFIX} must be base64, as `openssl rand -base64 32` prints")
    log.warning("notify.secret is not base64, so its own bytes are the key: give them to the receiver as bytes")
    return secret.encode()
