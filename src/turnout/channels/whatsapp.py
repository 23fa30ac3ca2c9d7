"""A business number on the WhatsApp Cloud API. A chat is a phone number, a user id, or `group:` and a group's id."""

import hashlib
import hmac
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import httpx2
from msgspec import Struct, field

from turnout.attachments import MAX_ATTACHMENTS, Attachment, Kind, too_large
from turnout.catalog.channels import WhatsAppConfig
from turnout.catalog.config import MIB
from turnout.channels.inbound import Failed, Inbound, Renamed, Update, moment
from turnout.channels.pacing import Rate
from turnout.channels.platform import Platform, Take, matches, same_origin
from turnout.channels.protocol import Button, DeliveryError, Reply, TooLateError
from turnout.channels.splitting import length, shorten
from turnout.conversation.events import Template
from turnout.language.en.channels import OnChannels
from turnout.language.packs import said
from turnout.tools.calls import may_pass

SIGNATURE_HEADER = "X-Hub-Signature-256"
_GROUP = "group:"
_MAX_BUTTONS, _BUTTON_TITLE = 3, 20
_MAX_ROWS, _ROW_TITLE, _ROW_DESCRIPTION = 10, 24, 72
_TRACKING = re.compile(r"turnout:([0-9]{1,18})\.([0-9]{1,6}):([!-~]+)")
_UNSPOKEN = ("reaction", "system", "revoke", "pin", "keep_in_chat", "poll_update")
_PHONE = re.compile(r"\+?[0-9 ().-]+")
_FILES: dict[str, Kind] = {"image": "picture", "audio": "voice", "document": "file", "video": "file"}
_MEDIA_HOSTS = (".fbsbx.com", ".fbcdn.net", ".whatsapp.net")
# Meta's codes say more than its statuses do: a rate limit may come as a 400, and a missing permission as a 500.
_NOT_PERMITTED, _TOO_LATE, _PAIR_RATE_HIT, _PAIR_SECONDS = 3, 131047, 131056, 6
_PASSING = {1, 2, 4, 80007, 130429, 131000, 131016, _PAIR_RATE_HIT, 131057, 131208, 133004}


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
    mime_type: str = ""
    filename: str = ""
    voice: bool = True
    latitude: float | None = None
    longitude: float | None = None
    name: str = ""
    address: str = ""


class _Name(Struct):
    formatted_name: str = ""


class _Phone(Struct):
    phone: str = ""
    wa_id: str = ""


class _Contact(Struct):
    name: _Name = field(default_factory=_Name)
    phones: list[_Phone] = []


class _Context(Struct):
    id: str | None = None
    forwarded: bool = False
    frequently_forwarded: bool = False


class _Edit(Struct):
    original_message_id: str
    message: dict[str, Any] = {}


class _Unsupported(Struct):
    type: str = ""


class _Message(Struct):
    id: str
    type: str = "unsupported"
    timestamp: int = 0
    phone: str = field(name="from", default="")
    from_user_id: str = ""
    group_id: str = ""
    context: _Context = field(default_factory=_Context)
    contacts: list[_Contact] = []
    edit: _Edit | None = None
    unsupported: _Unsupported = field(default_factory=_Unsupported)

    @property
    def action(self) -> str:
        """What the person did. Where WhatsApp keeps the content back, as of some edits, it still says that."""
        return self.unsupported.type or self.type


class _Profile(Struct):
    wa_id: str = ""
    user_id: str = ""


class _Media(Struct):
    url: str = ""
    file_size: int = 0


class _Sent(Struct):
    id: str


class _Accepted(Struct):
    messages: list[_Sent] = []


class _Status(Struct):
    status: str
    id: str = ""
    timestamp: int = 0
    biz_opaque_callback_data: str = ""
    errors: list[_Error] = []


class _Metadata(Struct):
    phone_number_id: str | int


