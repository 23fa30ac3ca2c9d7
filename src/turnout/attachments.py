"""What a message carries besides its text: a picture, a voice note, a file, a place or a contact."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias, get_args

from turnout.errors import Code, RequestError

Kind: TypeAlias = Literal["picture", "voice", "file", "place", "contact"]

MAX_ATTACHMENTS = 10  # In one message: the size of Telegram's largest album.
UNKNOWN_TYPE = "application/octet-stream"
_MAX_DETAIL = 256  # Characters of a name, an address or a phone number.
_REFERENCE = re.compile(r"attachment:([0-9a-f]{16})")
_MEDIA_TYPE = re.compile(r"[a-z0-9][\w.+-]{0,63}/[a-z0-9][\w.+-]{0,126}", re.ASCII)
# What every model's provider takes, and a browser shows without running anything.
_PICTURES = {
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}


@dataclass(frozen=True, slots=True)
class Attachment:
    """Make one with `file`, `voice`, `place` or `contact`. Events hold it without its `data`."""

    kind: Kind
    id: str = ""
    """Of a stored picture, note or file. Equal bytes have an equal id."""
    media_type: str = ""
    name: str = ""
    """The file's, the place's or the contact's."""
    size: int = 0
    latitude: float | None = None
    longitude: float | None = None
    address: str = ""
    phone: str = ""
    source: str = ""
    """The platform's id of a file that has not been fetched yet."""
    data: bytes | None = field(default=None, repr=False)

    @classmethod
    def file(cls, data: bytes, *, name: str = "", media_type: str = "") -> Self:
        """It is a picture if its bytes are those of a JPEG, PNG, GIF or WebP."""
        return cls("file", media_type=media_type, name=name, data=data)

    @classmethod
    def voice(cls, data: bytes, *, media_type: str = "audio/ogg") -> Self:
        return cls("voice", media_type=media_type, data=data)

    @classmethod
    def place(cls, latitude: float, longitude: float, *, name: str = "", address: str = "") -> Self:
        return cls("place", name=name, latitude=latitude, longitude=longitude, address=address)

    @classmethod
    def contact(cls, *, name: str = "", phone: str = "") -> Self:
        return cls("contact", name=name, phone=phone)

    @property
    def pending(self) -> bool:
        """In a message that has just arrived: it has to be fetched or transcribed before the message is read."""
        return bool(self.source) or self.kind == "voice"

    @property
    def reference(self) -> str:
        """What a `format: binary` argument holds in its place."""
        return f"attachment:{self.id}"

    def described(self) -> str:
        """One line for a model. What the sender chose is quoted, so it cannot pass for anything else."""
        named = {"name": self.name, "address": self.address, "phone": self.phone, "type": self.media_type}
        details: dict[str, Any] = {key: value for key, value in named.items() if value}
        if self.kind == "place":
            details |= {"latitude": self.latitude, "longitude": self.longitude}
        parts = [self.kind, self.reference if self.id else "", json.dumps(details, ensure_ascii=False)]
        return f"[{' '.join(filter(None, parts))}]"


def id_in(value: object) -> str | None:
    """The id of the attachment that an argument's value refers to."""
    found = _REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return found[1] if found else None


def is_picture(media_type: str) -> bool:
    """A stored attachment has such a type only if its bytes bear it out."""
    return media_type in _PICTURES


def is_binary(schema: object) -> bool:
    """OpenAPI 3.0 says `format: binary`, and 3.1 gives a `contentMediaType` with no encoding."""
    if not isinstance(schema, Mapping):
        return False
    media_type = str(schema.get("contentMediaType", "text/"))
    raw = "contentEncoding" not in schema and not media_type.startswith("text/") and not media_type.endswith("json")
    return raw or schema.get("format") == "binary" or any(map(is_binary, schema.get("anyOf", ())))


def checked(attachments: Sequence[Attachment], max_bytes: int) -> tuple[Attachment, ...]:
    """As they are stored: each file with its id, its size and the kind that its bytes show."""
    if not isinstance(attachments, list | tuple) or not all(isinstance(one, Attachment) for one in attachments):
        raise RequestError("attachments must be a list of turnout.Attachment, such as [Attachment.file(data)]")
    if len(attachments) > MAX_ATTACHMENTS:
        raise RequestError(f"a message can have at most {MAX_ATTACHMENTS} attachments", Code.ATTACHMENT_TOO_LARGE)
    return tuple(_checked(_tidied(attachment), max_bytes) for attachment in attachments)


def too_large(max_bytes: int) -> RequestError:
    message = f"an attachment is over {max_bytes:,} bytes (limits.attachment_bytes)"
    return RequestError(message, Code.ATTACHMENT_TOO_LARGE)


def _tidied(attachment: Attachment) -> Attachment:
    if attachment.kind not in get_args(Kind):
        raise RequestError(f"an attachment's kind must be one of {', '.join(get_args(Kind))}")
    details: dict[str, Any] = {key: getattr(attachment, key) for key in ("name", "address", "phone", "media_type")}
    for key, text in details.items():
        if not isinstance(text, str):
            raise RequestError(f"an attachment's {key} must be a string")
        details[key] = "".join(filter(str.isprintable, " ".join(text[:_MAX_DETAIL].split())))
    return replace(attachment, **details)


def _checked(given: Attachment, max_bytes: int) -> Attachment:
    if given.kind == "place":
        if not (_within(given.latitude, 90) and _within(given.longitude, 180)):
            raise RequestError("a place needs a latitude from -90 to 90 and a longitude from -180 to 180")
        return Attachment.place(given.latitude or 0.0, given.longitude or 0.0, name=given.name, address=given.address)
    if given.kind == "contact":
        if not (given.name or given.phone):
            raise RequestError("a contact needs a name or a phone")
        return Attachment.contact(name=given.name, phone=given.phone)
    stated = given.media_type.partition(";")[0].strip().lower()
    media_type = stated if _MEDIA_TYPE.fullmatch(stated) else UNKNOWN_TYPE
    name = re.split(r"[/\\]", given.name)[-1]  # A tool may save the file under it.
    if given.source:
        return Attachment(given.kind, "", media_type, name, given.size, source=given.source)
    if not isinstance(data := given.data, bytes) or not data:
        raise RequestError("an attachment's data must be bytes, and not empty", Code.ATTACHMENT_UNREADABLE)
    if len(data) > max_bytes:
        raise too_large(max_bytes)
    kind: Kind = "voice" if given.kind == "voice" else "file"
    if picture := next((shown for shown, start in _PICTURES.items() if start.match(data)), None):
        kind, media_type = "picture", picture
    elif given.kind == "picture" or is_picture(media_type):
        raise RequestError("the picture is no JPEG, PNG, GIF or WebP", Code.ATTACHMENT_UNREADABLE)
    return Attachment(kind, hashlib.sha256(data).hexdigest()[:16], media_type, name, len(data), data=data)


def _within(degrees: object, most: int) -> bool:
    return isinstance(degrees, int | float) and not isinstance(degrees, bool) and -most <= degrees <= most
