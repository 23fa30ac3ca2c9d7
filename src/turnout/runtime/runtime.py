"""`Runtime`: the whole of Turnout behind one object."""

import os
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from types import EllipsisType
from typing import Any, Literal, Self, overload

from turnout.attachments import Attachment
from turnout.catalog import DEFAULT_AGENT, Source
from turnout.catalog.config import known_zone
from turnout.catalog.queue import read_mode
from turnout.channels.inbound import Inbound
from turnout.channels.protocol import Channel
from turnout.clock import Clock
from turnout.conversation.events import ApprovalAnswered, CallSettled, Forked, Settings, SettingsChanged
from turnout.conversation.results import Approval, Handoff, Receipt, Result, UnknownWrite
from turnout.deciders.protocol import Decider, Responder
from turnout.errors import Code, RequestError
from turnout.records import Call, Sender
from turnout.routing.handles import Handle
from turnout.routing.plugins import Classifier, Retriever
from turnout.runtime.approving import answer_approval
from turnout.runtime.channel_intake import ChannelIntake
from turnout.runtime.intake import Incoming, Intake, check_name, checked_sender
from turnout.runtime.invoking import Invoker
from turnout.runtime.outreach import Outreach
from turnout.runtime.policies import Policies
from turnout.runtime.results import ResultReader
from turnout.runtime.wiring import Credentials, Parts, open_parts
from turnout.storage import attachments as files
from turnout.storage import erasing, waiting
from turnout.storage.store import NO_LIMIT

APPLICATION = Sender("application")


