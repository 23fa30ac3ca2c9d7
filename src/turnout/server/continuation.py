"""Finds the session of a chat client, which sends its whole transcript and no ids."""

import hashlib
import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from turnout.conversation.events import Forked, Said, Settings, TurnEnded
from turnout.conversation.results import Result
from turnout.language.detect import detect_language
from turnout.language.en.chat_clients import InChatClients
from turnout.language.packs import said
from turnout.records import Message, Sender, Turn
from turnout.runtime.intake import check_name
from turnout.runtime.runtime import Runtime
from turnout.storage.chats import Chats, Exchange

RETRY_SECONDS = 1800  # The official clients wait ten minutes for each of their attempts.
_EVENTS_LOOKED_BACK = 100  # Room for the longest turn, and for all that an operator writes between two requests.


class Line(NamedTuple):
    by_person: bool
    text: str


@dataclass(frozen=True)
class Chat:
    """One request. Its last line is the person's."""

    lines: Sequence[Line]
    agent: str
    user: str | None
    roles: Sequence[str]
    session: str | None
    retried: bool
    """The client says that it has sent this request before."""
    thread: str | None = None
    """The client's own name for the chat. It is no session: requests for a title carry it too."""

    def digest(self, lines: Sequence[Line]) -> str:
        """Clients trim and respace what they send back, and drop an empty reply."""
        spoken = [(line.by_person, line.text.split()) for line in lines if line.text.strip()]
        return hashlib.sha256(
            json.dumps([self.user, self.agent, spoken, *filter(None, [self.thread])]).encode()
        ).hexdigest()


class Continuation:
    def __init__(self, runtime: Runtime, chat: Chat) -> None:
        self._runtime, self._chat = runtime, chat
        self._chats = Chats(runtime.parts.journal.store.database)
        self._asked = chat.digest(chat.lines)
        # The person's new lines start here: after the last reply, until `_place` learns that more were stored.
        self._new = max((number for number, line in enumerate(chat.lines, 1) if not line.by_person), default=0)

    async def send(self) -> Exchange:
        """Stores the person's message. A request that is repeated stores nothing, and gets the same exchange."""
        chat = self._chat
        for name, what in ((chat.session, "X-Session-Id"), (chat.user, "user")):
            if name is not None:
                check_name(name, what)
        self._runtime.intake.check_text(self._text())
        while (exchange := await self._place()) is None:
            pass
        await self._runtime.send(
            exchange.session,
            self._text(),
            message_id=exchange.message_id,
            sender=Sender(chat.user or f"session:{exchange.session}", chat.roles),
            agent=chat.agent,
        )
        return exchange

    async def result(self, exchange: Exchange) -> Result:
        result = await self._runtime.result(exchange.session, exchange.message_id)
        result = replace(result, reply=await self._all_to_tell(exchange, result))
        await self._chats.answer(exchange, self._chat.digest([*self._chat.lines, Line(False, result.reply or "")]))
        return result

    async def _all_to_tell(self, exchange: Exchange, result: Result) -> str | None:
        """A chat client can only be answered, so what was said since its last request goes before this reply."""
        parts, session = self._runtime.parts, exchange.session
        stored = await parts.journal.store.message(session, exchange.message_id)
        if not (stored and stored.ended):
            return result.reply
        hands_off, after = parts.catalog.config.handoff is not None, max(stored.ended - 1 - _EVENTS_LOOKED_BACK, 0)
        unseen: list[str | None] = []
        for _, event in await parts.journal.store.events(session, after, stored.ended - 1 - after):
            if isinstance(event, TurnEnded):
                unseen = [] if event.message_ids else [*unseen, event.result.reply]
            elif isinstance(event, Said) and hands_off:
                unseen.append(event.text)
        told = "\n\n".join(filter(None, [*unseen, result.reply]))
        if not told and (state := await parts.journal.state(session)).handoff:
            return said(InChatClients, state.language or parts.catalog.config.language).passed_on
        return told or result.reply

    def _text(self) -> str:
        return "\n".join(line.text for line in self._chat.lines[self._new :])

    async def _place(self) -> Exchange | None:
        """None if another request took the place first, so that this one must look again."""
        chat, chats, message_id = self._chat, self._chats, secrets.token_hex(12)
        # In this order, so that a copy of this request which takes the place between the two reads is seen by one.
        previous = await chats.latest("answered", chat.digest(chat.lines[: self._new]), chat.session)
        same = await chats.latest("asked", self._asked, chat.session)
        if same and chat.retried and time.time() - same.at < RETRY_SECONDS:
            return same
        # Race: a repeated "yes" could also continue an abandoned twin of its conversation, and book twice. The later
        # of the two wins. Opening words alone are no repeat: people often begin alike.
        opening = not any(line.by_person for line in chat.lines[:-1])
        if same and not opening and not (previous and previous.at > same.at):
            return same
        if len(chat.lines) - self._new > 1:  # The client may have lost a reply, and the person written again.
            unanswered = await chats.latest("asked", chat.digest(chat.lines[:-1]), chat.session)
            if unanswered and not (previous and previous.at > unanswered.at):
                previous, self._new = unanswered, len(chat.lines) - 1
        if previous:
            return await chats.follow(previous, message_id, self._asked)
        session = chat.session or f"chat:{secrets.token_hex(12)}"
        if not chat.session and any(line.by_person for line in chat.lines[: self._new]):
            await self._start_with_history(session)
        return await chats.begin(session, message_id, self._asked)

    async def _start_with_history(self, session: str) -> None:
        """After an edit, say. The earlier words give context; no call or open question comes with them."""
        chat, parts = self._chat, self._runtime.parts
        now = parts.journal.clock.now()
        sent_at = datetime.fromtimestamp(now, ZoneInfo(parts.catalog.config.timezone))
        most = 2 * parts.catalog.agents[chat.agent].history_turns
        turns, language = [], None
        unanswered: list[Message] = []
        for line in chat.lines[max(self._new - most, 0) : self._new]:
            text = line.text[: parts.catalog.config.limits.message_bytes]
            if line.by_person:
                unanswered.append(Message(text, sent_at, chat.user or f"session:{session}"))
                language = detect_language(text) or language
            else:
                turns.append(Turn(unanswered, text))
                unanswered = []
        forked = Forked(at=now, parent="", settings=Settings(), language=language, services=(), history=tuple(turns))
        await parts.journal.record(session, forked)
