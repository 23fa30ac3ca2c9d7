"""A Telegram bot, through the Bot API. A chat is its id, followed in a topic by `:` and the topic's."""

import asyncio
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import httpx2
from msgspec import Struct, field

from turnout.attachments import too_large
from turnout.catalog.channels import TelegramConfig
from turnout.catalog.config import MIB
from turnout.channels.inbound import Inbound, Renamed, Update, moment
from turnout.channels.pacing import Rate
from turnout.channels.platform import Platform, Take, matches, same_origin
from turnout.channels.protocol import DeliveryError, Reply
from turnout.channels.splitting import shorten
from turnout.channels.telegram_messages import MEDIA, Message, Party
from turnout.errors import StorageError
from turnout.language.packs import LANGUAGES
from turnout.tools.calls import may_pass

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_KINDS = ("message", "edited_message", "callback_query")
_MAX_BUTTONS, _MAX_LABEL = 100, 64  # The Bot API states neither. The text lists every option in full.
_HOLD_SECONDS = 25
_ASIDE_SECONDS = 5
_LONGEST_PAUSE = 30


class _Query(Struct):
    id: str
    author: Party = field(name="from")
    message: Message
    data: str


class _Parameters(Struct):
    retry_after: float = 0
    migrate_to_chat_id: int | None = None


class _File(Struct):
    file_path: str = ""
    file_size: int = 0


class _Outcome(Struct):
    ok: bool
    result: Any = None
    description: str = ""
    parameters: _Parameters = field(default_factory=_Parameters)


class _MovedError(DeliveryError):
    def __init__(self, reason: str, chat_id: int) -> None:
        super().__init__(reason, permanent=True)
        self.chat_id = chat_id