class Runtime:
    """Made by `Runtime.open`. Its methods are the public surface; its attributes are for Turnout's own edges."""

    def __init__(self, parts: Parts, debug: bool) -> None:
        self.parts, self.debug = parts, debug
        self.policies = Policies(parts)
        self.intake = Intake(parts, self.policies)
        self.channel_intake = ChannelIntake(parts, self.intake, debug)
        self.reader = ResultReader(parts.journal)
        self._invoker = Invoker(parts, self.intake, self.reader, debug)
        self._outreach = Outreach(parts, self.intake)
        self._journal = parts.journal

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        config: Source,
        *,
        database: str | os.PathLike[str] | None = None,
        temporal: str | None = None,
        model: Any = None,
        tools: Iterable[Callable[..., Any]] = (),
        decider: Decider | None = None,
        retriever: Retriever | None = None,
        classifier: Classifier | None = None,
        responder: Responder | None = None,
        credentials: Credentials | None = None,
        channels: Mapping[str, Channel] | None = None,
        clock: Clock | None = None,
        debug: bool = False,
    ) -> AsyncIterator[Self]:
        """Starts the assistant and resumes its unfinished sessions. With no `database`, nothing outlives the block."""
        async with open_parts(
            config,
            database=database,
            temporal=temporal,
            model=model,
            tools=tools,
            decider=decider,
            retriever=retriever,
            classifier=classifier,
            responder=responder,
            credentials=credentials,
            channels=channels or {},
            clock=clock or Clock(),
        ) as parts:
            runtime = cls(parts, debug)
            try:
                yield runtime
            finally:
                runtime.reader.close()

    async def send(
        self,
        session_id: str,
        text: str,
        *,
        message_id: str | None = None,
        sender: Sender | None = None,
        chips: Sequence[str] = (),
        agent: str | None = None,
        reply_to: str | None = None,
        sent_at: datetime | None = None,
        attachments: Sequence[Attachment] = (),
    ) -> Receipt:
        """Returns once the message is stored. A repeated `message_id` changes nothing."""
        message = Incoming(
            text, message_id, sender, chips, agent, reply_to, sent_at, debug=self.debug, attachments=attachments
        )
        return await self.intake.accept(session_id, message)

    async def chat(
        self,
        session_id: str,
        text: str,
        *,
        message_id: str | None = None,
        sender: Sender | None = None,
        chips: Sequence[str] = (),
        agent: str | None = None,
        reply_to: str | None = None,
        sent_at: datetime | None = None,
        attachments: Sequence[Attachment] = (),
    ) -> Result:
        """Sends a message and waits for the result of the turn that takes it."""
        message = Incoming(
            text, message_id, sender, chips, agent, reply_to, sent_at, debug=self.debug, attachments=attachments
        )
        return await self.result(session_id, (await self.intake.accept(session_id, message)).message_id)

    async def receive(
        self,
        channel: str,
        chat: str,
        text: str | None = None,
        *,
        message_id: str,
        sender_id: str | None = None,
        payload: str | None = None,
        sent_at: datetime | None = None,
        attachments: Sequence[Attachment] = (),
        forwarded: bool = False,
        quoted: str | None = None,
    ) -> Receipt | None:
        """Stores a message, or a tap's `payload`, from one of `channels`, which then gets the reply.

        `quoted` is the channel's id of the message that this one replies to. The result is None if the message starts
        no turn and the person is told why: it has no text, say, or is too long.
        """
        sender = chat if sender_id is None else sender_id
        inbound = Inbound(
            chat,
            sender,
            message_id,
            text,
            payload,
            sent_at,
            attachments=attachments,
            forwarded=forwarded,
            quoted=quoted,
        )
        return await self.channel_intake.receive(channel, inbound)

    @overload
    async def result(self, session_id: str, message_id: str, *, wait: Literal[True] = True) -> Result: ...
    @overload
    async def result(self, session_id: str, message_id: str, *, wait: bool) -> Result | None: ...
    async def result(self, session_id: str, message_id: str, *, wait: bool = True) -> Result | None:
        """The result of the turn that took this message. Without `wait`, None until there is one."""
        check_name(session_id, "the session's id")
        check_name(message_id, "message_id")
        return await self.reader.result(session_id, message_id, wait=wait)

    async def invoke(
        self,
        tool: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        sender: Sender | None = None,
        idempotency_key: str | None = None,
    ) -> Result:
        """Calls a tool with no routing and no confirmation, through the guard. A repeated key runs nothing."""
        call = Call(tool, dict(arguments or {}))
        return await self._invoker.invoke(call, sender or APPLICATION, idempotency_key)

    async def events(self, session_id: str, *, after: int = 0, limit: int | None = None) -> list[dict[str, Any]]:
        """The session's events with an id above `after`, as JSON values."""
        check_name(session_id, "the session's id")
        return await self.reader.events(session_id, after, NO_LIMIT if limit is None else limit)

    def follow(self, session_id: str, *, after: int = 0) -> AsyncIterator[dict[str, Any]]:
        """Like `events`, and then each new one as it is stored."""
        check_name(session_id, "the session's id")
        return self.reader.follow(session_id, after)

    async def attachment(self, session_id: str, attachment_id: str) -> Attachment:
        """A picture, a voice note or a file that a message of this session carried, with its bytes."""
        check_name(session_id, "the session's id")
        check_name(attachment_id, "the attachment's id")
        return await files.fetch(self._journal.store, session_id, attachment_id)

    async def say(
        self,
        session_id: str,
        text: str,
        *,
        by: Literal["application", "operator"] = "application",
        operator: str | None = None,
        at: datetime | None = None,
        key: str | None = None,
        expires_at: datetime | None = None,
        template: Mapping[str, Any] | None = None,
    ) -> None:
        """Records a message of the application's own, now or at `at`, and delivers it if the session is on a channel.

        One `key` is queued once in a session. Past `expires_at` the message is dropped, and that is recorded.
        """
        await self._outreach.say(
            session_id, text, by=by, operator=operator, at=at, key=key, expires_at=expires_at, template=template
        )

    async def unsay(self, key: str, *, session_id: str | None = None) -> bool:
        """Withdraws what `say` queued under this key, in one session or in all. False if none was still waiting."""
        return await self._outreach.unsay(key, session_id)

    async def update_session(
        self,
        session_id: str,
        *,
        queue_mode: str | EllipsisType | None = ...,
        timezone: str | EllipsisType | None = ...,
        paused: bool | EllipsisType = ...,
        by: str | None = None,
    ) -> Settings:
        """Creates the session if it is new. An argument that is left out stays as it is; None unpins it."""
        check_name(session_id, "the session's id")
        changes: dict[str, Any] = {} if paused is ... else {"paused": bool(paused)}
        try:
            if queue_mode is not ...:
                changes["queue_mode"] = read_mode(queue_mode)
            if timezone is not ...:
                changes["timezone"] = None if timezone is None else known_zone(timezone)
        except ValueError as error:
            raise RequestError(str(error)) from None
        changed = SettingsChanged(at=self._journal.clock.now(), changes=changes, by=_operator(by))
        await self._journal.record(session_id, changed)
        return (await self._journal.state(session_id)).settings

    async def fork(self, session_id: str, new_session_id: str | None = None) -> str:
        """Starts a session with a copy of this one's recent history and settings, but none of its pending work."""
        new_session_id = secrets.token_hex(12) if new_session_id is None else new_session_id
        for name in (session_id, new_session_id):
            check_name(name, "the session's id")
        state, transcript = await self._journal.view(session_id)
        if not state.seq:
            raise RequestError(f"there is no session {session_id!r}", Code.NOT_FOUND)
        forked = Forked(
            at=self._journal.clock.now(),
            parent=session_id,
            settings=Settings(state.settings.queue_mode, state.settings.timezone),
            language=state.language,
            services=state.active_services,
            history=tuple(transcript.history),
        )
        if not await self._journal.record(new_session_id, forked):
            raise RequestError(f"the session {new_session_id!r} already exists", Code.CONFLICT)
        return new_session_id

    async def erase(self, session_id: str, *, by: str | None = None) -> None:
        """Removes the session and all of its text. A turn that is running records nothing more."""
        check_name(session_id, "the session's id")
        await self._journal.erase(session_id, by=_operator(by))

    async def erase_sender(self, id: str, *, by: str | None = None) -> list[str]:
        """Erases each session that this sender wrote in, and its forks. Returns their ids."""
        check_name(id, "the sender's id")
        return await erasing.erase_sender(self._journal, id, by=_operator(by))

    async def reload(self, config: Source | None = None) -> str:
        """Reads the configuration again, or takes this one in its place, and returns its hash.

        A bad configuration, or a change that needs a restart, raises ConfigError and changes nothing.
        """
        return await self.parts.assistants.reload(config)

    async def unknown_writes(self, *, limit: int = 100) -> list[UnknownWrite]:
        """The writes that wait to be settled, oldest first."""
        return await self._journal.store.unknown_writes(limit)

    async def settle(self, write_id: str, outcome: Literal["ok", "failed"], *, by: str | None = None) -> None:
        """Records what really became of an unknown write. An equal write is then allowed again."""
        check_name(write_id, "the write's id")
        if outcome not in ("ok", "failed"):
            raise RequestError("the outcome must be 'ok' or 'failed'")
        settled = CallSettled(at=self._journal.clock.now(), call_id=write_id, outcome=outcome, by=_operator(by))
        if not await self._journal.settle(write_id, settled):
            raise RequestError(f"no write with the id {write_id!r} is waiting to be settled", Code.NOT_FOUND)

    async def handoffs(self, *, limit: int = 100) -> list[Handoff]:
        """The conversations that were handed to a person, oldest first. Unpausing one ends its handoff."""
        return await waiting.handoffs(self._journal.store, limit)

    async def approvals(self, *, limit: int = 100) -> list[Approval]:
        """The calls that wait for approval, oldest first, once for each role that has yet to answer."""
        return await waiting.approvals(self._journal.store, limit)

    async def approve(self, id: str, *, by: Sender) -> None:
        """Once every role has approved, the call passes its rules again and runs. Its requester is told."""
        await self._answer_approval(id, "approve", by, None)

    async def reject(self, id: str, *, by: Sender, reason: str | None = None) -> None:
        """The requester is told, with the reason."""
        if reason is not None:
            self.intake.check_text(reason, may_be_empty=True)
        await self._answer_approval(id, "reject", by, reason)

    async def _answer_approval(
        self, approval_id: str, decision: Literal["approve", "reject"], by: Sender, reason: str | None
    ) -> None:
        check_name(approval_id, "the approval's id")
        now, by = self._journal.clock.now(), checked_sender(by, "by")
        answer = ApprovalAnswered(at=now, approval_id=approval_id, decision=decision, by=by, reason=reason)
        await answer_approval(self.parts, answer)

    def complete(self, prefix: str, *, sender: Sender | None = None, agent: str | None = None) -> list[Handle]:
        """The handles that complete a typed `@prefix`, among the services that this sender may use."""
        permitted = self.parts.catalog.permissions(sender.roles if sender else (), agent or DEFAULT_AGENT)
        return self.parts.router.complete(prefix, permitted=permitted)


def _operator(name: str | None) -> str | None:
    if name is not None:
        check_name(name, "the operator's name")
    return name
