"""Takes in what a channel hears. Whatever cannot become a message gets an answer that says why."""

import logging
from dataclasses import replace

from turnout.catalog.channels import ChannelConfig
from turnout.catalog.mistakes import suggest
from turnout.channels.buttons import Tap, digest, read_tap, words_of
from turnout.channels.dispatcher import one_line
from turnout.channels.inbound import Failed, Inbound, Update
from turnout.conversation.events import Address, Decided, MessageReceived, ReplyDelivered
from turnout.conversation.results import Receipt
from turnout.conversation.state import State, Work
from turnout.errors import RequestError
from turnout.language import Language
from turnout.language.en.channels import OnChannels
from turnout.language.packs import said
from turnout.language.phrases import phrase
from turnout.records import Option, Sender
from turnout.replies import wording
from turnout.runtime.intake import MAX_NAME_LENGTH, Incoming, Intake, check_name
from turnout.runtime.wiring import Parts
from turnout.storage.notices import say_once

log = logging.getLogger(__name__)


class ChannelIntake:
    def __init__(self, parts: Parts, intake: Intake, debug: bool) -> None:
        self._parts, self._intake, self._debug = parts, intake, debug
        self._journal, self._config = parts.journal, parts.catalog.config

    def address_of(self, session: str) -> Address | None:
        channel, _, chat = session.partition(":")
        return Address(channel, chat) if chat and channel in self._parts.channels else None

    async def take(self, channel: str, update: Update) -> None:
        """For a platform's batch. Only a storage error is raised, since nothing else would change on redelivery."""
        try:
            if isinstance(update, Failed):
                reason = one_line(update.reason)
                log.warning("%s could not deliver a reply: %s", channel, reason)
                await self._parts.outbox.refuse(f"{channel}:{update.chat}", update.reply_id, channel, reason)
            else:
                await self.receive(channel, update)
        except RequestError as error:
            log.warning("%s: skipped a message: %s", channel, error)

    async def receive(self, channel: str, inbound: Inbound) -> Receipt | None:
        """None if it starts no turn."""
        if channel not in self._parts.channels:
            raise RequestError(f"there is no channel {channel!r}{suggest(channel, self._parts.channels)}")
        for name, what in ((inbound.chat, "chat"), (inbound.sender, "sender_id"), (inbound.message_id, "message_id")):
            check_name(name, what)
        session, address = f"{channel}:{inbound.chat}", Address(channel, inbound.chat)
        check_name(session, "the session's id")
        language = (await self._journal.state(session)).language or inbound.language or self._config.language
        outcome = await self._admit(session, address, inbound, language)
        if not isinstance(outcome, str):
            return outcome
        await say_once(self._journal, session, inbound.message_id, outcome, address)
        return None

    async def _admit(
        self, session: str, address: Address, inbound: Inbound, language: Language
    ) -> Receipt | str | None:
        """The message's receipt, or else the words that its sender is owed."""
        if inbound.kind == "edit":
            return said(OnChannels, language).edited if await self._changes_text(session, inbound) else None
        if inbound.kind == "opening":
            return phrase("greeting", language)
        settings = self._config.channels.get(address.channel, ChannelConfig())
        sender = Sender(f"{address.channel}:{inbound.sender}", settings.roles)
        message = Incoming(
            inbound.text or "",
            inbound.message_id,
            sender,
            agent=settings.agent,
            sent_at=inbound.sent_at,
            address=address,
            debug=self._debug,
        )
        tap = read_tap(inbound.payload or "")
        if tap and tap.choice != "pick":
            await self._note_delivery(session, sender, tap)
            message = replace(message, text=phrase(tap.choice, language), reply_to=tap.subject)
        elif tap and (option := await self._open_option(session, sender, tap)):
            reply_to = option.id if 0 < len(option.id) <= MAX_NAME_LENGTH else None
            message = replace(message, text=words_of(option), reply_to=reply_to)
        elif tap or inbound.text is None:
            if first := await self._journal.store.message(session, inbound.message_id):
                return Receipt(inbound.message_id, first.verdict, duplicate=True)
            return phrase("unsupported_media" if inbound.payload is None else "confirmation_closed", language)
        try:
            return await self._intake.accept(session, message)
        except RequestError as error:
            log.info("%s: turned a message away: %s", address.channel, error)
            return wording.explain(error.code, language)

    async def _changes_text(self, session: str, edit: Inbound) -> bool:
        """Telegram also reports an edit when something else about a message has changed."""
        stored = await self._journal.store.message(session, edit.message_id)
        original = await self._journal.store.event(session, stored.seq) if stored else None
        return not (isinstance(original, MessageReceived) and original.text == edit.text)

    async def _note_delivery(self, session: str, sender: Sender, tap: Tap) -> None:
        # Race: a tap can arrive before the dispatcher has recorded that its question was delivered. The tap proves
        # that it was. See test_a_tap_counts_before_its_delivery_is_recorded.
        async def if_unopened(state: State) -> ReplyDelivered | None:
            question = state.work.get(sender.id, Work()).question
            if question and question.call.id == tap.subject and question.open_after is None:
                return ReplyDelivered(at=self._journal.clock.now(), reply_id=tap.reply_id, confirmation_id=tap.subject)
            return None

        await self._journal.update(session, if_unopened)

    async def _open_option(self, session: str, sender: Sender, tap: Tap) -> Option | None:
        for ask in (await self._journal.state(session)).work.get(sender.id, Work()).drafts:
            decided = await self._journal.store.event(session, ask.seq) if ask.kind == "selection" else None
            for option in decided.options if isinstance(decided, Decided) else ():
                if digest(option) == tap.subject:
                    return option
        return None