class Telegram(Platform):
    max_length_with_buttons = 4096
    max_file_bytes = 20 * MIB
    overall_rate = Rate(30, 1)
    typing_seconds = 4.5

    def __init__(self, name: str, config: TelegramConfig, client: httpx2.AsyncClient) -> None:
        super().__init__(name, client, [config.token, config.secret_token])
        self.config = config
        self._username: str | None = None

    def rates_for(self, chat: str) -> Sequence[Rate]:
        chat_id = chat.partition(":")[0]
        return [Rate(1, 1, chat_id), Rate(20, 60, chat_id)] if chat_id.startswith("-") else [Rate(1, 1, chat_id)]

    async def send(self, reply: Reply) -> str | None:
        # With no parse_mode, markup is shown as it stands. A preview would fetch a link that a tool returned.
        message = _place(reply.chat) | {"text": reply.text, "link_preview_options": {"is_disabled": True}}
        message |= _controls(reply)
        try:
            sent = await self._call("sendMessage", message)
        except _MovedError as moved:  # The group has become a supergroup, where its messages have other ids.
            message.pop("reply_parameters", None)
            message["chat_id"] = moved.chat_id
            sent = await self._call("sendMessage", message)
        return f"{message['chat_id']}.{sent.get('message_id')}" if isinstance(sent, dict) else None

    async def typing(self, chat: str, message_id: str) -> None:
        await self._call("sendChatAction", _place(chat) | {"action": "typing"})

    async def fetch(self, source: str, max_bytes: int) -> bytes:
        file = self._shaped(await self._call("getFile", {"file_id": source}), _File) or _File()
        if file.file_size > max_bytes:
            raise too_large(max_bytes)
        if {"", ".."} & set(file.file_path.split("/")):
            raise DeliveryError("Telegram gave no path to download the file from", permanent=True)
        base_url = self.config.base_url.rstrip("/")
        url = f"{base_url}/file/bot{self.config.token.get_secret_value()}/{quote(file.file_path)}"
        return await self._download(url, max_bytes, lambda address: same_origin(address, base_url), {})

    def is_authentic(self, headers: Mapping[str, str], body: bytes) -> bool:
        secret = self.config.secret_token
        return secret is not None and matches(headers.get(SECRET_HEADER, ""), secret.get_secret_value())

    async def read(self, posted: Any, take: Take) -> None:
        update = self._shaped(posted, dict[str, Any]) or {}
        kind = next((kind for kind in _KINDS if kind in update), None)
        if kind is None:
            self._ignore(f"an update with {sorted(update.keys() - {'update_id'})}")
        elif kind == "callback_query":
            await self._read_tap(update[kind], take)
        elif heard := await self._read_message(update[kind], edited=kind == "edited_message"):
            await take(heard)

    async def poll(self, take: Take) -> None:
        """Runs until it is cancelled. Asking for a later offset is what acknowledges an update."""
        offset: dict[str, int] = {}
        failures = 0
        while True:
            try:
                async with asyncio.timeout(_HOLD_SECONDS + 10):
                    asked = {"timeout": _HOLD_SECONDS, "allowed_updates": _KINDS, **offset}
                    updates = await self._call("getUpdates", asked)
                offset, failures = {}, 0  # After a quiet week, ids start again at random, perhaps lower.
                for update in updates:
                    await self.read(update, take)
                    offset = {"offset": update["update_id"] + 1}
            except Exception as error:
                expected = isinstance(error, DeliveryError | StorageError | TimeoutError)
                log.warning("%s: polling failed, and will go on: %r", self.name, error, exc_info=not expected)
                asked_for = error.retry_after if isinstance(error, DeliveryError) else 0
                await asyncio.sleep(max(min(2**failures, _LONGEST_PAUSE), asked_for))
                failures += 1

    async def _read_tap(self, raw: Any, take: Take) -> None:
        if query := self._shaped(raw, _Query):
            await take(Inbound(query.message.place, str(query.author.id), f"tap.{query.id}", payload=query.data))
            with suppress(DeliveryError, TimeoutError):  # It only stops the button's spinner.
                async with asyncio.timeout(_ASIDE_SECONDS):
                    await self._call("answerCallbackQuery", {"callback_query_id": query.id})

    async def _read_message(self, raw: Any, *, edited: bool) -> Update | None:
        if not (message := self._shaped(raw, Message)):
            return None
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            here = message.chat.id
            return Renamed(str(message.migrate_from_chat_id or here), str(message.migrate_to_chat_id or here))
        # For someone who writes in a chat's name, `from` is a stand-in that all such people share.
        author = message.sender_chat or message.author
        if not author or author.is_bot or message.is_automatic_forward:
            self._ignore("a message that no person sent")
            return None
        text = message.written
        if text is None and (edited or MEDIA.isdisjoint(raw)):
            self._ignore(f"a message with {sorted(raw.keys() - {'message_id', 'from', 'chat', 'date'})}")
            return None
        if text is not None:
            username = await self._own_username() if "@" in text and message.chat.type != "private" else ""
            if (text := message.words(username)) is None:
                self._ignore("a command for another bot")
                return None
        attachments = message.attachments()
        app_language = author.language_code.partition("-")[0]  # English says little: many never change it.
        # An edit has its original's id and date. The date tells messages apart if the bot is replaced by another.
        return Inbound(
            message.place,
            str(author.id),
            f"{message.message_id}.{message.date}",
            text,
            sent_at=moment(message.date),
            kind="edit" if edited else "opening" if text == "" and not attachments else "message",
            language=next((known for known in LANGUAGES[1:] if known == app_language), None),
            attachments=attachments,
            forwarded=message.forward_origin is not None,
            quoted=message.quoted,
            in_album=message.media_group_id is not None,
        )

    async def _own_username(self) -> str:
        if self._username is None:
            try:
                async with asyncio.timeout(_ASIDE_SECONDS):
                    bot = self._shaped(await self._call("getMe", {}), Party)
            except (DeliveryError, TimeoutError) as error:
                log.warning("%s: could not learn the bot's own name: %r", self.name, error)
                return ""
            self._username = bot.username if bot else ""
        return self._username

    async def _call(self, method: str, arguments: Mapping[str, Any]) -> Any:
        url = f"{self.config.base_url.rstrip('/')}/bot{self.config.token.get_secret_value()}/{method}"
        status, body, retry_after = await self._request("POST", url, json=arguments)
        outcome = (body and self._shaped(body, _Outcome)) or _Outcome(ok=False)
        if outcome.ok:
            return outcome.result
        reason = self._redactor.error(f"Telegram answered {status} {outcome.description}")
        if chat_id := outcome.parameters.migrate_to_chat_id:
            raise _MovedError(reason, chat_id)
        pause = max(outcome.parameters.retry_after, retry_after)
        raise DeliveryError(reason, permanent=not may_pass(status), retry_after=pause)


def _place(chat: str) -> dict[str, Any]:
    if not (place := re.fullmatch(r"(-?[0-9]+)(?::([0-9]+))?", chat)):
        raise DeliveryError("that is not the id of a Telegram chat", permanent=True)
    return {"chat_id": int(place[1])} | ({"message_thread_id": int(place[2])} if place[2] else {})


def _controls(reply: Reply) -> dict[str, Any]:
    """In a group, a bot in privacy mode hears a typed answer only if it is a reply, so a question forces one."""
    controls: dict[str, Any] = {}
    markup: dict[str, Any] = {}
    if reply.buttons:
        keys = [{"text": shorten(b.label, _MAX_LABEL), "callback_data": b.payload} for b in reply.buttons]
        markup["inline_keyboard"] = [[key] for key in keys[:_MAX_BUTTONS]]
    if reply.asks and reply.chat.startswith("-"):
        markup["force_reply"] = True
        if (asker := (reply.answers or "").partition(".")[0]).isdecimal():
            controls["reply_parameters"] = {"message_id": int(asker), "allow_sending_without_reply": True}
            markup |= {} if reply.buttons else {"selective": True}  # Only a plain ForceReply takes it.
    return controls | ({"reply_markup": markup} if markup else {})
