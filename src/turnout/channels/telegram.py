"""A Telegram bot, through the Bot API. A chat is its id, followed in a topic by `:` and the topic's."""

import asyncio
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import httpx2
from msgspec import Struct, field

from turnout.catalog.channels import TelegramConfig
from turnout.channels.inbound import Inbound, moment
from turnout.channels.pacing import Rate
from turnout.channels.platform import Platform, Take, matches
from turnout.channels.protocol import DeliveryError, Reply
from turnout.channels.splitting import shorten
from turnout.errors import StorageError
from turnout.language import Language
from turnout.language.text import COMMAS
from turnout.tools.connections import may_pass

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_KINDS = ("message", "edited_message", "callback_query")
_MEDIA = {"animation", "audio", "contact", "dice", "document", "location", "photo", "poll", "sticker", "story"}
_MEDIA |= {"checklist", "game", "paid_media", "venue", "video", "video_note", "voice"}
_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,32})(?:@(\w+))?(?!\S)")
_MAX_BUTTONS, _MAX_LABEL = 100, 64  # The Bot API states neither. The text lists every option in full.
_HOLD_SECONDS = 25
_ASIDE_SECONDS = 5
_LONGEST_PAUSE = 30


class _Party(Struct):
    """A user or a chat."""

    id: int
    type: str = ""
    is_bot: bool = False
    username: str = ""
    language_code: str = ""


class _Message(Struct):
    message_id: int
    chat: _Party
    date: int = 0
    author: _Party | None = field(name="from", default=None)
    sender_chat: _Party | None = None
    text: str | None = None
    caption: str | None = None
    media_group_id: str | None = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    is_automatic_forward: bool = False

    @property
    def place(self) -> str:
        # Outside a forum, a chain of replies has a thread id too.
        return f"{self.chat.id}:{self.message_thread_id}" if self.is_topic_message else str(self.chat.id)


class _Query(Struct):
    id: str
    author: _Party = field(name="from")
    message: _Message
    data: str


class _Parameters(Struct):
    retry_after: float = 0


class _Outcome(Struct):
    ok: bool
    result: Any = None
    description: str = ""
    parameters: _Parameters = field(default_factory=_Parameters)


class Telegram(Platform):
    max_length_with_buttons = 4096
    overall_rate = Rate(30, 1)

    def __init__(self, name: str, config: TelegramConfig, client: httpx2.AsyncClient) -> None:
        super().__init__(name, client, [config.token, config.secret_token])
        self.config = config
        self._username: str | None = None

    def rates_for(self, chat: str) -> Sequence[Rate]:
        chat_id = chat.partition(":")[0]
        return [Rate(1, 1, chat_id), Rate(20, 60, chat_id)] if chat_id.startswith("-") else [Rate(1, 1, chat_id)]

    async def send(self, reply: Reply) -> None:
        place = re.fullmatch(r"(-?[0-9]+)(?::([0-9]+))?", reply.chat)
        if not place:
            raise DeliveryError("that is not the id of a Telegram chat", permanent=True)
        # With no parse_mode, markup is shown as it stands. A preview would fetch a link that a tool returned.
        message = {"chat_id": int(place[1]), "text": reply.text, "link_preview_options": {"is_disabled": True}}
        if place[2]:
            message["message_thread_id"] = int(place[2])
        if reply.buttons:
            keys = [{"text": shorten(b.label, _MAX_LABEL), "callback_data": b.payload} for b in reply.buttons]
            message["reply_markup"] = {"inline_keyboard": [[key] for key in keys[:_MAX_BUTTONS]]}
        await self._call("sendMessage", message)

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
        elif inbound := await self._read_message(update[kind], edited=kind == "edited_message"):
            await take(inbound)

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

    async def _read_message(self, raw: Any, *, edited: bool) -> Inbound | None:
        if not (message := self._shaped(raw, _Message)):
            return None
        # For someone who writes in a chat's name, `from` is a stand-in that all such people share.
        author = message.sender_chat or message.author
        text = message.caption if message.text is None else message.text
        if not author or author.is_bot or message.is_automatic_forward:
            self._ignore("a message that no person sent")
            return None
        if text is None and (edited or _MEDIA.isdisjoint(raw)):
            self._ignore(f"a message with {sorted(raw.keys() - {'message_id', 'from', 'chat', 'date'})}")
            return None
        # An edit has its original's id and date. The date tells messages apart if the bot is replaced by another.
        message_id = f"{message.message_id}.{message.date}"
        language: Language | None = "ar" if author.language_code.partition("-")[0] == "ar" else None
        inbound = Inbound(message.place, str(author.id), message_id, sent_at=moment(message.date), language=language)
        if text is None:
            return replace(inbound, message_id=f"album.{message.media_group_id}") if message.media_group_id else inbound
        username = await self._own_username() if "@" in text and message.chat.type != "private" else ""
        words = _words(text, username)
        if words is None:
            self._ignore("a command for another bot")
            return None
        return replace(inbound, text=words, kind="edit" if edited else "message" if words else "opening")

    async def _own_username(self) -> str:
        if self._username is None:
            try:
                async with asyncio.timeout(_ASIDE_SECONDS):
                    bot = self._shaped(await self._call("getMe", {}), _Party)
            except (DeliveryError, TimeoutError) as error:
                log.warning("%s: could not learn the bot's own name: %r", self.name, error)
                return ""
            self._username = bot.username if bot else ""
        return self._username

    async def _call(self, method: str, arguments: Mapping[str, Any]) -> Any:
        url = f"{self.config.base_url.rstrip('/')}/bot{self.config.token.get_secret_value()}/{method}"
        status, body, retry_after = await self._post(url, arguments)
        outcome = (body and self._shaped(body, _Outcome)) or _Outcome(ok=False)
        if outcome.ok:
            return outcome.result
        raise DeliveryError(
            self._redactor.error(f"Telegram answered {status} {outcome.description}"),
            permanent=not may_pass(status),
            retry_after=max(outcome.parameters.retry_after, retry_after),
        )


def _words(text: str, username: str) -> str | None:
    """Without the bot's name, and `/my_bookings` as `my bookings`. Empty for `/start`; None if it is another bot's."""
    if command := _COMMAND.match(text):
        if username and command[2] and command[2].lower() != username.lower():
            return None
        return "" if command[1].lower() == "start" else command[1].replace("_", " ") + text[command.end() :]
    return re.sub(rf"(?i)(?<!\S)@{re.escape(username)}\b[:{COMMAS}]? ?", "", text).strip() if username else text