class _Value(Struct):
    metadata: _Metadata | None = None
    contacts: list[Any] = []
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
    max_file_bytes = 100 * MIB
    overall_rate = Rate(80, 1)
    typing_seconds = 24

    def __init__(self, name: str, config: WhatsAppConfig, client: httpx2.AsyncClient) -> None:
        super().__init__(name, client, [config.access_token, config.app_secret, config.verify_token])
        self.config = config
        self._authorization = {"Authorization": f"Bearer {config.access_token.get_secret_value()}"}

    def rates_for(self, chat: str) -> Sequence[Rate]:
        return [Rate(45, 45 * _PAIR_SECONDS, chat)]  # A burst of 45 borrows from one message in 6 seconds.

    def chat_id(self, written: str) -> str:
        """WhatsApp delivers to `+966 50 000 0001` too, but the answer and a STOP come from the digits alone."""
        return re.sub(r"\D", "", written) if _PHONE.fullmatch(written) else written

    async def send(self, reply: Reply) -> str | None:
        tracking = f"turnout:{reply.id}:{reply.chat}"  # It comes back in the statuses.
        body = await self._post(_recipient(reply.chat) | _content(reply) | {"biz_opaque_callback_data": tracking})
        accepted = (body and self._shaped(body, _Accepted)) or _Accepted()
        return accepted.messages[0].id if accepted.messages else None

    async def typing(self, chat: str, message_id: str) -> None:
        if not chat.startswith(_GROUP):
            await self._post({"status": "read", "message_id": message_id, "typing_indicator": {"type": "text"}})

    async def fetch(self, source: str, max_bytes: int) -> bytes:
        if not re.fullmatch(r"[\w-]+", source, re.ASCII):
            raise DeliveryError("that is not the id of a file on WhatsApp", permanent=True)
        found = await self._call("GET", source, params={"phone_number_id": self.config.phone_number_id})
        media = self._shaped(found, _Media) or _Media()
        if media.file_size > max_bytes:
            raise too_large(max_bytes)
        return await self._download(media.url, max_bytes, self.is_own_address, self._authorization)

    def is_own_address(self, url: httpx2.URL) -> bool:
        """The access token goes with a download, so it may go only to Meta."""
        at_meta = url.scheme == "https" and url.port is None and url.host.endswith(_MEDIA_HOSTS)
        return at_meta or same_origin(url, self.config.base_url)

    def is_authentic(self, headers: Mapping[str, str], body: bytes) -> bool:
        signature = hmac.new(self.config.app_secret.get_secret_value().encode(), body, hashlib.sha256).hexdigest()
        return matches(headers.get(SIGNATURE_HEADER, "").lower(), f"sha256={signature}")

    def accepts_subscription(self, mode: str, token: str) -> bool:
        return mode == "subscribe" and matches(token, self.config.verify_token.get_secret_value())

    async def read(self, posted: Any, take: Take) -> None:
        for value in self._values(posted):
            profiles = [profile for raw in value.contacts if (profile := self._shaped(raw, _Profile))]
            for raw in value.messages:
                for update in self._read_message(raw, profiles):
                    await take(update)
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

    def _read_message(self, raw: Any, profiles: Sequence[_Profile]) -> Iterator[Update]:
        if not (message := self._shaped(raw, _Message)):
            return
        sender = message.phone or message.from_user_id  # Someone with a username may keep their number hidden.
        if message.action in _UNSPOKEN or not sender:
            self._ignore(f"a message of type {message.action!r}")
            return
        profile = next((profile for profile in profiles if sender in (profile.wa_id, profile.user_id)), _Profile())
        if (phone := message.phone or profile.wa_id) and (user_id := message.from_user_id or profile.user_id):
            yield Renamed(phone, user_id)
        written = message.edit.message if message.edit else raw
        kind = str(written.get("type"))
        detail = written.get(kind)
        content = (self._shaped(detail, _Content) if isinstance(detail, dict) else None) or _Content()
        tapped = content.button_reply or content.list_reply or _Content()
        text = {"text": content.body, "button": content.text, "interactive": tapped.title}.get(kind)
        yield Inbound(
            chat=_GROUP + message.group_id if message.group_id else sender,
            sender=sender,
            message_id=message.edit.original_message_id if message.edit else message.id,
            text=content.caption or text,
            payload=tapped.id,
            sent_at=moment(message.timestamp),
            kind="edit" if message.action == "edit" else "opening" if kind == "request_welcome" else "message",
            attachments=list(_attachments(message, content)),
            forwarded=message.context.forwarded or message.context.frequently_forwarded,
            quoted=message.context.id,
            in_album=kind == "image",  # Nothing says whether more follow, and only one of them has the caption.
        )

    def _read_status(self, raw: Any) -> Failed | None:
        status = self._shaped(raw, _Status)
        if not (
            status and status.status == "failed" and (ours := _TRACKING.fullmatch(status.biz_opaque_callback_data))
        ):
            return None
        unexplained = DeliveryError("WhatsApp could not deliver it", permanent=True)
        error = self._failure(status.errors[0]) if status.errors else unexplained
        return Failed(ours[3], int(ours[1]), int(ours[2]), status.id or ours[0], error, moment(status.timestamp))

    async def _post(self, message: Mapping[str, Any]) -> Any:
        path = f"{self.config.phone_number_id}/messages"
        return await self._call("POST", path, json={"messaging_product": "whatsapp", **message})

    async def _call(self, method: str, path: str, **options: Any) -> Any:
        url = f"{self.config.base_url.rstrip('/')}/{path}"
        status, body, retry_after = await self._request(method, url, headers=self._authorization, **options)
        if status in range(200, 300):
            return body
        error = self._shaped(body["error"], _Error) if isinstance(body, dict) and "error" in body else None
        if error is None:
            raise DeliveryError(f"WhatsApp answered {status}", permanent=not may_pass(status), retry_after=retry_after)
        raise self._failure(error, status, retry_after)

    def _failure(self, error: _Error, status: int = 400, retry_after: float = 0) -> DeliveryError:
        """One reading of an error, whether it comes at once or in a later status."""
        if error.code == _TOO_LATE:
            return TooLateError(self._reason(error))
        passing = error.code in _PASSING or error.is_transient or (may_pass(status) and error.code != _NOT_PERMITTED)
        pause = max(retry_after, _PAIR_SECONDS if error.code == _PAIR_RATE_HIT else 0)
        return DeliveryError(self._reason(error), permanent=not passing, retry_after=pause)

    def _reason(self, error: _Error) -> str:
        words = ": ".join(filter(None, [error.message or error.title, error.error_data.details]))
        return self._redactor.error(f"WhatsApp error {error.code}: {words}")


