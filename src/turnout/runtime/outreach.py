"""What the application or an operator says unasked: now, or at a later time."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from turnout.channels.platform import Platform
from turnout.channels.reminders import Reminders
from turnout.conversation.events import Address, Said, Template
from turnout.errors import RequestError
from turnout.runtime.intake import Intake, check_name, timestamp
from turnout.runtime.wiring import Parts

_TEMPLATE = "template must be {name, language, parameters?}, with the parameters a list or a mapping of texts"


class Outreach:
    def __init__(self, parts: Parts, intake: Intake) -> None:
        self._parts, self._intake = parts, intake
        self._reminders = Reminders(parts.journal, parts.outbox)

    async def say(
        self,
        session: str,
        text: str,
        *,
        by: Literal["application", "operator"],
        operator: str | None,
        at: datetime | None,
        key: str | None,
        expires_at: datetime | None,
        template: Mapping[str, Any] | None,
    ) -> None:
        check_name(session, "the session's id")
        self._intake.check_text(text)
        if by not in ("application", "operator"):
            raise RequestError("by must be 'application' or 'operator'")
        for name, what in ((key, "key"), (operator, "operator")):
            if name is not None:
                check_name(name, what)
        journal, (session, address) = self._parts.journal, await self._find(session)
        said = Said(
            at=journal.clock.now() if at is None else timestamp(at, "at"),
            text=text,
            by=by,
            operator=operator,
            address=address,
            key=key,
            expires_at=None if expires_at is None else timestamp(expires_at, "expires_at"),
            template=None if template is None else self._template(template),
        )
        if at and expires_at and expires_at <= at:
            raise RequestError("expires_at must be later than at")
        if at is None and key is None and expires_at is None:
            await journal.record(session, said)
        else:
            await self._reminders.set(session, said)

    async def unsay(self, key: str, session: str | None) -> bool:
        check_name(key, "key")
        if session is not None:
            check_name(session, "the session's id")
            session, _ = await self._find(session)
        return await self._reminders.withdraw(key, session)

    async def _find(self, session: str) -> tuple[str, Address | None]:
        """The session in which this chat's own messages are, and where to deliver to it."""
        name, _, chat = session.partition(":")
        channel = self._parts.channels.get(name)
        chat = channel.chat_id(chat) if isinstance(channel, Platform) else chat
        if channel is None or not chat:
            return session, None
        return await self._parts.outbox.contacts.known_as(f"{name}:{chat}"), Address(name, chat)

    def _template(self, given: Mapping[str, Any]) -> Template:
        if not isinstance(given, Mapping) or given.keys() - {"parameters"} != {"name", "language"}:
            raise RequestError(_TEMPLATE)
        for key in ("name", "language"):
            check_name(given[key], f"the template's {key}")
        parameters = given.get("parameters") or ()
        values = parameters.values() if isinstance(parameters, Mapping) else parameters
        if not isinstance(parameters, Mapping | list | tuple) or any(type(v) not in (str, int, float) for v in values):
            raise RequestError(_TEMPLATE)
        texts = tuple(map(str, values))
        if not all(map(str.strip, texts)):
            raise RequestError("a template's parameter cannot be empty")
        self._intake.check_text("".join([given["name"], *texts]))
        named = dict(zip(map(str, parameters), texts, strict=True)) if isinstance(parameters, Mapping) else None
        return Template(given["name"], given["language"], named or texts)
