"""The pictures that go with a request."""

from contextlib import suppress

from pydantic_ai.messages import BinaryContent

from turnout.deciders.protocol import Context
from turnout.errors import RequestError
from turnout.records import Message

# A picture is paid for again in every request, so one that has had its answer is soon left to its description.
_EARLIER_TURNS = 3
_MAX_PICTURES = 10


async def recent_pictures(context: Context) -> dict[str, BinaryContent]:
    entries = [*(entry for turn in context.history[-_EARLIER_TURNS:] for entry in turn.entries), *context.entries]
    sent = (one for entry in entries if isinstance(entry, Message) for one in entry.attachments)
    pictures = {}
    for one in [one for one in sent if one.kind == "picture" and one.id][-_MAX_PICTURES:]:
        with suppress(RequestError):  # A fork has its parent's words, and not its files.
            if context.attachment and (data := (await context.attachment(one.id)).data):
                pictures[one.id] = BinaryContent(data, media_type=one.media_type)
    return pictures