def _attachments(message: _Message, content: _Content) -> Iterator[Attachment]:
    if message.type in _FILES and content.id:
        kind = _FILES[message.type] if content.voice else "file"
        yield Attachment(kind, media_type=content.mime_type, name=content.filename, source=content.id)
    if content.latitude is not None and content.longitude is not None:
        yield Attachment.place(content.latitude, content.longitude, name=content.name, address=content.address)
    for contact in message.contacts[:MAX_ATTACHMENTS]:
        phone = next((number.phone or f"+{number.wa_id}" for number in contact.phones if number != _Phone()), "")
        yield Attachment.contact(name=contact.name.formatted_name, phone=phone)


def _recipient(chat: str) -> dict[str, Any]:
    if chat.startswith(_GROUP):
        return {"recipient_type": "group", "to": chat.removeprefix(_GROUP)}
    is_user_id = chat[:2].isalpha()  # It starts with a country's letters: SA.1349120865530274.
    return {"recipient_type": "individual", "recipient" if is_user_id else "to": chat}


def _content(reply: Reply) -> dict[str, Any]:
    if reply.template:
        return {"type": "template", "template": _template(reply.template)}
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


def _template(template: Template) -> dict[str, Any]:
    given = template.parameters
    named = given.items() if isinstance(given, dict) else [("", value) for value in given]
    # Meta refuses a parameter with a line break, a tab or a run of spaces.
    parameters = [
        {"type": "text", "text": " ".join(value.split())} | ({"parameter_name": name} if name else {})
        for name, value in named
    ]
    components = {"components": [{"type": "body", "parameters": parameters}]} if parameters else {}
    return {"name": template.name, "language": {"code": template.language}, **components}


def _row(number: int, button: Button) -> dict[str, str]:
    title = f"{number}. {button.label}"
    row = {"id": button.payload, "title": shorten(title, _ROW_TITLE)}
    return row if row["title"] == title else row | {"description": shorten(button.label, _ROW_DESCRIPTION)}
