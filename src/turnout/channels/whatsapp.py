"""A business number on the WhatsApp Cloud API. A chat is a phone number, a user id, or `group:` and a group's id."""

import hashlib
import hmac
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import httpx2
from msgspec import Struct, field

from turnout.catalog.channels import WhatsAppConfig
from turnout.channels.inbound import Failed, Inbound, moment
from turnout.channels.pacing import Rate
from turnout.channels.platform import Platform, Take, matches
from turnout.channels.protocol import Button, DeliveryError, Reply
from turnout.channels.splitting import length, shorten
from turnout.language.en.channels import OnChannels
from turnout.language.packs import said
from turnout.tools.connections import may_pass

SIGNATURE_HEADER = "X-Hub-Signature-256"
_GROUP = "group:"
_MAX_BUTTONS, _BUTTON_TITLE = 3, 20
_MAX_ROWS, _ROW_TITLE, _ROW_DESCRIPTION = 10, 24, 72
_TRACKING = re.compile(r"turnout:([0-9]{1,18})\.[0-9]+:([!-~]+)")
_UNSPOKEN = ("reaction", "system", "edit", "revoke")
# Meta's codes say more than its statuses do: a rate limit may come as a 400, and a missing permission as a 500.
_NOT_PERMITTED, _PAIR_RATE_HIT, _PAIR_SECONDS = 3, 131056, 6
_PASSING = {1, 2, 4, 80007, 130429, 131000, 131016, _PAIR_RATE_HIT, 131057, 133004}


class _Details(Struct):
    details: str = ""


class _Error(Struct):
    code: int
    message: str = ""
    title: str = ""
    error_data: _Details = field(default_factory=_Details)
    is_transient: bool = False


class _Content(Struct):
    """The object that a message's `type` names."""

    body: str | None = None
    text: str | None = None
    caption: str | None = None
    id: str | None = None
    title: str | None = None
    button_reply: "_Content | None" = None
    list_reply: "_Content | None" = None


class _Message(Struct):
    id: str
    type: str = "unsupported"
    timestamp: int = 0
    phone: str = field(name="from", default="")
    from_user_id: str = ""
    group_id: str = ""


class _Status(Struct):
    status: str
    biz_opaque_callback_data: str = ""
    errors: list[_Error] = []


class _Metadata(Struct):
    phone_number_id: str | int


class _Value(Struct):
    metadata: _Metadata | None = None
    messages: list[Any] = []
    statuses: list[Any] = []
    errors: list[Any] = []


class _Change(Struct):
    value: _Value
    field: str = "messages"


class _Batch(Struct):
    entry: list[Any] = []
    changes: list[Any] = []


