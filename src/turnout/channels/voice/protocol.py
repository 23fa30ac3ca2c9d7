"""What both kinds of transcriber share."""

from typing import Protocol

from turnout.attachments import Attachment
from turnout.errors import Code, RequestError


class Transcriber(Protocol):
    at_once: int
    """How many notes it is given together. The others wait, without their bytes."""

    async def transcribe(self, note: Attachment) -> str:
        """Empty if no words could be made out. Raises RequestError if the note is too long or cannot be read."""
        ...


def too_long(max_seconds: float) -> RequestError:
    message = f"the voice note is over {max_seconds:g} seconds (transcription.max_seconds)"
    return RequestError(message, Code.ATTACHMENT_TOO_LARGE)
