"""The `Transcribe` effect: a message's files are fetched, and its voice notes become its text."""

from typing import Protocol

from turnout.attachments import Attachment
from turnout.conversation.effects import Transcribe
from turnout.conversation.events import Transcribed
from turnout.effects.approving import taken_back
from turnout.effects.job import Job
from turnout.errors import Code, RequestError
from turnout.language.detect import detect_language
from turnout.language.en.channels import OnChannels
from turnout.language.packs import said
from turnout.language.phrases import phrase
from turnout.records import Problem


class Media(Protocol):
    """Both methods raise RequestError for an attachment that is too large or cannot be read."""

    async def fetch(self, session: str, epoch: str, channel: str, attachment: Attachment) -> Attachment:
        """Stores a file that is still on its platform."""
        ...

    async def transcribe(self, session: str, note: Attachment) -> str | None:
        """Empty if no words could be made out. None if `transcription` is not set."""
        ...


async def transcribe(job: Job, effect: Transcribe, media: Media) -> Transcribed:
    message, words = job.transcript.messages[effect.message_id], said(OnChannels, job.language)
    channel = message.address.channel if message.address else ""
    kept, heard, problem = [], [], None
    for attachment in message.attachments:
        is_note = attachment.kind == "voice"
        try:
            if attachment.source:
                attachment = await media.fetch(job.session, job.state.epoch, channel, attachment)
            kept.append(attachment)
            if not is_note:
                continue
            if spoken := await media.transcribe(job.session, attachment):
                heard.append(spoken[: job.catalog.config.limits.message_bytes])
            elif spoken is None:
                reason = phrase("unsupported_media", job.language)
                problem = Problem(Code.ATTACHMENT_UNREADABLE, "voice notes need `transcription`", reason=reason)
            else:
                problem = Problem(Code.ATTACHMENT_UNREADABLE, "no words could be made out", reason=words.note_unclear)
        except RequestError as error:
            if error.code == Code.ATTACHMENT_TOO_LARGE:
                reason = words.note_too_long if is_note else words.file_too_large
            else:
                reason = words.note_unclear if is_note else words.file_unreadable
            problem = Problem(error.code, error.message, reason=reason)
    text, store = "\n".join(filter(None, [message.text, *heard])), job.journal.store
    return Transcribed(
        at=job.now,
        turn_id=job.turn.id,
        message_id=message.message_id,
        text=text,
        attachments=tuple(kept),
        transcribed=bool(heard),
        problem=problem,
        language=detect_language(text),
        takes_back=await taken_back(store, job.catalog, job.session, job.state, message.sender.id, text, job.now),
    )