class WhatsApp(Platform):
    max_length_with_buttons = 1024
    overall_rate = Rate(80, 1)

    def __init__(self, name: str, config: WhatsAppConfig, client: httpx2.AsyncClient) -> None:
        super().__init__(name, client, [config.access_token, config.app_secret, config.verify_token])
        self.config = config

    def rates_for(self, chat: str) -> Sequence[Rate]:
        return [Rate(45, 45 * _PAIR_SECONDS, chat)]  # A burst of 45 borrows from one message in 6 seconds.

    async def send(self, reply: Reply) -> None:
        message = {
            "messaging_product": "whatsapp",
            **_recipient(reply.chat),
            **_content(reply),
            "biz_opaque_callback_data": f"turnout:{reply.id}:{reply.chat}",  # It comes back in the statuses.
        }
        url = f"{self.config.base_url.rstrip('/')}/{self.config.phone_number_id}/messages"
        headers = {"Authorization": f"Bearer {self.config.access_token.get_secret_value()}"}
        status, body, retry_after = await self._post(url, message, headers)
        if status in range(200, 300):
            return
        error = self._shaped(body["error"], _Error) if isinstance(body, dict) and "error" in body else None
        if error is None:
            raise DeliveryError(f"WhatsApp answered {status}", permanent=not may_pass(status), retry_after=retry_after)
        passing = error.code in _PASSING or error.is_transient or (may_pass(status) and error.code != _NOT_PERMITTED)
        raise DeliveryError(
            self._reason(error),
            permanent=not passing,
            retry_after=max(retry_after, _PAIR_SECONDS if error.code == _PAIR_RATE_HIT else 0),
        )

    def is_authentic(self, headers: Mapping[str, str], body: bytes) -> bool:
        signature = hmac.new(self.config.app_secret.get_secret_value().encode(), body, hashlib.sha256).hexdigest()
        return matches(headers.get(SIGNATURE_HEADER, "").lower(), f"sha256={signature}")

    def accepts_subscription(self, mode: str, token: str) -> bool:
        return mode == "subscribe" and matches(token, self.config.verify_token.get_secret_value())

    async def read(self, posted: Any, take: Take) -> None:
        for value in self._values(posted):
            for raw in value.messages:
                if inbound := self._read_message(raw):
                    await take(inbound)
            for raw in value.statuses:
                if failed := self._read_status(raw):
                    await take(failed)
            for raw in value.errors:
                if error := self._shaped(raw, _Error):
                    self._ignore(self._reason(error))

    def _values(self, posted: Any) -> Iterator[_Value]:
        entries = (self._shaped(posted, _Batch) or _Batch()).entry
        if not entries:
            self._ignore("a post with no entries")
        for entry in entries:
            for raw in (self._shaped(entry, _Batch) or _Batch()).changes:
                if not (change := self._shaped(raw, _Change)):
                    continue
                number = change.value.metadata and str(change.value.metadata.phone_number_id)
                if change.field != "messages":
                    self._ignore(f"a change to {change.field!r}")
                elif number not in (None, self.config.phone_number_id):
                    self._ignore(f"a change for the phone_number_id {number!r}")
                else:
                    yield change.value

    def _read_message(self, raw: Any) -> Inbound | None:
        if not (message := self._shaped(raw, _Message)):
            return None
        sender = message.phone or message.from_user_id  # Someone with a username may keep their number hidden.
        if message.type in _UNSPOKEN or not sender:
            self._ignore(f"a message of type {message.type!r}")
            return None
        detail = raw.get(message.type)
        content = (self._shaped(detail, _Content) if isinstance(detail, dict) else None) or _Content()
        tapped = content.button_reply or content.list_reply or _Content()
        text = {"text": content.body, "button": content.text, "interactive": tapped.title}.get(message.type)
        return Inbound(
            chat=_GROUP + message.group_id if message.group_id else sender,
            sender=sender,
            message_id=message.id,
            text=content.caption or text,
            payload=tapped.id,
            sent_at=moment(message.timestamp),
            kind="opening" if message.type == "request_welcome" else "message",
        )

    def _read_status(self, raw: Any) -> Failed | None:
        status = self._shaped(raw, _Status)
        if status and status.status == "failed" and (ours := _TRACKING.fullmatch(status.biz_opaque_callback_data)):
            reason = self._reason(status.errors[0]) if status.errors else "WhatsApp could not deliver it"
            return Failed(ours[2], int(ours[1]), reason)
        return None

    def _reason(self, error: _Error) -> str:
        words = ": ".join(filter(None, [error.message or error.title, error.error_data.details]))
        return self._redactor.error(f"WhatsApp error {error.code}: {words}")


def _recipient(chat: str) -> dict[str, str]:
    if chat.startswith(_GROUP):
        return {"recipient_type": "group", "to": chat.removeprefix(_GROUP)}
    is_user_id = chat[:2].isalpha()  # It starts with a country's letters: SA.1349120865530274.
    return {"recipient_type": "individual", "recipient" if is_user_id else "to": chat}


def _content(reply: Reply) -> dict[str, Any]:
    buttons = reply.buttons
    if not buttons or len(buttons) > _MAX_ROWS or reply.chat.startswith(_GROUP):
        return {"type": "text", "text": {"body": reply.text, "preview_url": False}}
    titles = {button.label for button in buttons if length(button.label) <= _BUTTON_TITLE}
    action: dict[str, Any]
    if len(titles) == len(buttons) <= _MAX_BUTTONS:  # Buttons need titles that fit and differ.
        kind = "button"
        action = {"buttons": [{"type": "reply", "reply": {"id": b.payload, "title": b.label}} for b in buttons]}
    else:
        kind = "list"
        rows = [_row(number, button) for number, button in enumerate(buttons, 1)]
        action = {"button": said(OnChannels, reply.language or "en").choose, "sections": [{"rows": rows}]}
    return {"type": "interactive", "interactive": {"type": kind, "body": {"text": reply.text}, "action": action}}


def _row(number: int, button: Button) -> dict[str, str]:
    title = f"{number}. {button.label}"
    row = {"id": button.payload, "title": shorten(title, _ROW_TITLE)}
    return row if row["title"] == title else row | {"description": shorten(button.label, _ROW_DESCRIPTION)}
