"""Takes a message in: checks it, reads what the state machine needs to know of it, and stores it."""

import asyncio
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import UTC, datetime

from turnout import telemetry
from turnout.attachments import Attachment, checked
from turnout.catalog import DEFAULT_AGENT, Config
from turnout.catalog.fields import schema_of
from turnout.catalog.mistakes import suggest
from turnout.conversation.events import Address, Budget, MessageReceived
from turnout.conversation.inbox import waiting_messages
from turnout.conversation.results import Receipt
from turnout.conversation.state import State, Work
from turnout.effects.approving import taken_back
from turnout.errors import Code, RequestError
from turnout.language.answers import read_answer
from turnout.language.detect import detect_language
from turnout.records import Call, Sender
from turnout.runtime.policies import Policies
from turnout.runtime.wiring import Parts
from turnout.storage.attachments import keep

MAX_NAME_LENGTH = 256  # Ids and roles are kept in the state, which has to stay small.
MAX_NAMES = 256
_GATHERING_MS = 1500  # A platform delivers each picture of an album by itself, within about a second.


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
    _: KW_ONLY
    as_model: bool = False
    """It comes from an outside model, whose `call` is judged as a decider's."""
    forwarded: bool = False
    quotes_other: bool = False
    """It quotes a message that is no confirmation."""
    attachments: Sequence[Attachment] = ()
    gathers: bool = False
    """More of its kind may follow at once, and all are to get one answer."""

    @property
    def is_counted(self) -> bool:
        """Against its sender's rate. The application's own calls are not, nor an answer that a model relays."""
        return self.as_model == (self.call is not None)


