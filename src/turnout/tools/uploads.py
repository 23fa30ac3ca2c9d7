"""Puts the files that a person sent in the place of their references, just before a call goes out."""

from base64 import b64encode
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from turnout.attachments import Attachment, id_in, is_binary
from turnout.catalog.paths import ITEMS, opened, parts_of
from turnout.errors import Code, RequestError, ToolError

Fetch: TypeAlias = Callable[[str, str], Awaitable[Attachment]]
"""Takes a session's id and an attachment's, and raises RequestError if that session has no such attachment."""


async def with_uploads(arguments: dict[str, Any], root: dict[str, Any], session: str, fetch: Fetch) -> Any:
    """Only where the schema asks for a file. Anywhere else a reference is text like any other."""

    async def replaced(value: Any, schema: Any) -> Any:
        if isinstance(value, dict | list):
            parts = parts_of(schema, root)
            if isinstance(value, list):
                return [await replaced(item, parts.get(ITEMS)) for item in value]
            return {key: await replaced(item, parts.get(key)) for key, item in value.items()}
        if (attachment_id := id_in(value)) is None or not is_binary(opened(schema, root)):
            return value
        try:
            return await fetch(session, attachment_id)
        except RequestError:
            raise ToolError(f"This conversation has no {value}.", Code.ARGUMENT_INVALID) from None

    return await replaced(arguments, root)


def as_base64(attachment: Attachment) -> str:
    return b64encode(attachment.data or b"").decode()


def converted(value: Any, convert: Callable[[Attachment], Any]) -> Any:
    if isinstance(value, dict):
        return {key: converted(item, convert) for key, item in value.items()}
    if isinstance(value, list):
        return [converted(item, convert) for item in value]
    return convert(value) if isinstance(value, Attachment) else value
