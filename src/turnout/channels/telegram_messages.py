"""A Telegram message: its words without the bot's name, its attachments, and what it quotes."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from turnout.attachments import Attachment, Kind
from turnout.language.text import COMMAS

MEDIA = {"animation", "audio", "contact", "dice", "document", "location", "photo", "poll", "sticker", "story"}
MEDIA |= {"checklist", "game", "paid_media", "rich_message", "venue", "video", "video_note", "voice"}
_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,32})(?:@([A-Za-z0-9_]+))?(?![\w/])")
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_AFTER_A_NAME = re.compile(rf"^[{_DIRECTION_MARKS}]*[:{COMMAS}]? ?")
# The fields of a rich block that hold blocks or text, in reading order.
_RICH_PARTS = ("summary", "text", "alternative_text", "expression", "blocks", "items", "cells", "caption", "credit")


class Party(Struct):
    """A user or a chat."""

    id: int
    type: str = ""
    is_bot: bool = False
    username: str = ""
    language_code: str = ""


class _Entity(Struct):
    type: str
    offset: int
    length: int


class _File(Struct):
    file_id: str = ""
    file_size: int = 0
    file_name: str = ""
    mime_type: str = ""
    width: int = 0

    def attachment(self, kind: Kind, usual_type: str = "") -> Attachment:
        return Attachment(kind, "", self.mime_type or usual_type, self.file_name, self.file_size, source=self.file_id)


class _Location(Struct):
    latitude: float
    longitude: float


class _Venue(Struct):
    location: _Location
    title: str = ""
    address: str = ""


class _Contact(Struct):
    phone_number: str = ""
    first_name: str = ""
    last_name: str = ""


class _Quoted(Struct):
    message_id: int = 0
    forum_topic_created: Any = None


class Message(Struct):
    message_id: int
    chat: Party
    date: int = 0
    author: Party | None = field(name="from", default=None)
    sender_chat: Party | None = None
    text: str | None = None
    entities: list[_Entity] = []
    caption: str | None = None
    caption_entities: list[_Entity] = []
    rich_message: Any = None
    media_group_id: str | None = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    is_automatic_forward: bool = False
    forward_origin: Any = None
    reply_to_message: _Quoted | None = None
    external_reply: Any = None
    reply_to_story: Any = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    photo: list[_File] = []
    voice: _File | None = None
    audio: _File | None = None
    document: _File | None = None
    video: _File | None = None
    video_note: _File | None = None
    location: _Location | None = None
    venue: _Venue | None = None
    contact: _Contact | None = None

    @property
    def place(self) -> str:
        # Outside a forum, a chain of replies has a thread id too.
        return f"{self.chat.id}:{self.message_thread_id}" if self.is_topic_message else str(self.chat.id)

    @property
    def written(self) -> str | None:
        return self.text or self.caption or _rich_text(self.rich_message).strip() or self.text

    @property
    def quoted(self) -> str | None:
        # In a forum, every message is a reply to the one that opened its topic.
        if self.reply_to_message and self.reply_to_message.forum_topic_created is None:
            return f"{self.chat.id}.{self.reply_to_message.message_id}"
        return None if self.external_reply is None and self.reply_to_story is None else "elsewhere"

    def words(self, username: str) -> str | None:
        """Without the bot's name, and `/my_bookings` as `my bookings`. Empty for `/start`; None for another bot's."""
        text = self.written or ""
        if command := _COMMAND.match(text.lstrip(_DIRECTION_MARKS)):
            if username and command[2] and command[2].lower() != username.lower():
                return None
            rest = command.string[command.end() :]
            return "" if command[1].lower() == "start" else command[1].replace("_", " ") + rest
        for start, end in reversed(list(self._mentions(text, username))):
            text = text[:start] + _AFTER_A_NAME.sub("" if text[:start][-1:].isspace() else " ", text[end:])
        return text.strip().strip(_DIRECTION_MARKS).strip() if username else text

    def attachments(self) -> list[Attachment]:
        largest = max(self.photo, key=lambda size: size.width, default=None)
        files = [largest and largest.attachment("picture"), self.voice and self.voice.attachment("voice", "audio/ogg")]
        files += (file and file.attachment("file") for file in (self.document, self.audio))
        files += (file and file.attachment("file", "video/mp4") for file in (self.video, self.video_note))
        found = [file for file in files if file and file.source]
        if venue := self.venue or (self.location and _Venue(self.location)):
            at = venue.location
            found.append(Attachment.place(at.latitude, at.longitude, name=venue.title, address=venue.address))
        if contact := self.contact:
            name = f"{contact.first_name} {contact.last_name}".strip()
            found.append(Attachment.contact(name=name, phone=contact.phone_number))
        return found

    def _mentions(self, text: str, username: str) -> Iterator[tuple[int, int]]:
        """Where the bot's name is. Telegram's entities say so, in UTF-16 units; the rich form has none."""
        entities = self.entities or self.caption_entities
        marked = {(entity.offset, entity.length) for entity in entities if entity.type == "mention"}
        for found in re.finditer(rf"@{re.escape(username)}(?!\w)", text, re.I | re.ASCII) if username else ():
            before = text[: found.start()]
            offset = len(before.encode("utf-16-le", "surrogatepass")) // 2
            if (offset, len(found[0])) in marked if entities else not before[-1:].isalnum():
                yield found.span()


def _rich_text(part: Any, *, inline: bool = False) -> str:
    """Each block is a line. Pieces of one text, such as a bold word, run together."""
    if isinstance(part, list):
        return ("" if inline else "\n").join(filter(None, (_rich_text(piece, inline=inline) for piece in part)))
    if isinstance(part, dict):
        pieces = (
            _rich_text(part[key], inline=key not in ("blocks", "items", "cells")) for key in _RICH_PARTS if key in part
        )
        return "\n".join(filter(None, pieces))
    return part if isinstance(part, str) else ""