class Intake:
    def __init__(self, parts: Parts, policies: Policies) -> None:
        self._parts, self._policies = parts, policies

    @property
    def _config(self) -> Config:
        return self._parts.catalog.config

    async def accept(self, session: str, message: Incoming) -> Receipt:
        event = self._read(session, message)
        # A caller that goes away in the middle must not leave a stored message with nobody woken for it.
        return await asyncio.shield(self._store(session, event, message))

    def check_text(self, text: str, *, may_be_empty: bool = False) -> None:
        limit = self._config.limits.message_bytes
        if not isinstance(text, str):
            raise RequestError("the text must be a string")
        if len(text) > limit or len(_encoded(text, "the text")) > limit:
            raise RequestError(f"the message is over {limit:,} bytes (limits.message_bytes)", Code.MESSAGE_TOO_LONG)
        if not (text.strip() or may_be_empty):
            raise RequestError("the message is empty", Code.MESSAGE_EMPTY)

    def _read(self, session: str, message: Incoming) -> MessageReceived:
        check_name(session, "the session's id")
        attachments = checked(message.attachments, self._config.limits.attachment_bytes)
        self.check_text(message.text, may_be_empty=bool(attachments))
        # Without a sender, the session stands for the person, so that `bind` never pools strangers under one id.
        sender = checked_sender(message.sender, "sender") if message.sender else Sender(f"session:{session}")
        for name, what in ((message.message_id, "message_id"), (message.reply_to, "reply_to")):
            if name is not None:
                check_name(name, what)
        agents, agent = self._parts.catalog.agents, message.agent or DEFAULT_AGENT
        if agent not in agents:
            raise RequestError(
                f"there is no agent {agent[:MAX_NAME_LENGTH]!r}{suggest(agent[:MAX_NAME_LENGTH], agents)}"
            )
        plain = self._parts.router.strip_mentions(message.text)
        limits, handoff = agents[agent], self._config.handoff
        budget = Budget(
            limits.max_steps,
            limits.turn_timeout,
            self._config.confirmation_ttl,
            hands_off=handoff is not None,
            after_misses=handoff.after_misses if handoff else None,
        )
        return MessageReceived(
            at=0,
            message_id=message.message_id or secrets.token_hex(12),
            text=message.text,
            sender=sender,
            agent=agent,
            budget=budget,
            sent_at=None if message.sent_at is None else timestamp(message.sent_at, "sent_at"),
            without_mentions=None if plain == message.text else plain,
            language=None if message.call else detect_language(plain),
            chips=tuple(chip for chip in _names(message.chips, "chips") if chip.isprintable()),
            reply_to=message.reply_to,
            address=message.address,
            call=message.call,
            debug=message.debug,
            as_model=message.as_model,
            secondhand=message.forwarded or message.quotes_other,
            attachments=attachments,
        )

    async def _store(self, session: str, event: MessageReceived, message: Incoming) -> Receipt:
        journal, first, may_repeat = self._parts.journal, None, message.message_id is not None

        async def propose(state: State) -> MessageReceived | None:
            nonlocal first
            first = await journal.store.message(session, event.message_id) if may_repeat and state.seq else None
            if first:
                return None
            if message.is_counted:
                self._parts.floods.admit(event.sender.id, (session, event.message_id))
            if waiting_messages(state) >= (limit := self._config.limits.waiting_messages):
                raise RequestError(f"{limit} messages are already waiting (limits.waiting_messages)", Code.INBOX_FULL)
            received = await self._in_session(session, event, state)
            if message.gathers:
                quiet = max(received.policy.debounce_ms, _GATHERING_MS)
                received = replace(received, policy=replace(received.policy, mode="collect", debounce_ms=quiet))
            if event.attachments:
                kept = await keep(journal.store, session, journal.masks.value(event.attachments))
                received = replace(received, attachments=kept)
            return received

        with telemetry.stage("receive", attributes={"gen_ai.conversation.id": session}):
            stored = await journal.update(session, propose)
        await self._parts.host.wake(session)
        if first:
            return Receipt(event.message_id, first.verdict, duplicate=True)
        assert isinstance(stored[0], MessageReceived)
        telemetry.messages.add(1, {"turnout.verdict": stored[0].verdict})
        return Receipt(event.message_id, stored[0].verdict)

    async def _in_session(self, session: str, event: MessageReceived, state: State) -> MessageReceived:
        now = self._parts.journal.clock.now()
        if event.call:
            return replace(event, at=now)
        policy, _ = await self._policies.in_force(event.agent, state.settings.queue_mode)
        work = state.work.get(event.sender.id)
        text, store = event.plain_text, self._parts.journal.store
        may_answer = (state.busy or work or event.reply_to) and not event.attachments
        return replace(
            event,
            at=now,
            policy=policy,
            timezone=state.settings.timezone or self._config.timezone,
            answer=read_answer(text) if may_answer else None,
            takes_back=await taken_back(store, self._parts.catalog, session, state, event.sender.id, text, now),
            # A button's text is the application's, and says nothing of the person's language.
            language=None if event.reply_to or self._is_an_offered_value(text, work) else event.language,
        )

    def _is_an_offered_value(self, text: str, work: Work | None) -> bool:
        """An enum with no labels is offered in its own words, whatever the language of the conversation."""
        call = work.drafts[0].call if work and work.drafts else None
        tool = self._parts.catalog.tools.get(call.tool) if call else None
        fields = tool.input["properties"] if tool else {}
        values = (value for name in fields for value in schema_of(name, fields).get("enum", ()))
        return any(text.strip().casefold() == str(value).casefold() for value in values)


def checked_sender(sender: Sender, what: str) -> Sender:
    if not isinstance(sender, Sender):
        raise RequestError(f"{what} must be a turnout.Sender, such as Sender('u1', roles=['customer'])")
    check_name(sender.id, "the sender's id")
    roles = _names(sender.roles, "roles")
    for role in roles:
        check_name(role, "a role")
    return Sender(sender.id, roles)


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


def timestamp(moment: datetime, what: str) -> float:
    if not isinstance(moment, datetime) or moment.tzinfo is None:
        raise RequestError(f"{what} must be a time with an offset, such as 2027-01-31T23:50:00+03:00")
    if not datetime(1970, 1, 2, tzinfo=UTC) < moment < datetime(9000, 1, 1, tzinfo=UTC):
        raise RequestError(f"{what} is out of range")
    return moment.timestamp()
