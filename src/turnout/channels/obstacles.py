"""What keeps a reply from going out: it has expired, the person opted out, or it is too late for free text."""

import logging
import math

from turnout.catalog.channels import ChannelConfig, TemplateConfig, WhatsAppConfig
from turnout.channels.inbound import Failed
from turnout.channels.protocol import TooLateError
from turnout.conversation.events import Said, Template, TurnEnded
from turnout.storage.journal import Journal
from turnout.storage.marks import say_once
from turnout.storage.outbox import Outbox, Waiting
from turnout.storage.scheduled import Entry

log = logging.getLogger(__name__)

EXPIRED = "it expired before it could be delivered"
WINDOW_SECONDS = 24 * 3600  # WhatsApp takes free text for this long after the person's last message.
_LONGEST_HOLD = 7 * WINDOW_SECONDS  # Later than this, a message would only puzzle, and an operator should know.
_MAX_LOSSES = 5  # Each is a message that the platform accepted, so it is tried less often than a plain failure.
_FIRST_PAUSE = 2
_MAX_REASON = 500


class Obstacles:
    def __init__(self, journal: Journal, outbox: Outbox) -> None:
        self._journal, self._outbox, self._clock = journal, outbox, journal.clock

    async def sets_aside(self, reply: Waiting, settings: ChannelConfig) -> bool:
        """Whether the reply must not be sent now. If so, it has been refused or held."""
        if reason := await self._reason_to_refuse(reply, settings):
            await self._outbox.refuse(reply.session, reply.reply_id, reply.channel, reason)
            return True
        # A turn's reply and Turnout's fixed answers follow a message. For them, and on a later attempt, only
        # the platform's own refusal counts.
        event, now = reply.event, self._clock.now()
        follows_a_message = event.message_ids if isinstance(event, TurnEnded) else event.by == "assistant"
        if follows_a_message or reply.attempts or not _template_for(reply, settings):
            return False
        too_late = now - await self._outbox.contacts.last_wrote(reply.session) >= WINDOW_SECONDS
        return too_late and await self.reopens(reply, settings, since=now - WINDOW_SECONDS)

    async def reopens(self, reply: Waiting, settings: ChannelConfig, *, since: float) -> bool:
        """Holds the reply, and asks for an answer with the channel's template. False if it has none."""
        if not (template := _template_for(reply, settings)):
            return False
        now, contacts = self._clock.now(), self._outbox.contacts
        opener = Said(
            at=now,
            text=f"[{template.name}]",
            by="assistant",
            address=reply.event.address,
            key=f"reopen:{int(now // WINDOW_SECONDS)}:{await contacts.last_wrote(reply.session)}",  # Once a day.
            template=Template(template.name, template.language),
        )
        await say_once(self._journal, reply.session, opener, may_start=False)
        expires_at = reply.event.expires_at if isinstance(reply.event, Said) else None
        until = min(now + _LONGEST_HOLD, math.inf if expires_at is None else expires_at)
        await self._outbox.schedule.add(Entry("expiry", str(reply.reply_id), reply.session, until, reply.channel))
        await self._outbox.hold(reply.session, reply.reply_id, reply.channel)
        # Race: the person's message can come before the hold, and find nothing to release.
        if await contacts.last_wrote(reply.session) > since:
            await self._outbox.release(reply.session)
        self._outbox.schedule.added["expiry"].set()
        return True

    async def end_hold(self, entry: Entry) -> None:
        if await self._outbox.is_held(entry.session, reply_id := int(entry.name)):
            await self._outbox.refuse(entry.session, reply_id, entry.data, "it expired before the person answered")
        await self._outbox.schedule.finish(entry)

    async def failed_later(self, channel: str, session: str, failed: Failed, settings: ChannelConfig) -> None:
        """Treats a failure that the platform reports afterwards as it would have been treated at once."""
        event = await self._journal.store.event(session, failed.reply_id)
        if not isinstance(event, TurnEnded | Said):
            return
        error, now = failed.error, self._clock.now()
        log.warning("%s could not deliver a reply: %s", channel, reason := one_line(error.reason))
        losses = await self._outbox.times_lost(session, failed.reply_id)
        pause = max(_FIRST_PAUSE * 4**losses, error.retry_after)
        reply = Waiting(session, failed.reply_id, channel, now + pause, 1, max(failed.part - 1, 0), event)
        if await self._outbox.was_reported(session, failed.report):
            return
        since = failed.at.timestamp() + 1 if failed.at else now  # The platform rounds down to a second.
        if losses < _MAX_LOSSES and not error.permanent:
            await self._outbox.send_again(reply)
        elif not (isinstance(error, TooLateError) and await self.reopens(reply, settings, since=since)):
            await self._outbox.refuse(session, failed.reply_id, channel, reason)
        await self._outbox.note_report(session, failed.reply_id, failed.report)

    async def _reason_to_refuse(self, reply: Waiting, settings: ChannelConfig) -> str | None:
        event, outbox = reply.event, self._outbox
        if isinstance(event, TurnEnded):
            # In its own place it does no harm, since a later question counts only once that is delivered too.
            dead = reply.attempts and await outbox.is_dead_question(reply.session, reply.reply_id, event)
            return "its question is no longer open" if dead and await outbox.was_overtaken(reply) else None
        if event.expires_at is not None and self._clock.now() >= event.expires_at:
            return EXPIRED
        if settings.opt_out and event.by == "application" and await outbox.contacts.has_opted_out(reply.session):
            return "the person has opted out"
        return None


def one_line(reason: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in reason[:_MAX_REASON])


def _template_for(reply: Waiting, settings: ChannelConfig) -> TemplateConfig | None:
    is_one = isinstance(reply.event, Said) and reply.event.template
    return settings.template if isinstance(settings, WhatsAppConfig) and not is_one else None
