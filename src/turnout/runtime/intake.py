"""Takes a message in: checks it, reads what the state machine needs to know of it, and stores it."""

import asyncio
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from turnout import telemetry
from turnout.catalog import DEFAULT_AGENT
from turnout.catalog.mistakes import suggest
from turnout.conversation.events import Address, Budget, MessageReceived
from turnout.conversation.inbox import waiting_messages
from turnout.conversation.results import Receipt
from turnout.conversation.state import State, Work
from turnout.errors import Code, RequestError
from turnout.language.answers import read_answer
from turnout.language.detect import detect_language
from turnout.records import Call, Sender
from turnout.replies.titles import action_words
from turnout.runtime.policies import Policies
from turnout.runtime.wiring import Parts

MAX_NAME_LENGTH = 256  # Ids and roles are kept in the state, which has to stay small.
MAX_NAMES = 256


@dataclass(frozen=True, slots=True)
class Incoming:
    text: str
    message_id: str | None = None
    sender: Sender | None = None
    chips: Sequence[str] = ()
    agent: str | None = None
    reply_to: str | None = None
    sent_at: datetime | None = None
    address: Address | None = None
    """Where the reply is to be delivered, for a message that came over a channel."""
    call: Call | None = None
    debug: bool = False


class Intake:
    def __init__(self, parts: Parts, policies: Policies) -> None:
        self._parts, self._policies = parts, policies
        self._config = parts.catalog.config

    async def accept(self, session: str, message: Incoming) -> Receipt:
        event = self._read(session, message)
        # A caller that goes away in the middle must not leave a stored message with nobody woken for it.
        return await asyncio.shield(self._store(session, event, may_repeat=message.message_id is not None))

    def check_text(self, text: str) -> None:
        limit = self._config.limits.message_bytes
        if not isinstance(text, str):
            raise RequestError("the text must be a string")
        if len(text) > limit or len(_encoded(text, "the text")) > limit:
            raise RequestError(f"the message is over {limit:,} bytes (limits.message_bytes)", Code.MESSAGE_TOO_LONG)
        if not text.strip():
            raise RequestError("the message is empty", Code.MESSAGE_EMPTY)

    def _read(self, session: str, message: Incoming) -> MessageReceived:
        check_name(session, "the session's id")
        self.check_text(message.text)
        # Without a sender, the session stands for the person, so that `bind` never pools strangers under one id.
        sender = message.sender or Sender(f"session:{session}")
        if not isinstance(sender, Sender):
            raise RequestError("sender must be a turnout.Sender, such as Sender('u1', roles=['customer'])")
        if message.sender:
            check_name(sender.id, "the sender's id")
        for name, what in ((message.message_id, "message_id"), (message.reply_to, "reply_to")):
            if name is not None:
                check_name(name, what)
        agents, agent = self._parts.catalog.agents, message.agent or DEFAULT_AGENT
        if agent not in agents:
            raise RequestError(
                f"there is no agent {agent[:MAX_NAME_LENGTH]!r}{suggest(agent[:MAX_NAME_LENGTH], agents)}"
            )
        roles = _names(sender.roles, "roles")
        for role in roles:
            check_name(role, "a role")
        plain = self._parts.router.strip_mentions(message.text)
        return MessageReceived(
            at=0,
            message_id=message.message_id or secrets.token_hex(12),
            text=message.text,
            sender=Sender(sender.id, roles),
            agent=agent,
            budget=Budget(agents[agent].max_steps, agents[agent].turn_timeout, self._config.confirmation_ttl),
            sent_at=None if message.sent_at is None else _timestamp(message.sent_at),
            without_mentions=None if plain == message.text else plain,
            language=None if message.call else detect_language(plain),
            chips=tuple(chip for chip in _names(message.chips, "chips") if chip.isprintable()),
            reply_to=message.reply_to,
            address=message.address,
            call=message.call,
            debug=message.debug,
        )

    async def _store(self, session: str, event: MessageReceived, *, may_repeat: bool) -> Receipt:
        journal, first = self._parts.journal, None

        async def propose(state: State) -> MessageReceived | None:
            nonlocal first
            first = await journal.store.message(session, event.message_id) if may_repeat and state.seq else None
            if first:
                return None
            if waiting_messages(state) >= (limit := self._config.limits.waiting_messages):
                raise RequestError(f"{limit} messages are already waiting (limits.waiting_messages)", Code.INBOX_FULL)
            return await self._in_session(event, state)

        with telemetry.stage("receive", attributes={"gen_ai.conversation.id": session}):
            stored = await journal.update(session, propose)
        await self._parts.host.wake(session)
        if first:
            return Receipt(event.message_id, first.verdict, duplicate=True)
        assert isinstance(stored[0], MessageReceived)
        telemetry.messages.add(1, {"turnout.verdict": stored[0].verdict})
        return Receipt(event.message_id, stored[0].verdict)

    async def _in_session(self, event: MessageReceived, state: State) -> MessageReceived:
        now = self._parts.journal.clock.now()
        if event.call:
            return replace(event, at=now)
        policy, _ = await self._policies.in_force(event.agent, state.settings.queue_mode)
        work = state.work.get(event.sender.id)
        tool = self._parts.catalog.tools.get(work.question.call.tool) if work and work.question else None
        text = event.text if event.without_mentions is None else event.without_mentions
        answer = read_answer(text, action=action_words(tool) if tool else ())
        return replace(
            event,
            at=now,
            policy=policy,
            timezone=state.settings.timezone or self._config.timezone,
            answer=answer,
            # A button's text is the application's, and says nothing of the person's language.
            language=None if event.reply_to or self._is_an_offered_value(text, work) else event.language,
        )

    def _is_an_offered_value(self, text: str, work: Work | None) -> bool:
        """An enum with no labels is offered in its own words, whatever the language of the conversation."""
        call = work.drafts[0].call if work and work.drafts else None
        tool = self._parts.catalog.tools.get(call.tool) if call else None
        schemas = tool.input["properties"].values() if tool else ()
        values = (value for schema in schemas if isinstance(schema, dict) for value in schema.get("enum", ()))
        return any(text.strip().casefold() == str(value).casefold() for value in values)


def check_name(name: str, what: str) -> None:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH or b"\0" in _encoded(name, what):
        raise RequestError(f"{what} must be a string of 1 to {MAX_NAME_LENGTH} characters")


def _names(names: Sequence[str], what: str) -> tuple[str, ...]:
    listed = tuple(names) if isinstance(names, Iterable) and not isinstance(names, str) else None
    if listed is None or len(listed) > MAX_NAMES or not all(isinstance(name, str) for name in listed):
        raise RequestError(f"{what} must be a list of at most {MAX_NAMES} strings")
    return listed


def _encoded(text: str, what: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise RequestError(f"{what} is not valid Unicode") from None


def _timestamp(moment: datetime) -> float:
    if not isinstance(moment, datetime) or moment.tzinfo is None:
        raise RequestError("sent_at must be a time with an offset, such as 2027-01-31T23:50:00+03:00")
    if not datetime(1970, 1, 2, tzinfo=UTC) < moment < datetime(9000, 1, 1, tzinfo=UTC):
        raise RequestError("sent_at is out of range")
    return moment.timestamp()
