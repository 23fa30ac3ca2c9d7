"""Takes in what a channel hears. Whatever cannot become a message gets an answer that says why."""

import logging
from dataclasses import dataclass, replace

from turnout.catalog.channels import ChannelConfig, WhatsAppConfig
from turnout.catalog.mistakes import suggest
from turnout.channels.buttons import Tap, digest, read_tap, words_of
from turnout.channels.dispatcher import quotable
from turnout.channels.inbound import Failed, Inbound, Renamed, Update
from turnout.channels.obstacles import Obstacles
from turnout.conversation.consent import rules as consent
from turnout.conversation.events import Address, Decided, MessageReceived, ReplyDelivered, Said, TurnEnded
from turnout.conversation.results import Receipt
from turnout.conversation.state import State, Work
from turnout.errors import Code, RateLimited, RequestError
from turnout.language import Language
from turnout.language.detect import detect_language
from turnout.language.en.channels import OnChannels, Subscriptions
from turnout.language.packs import heard, said
from turnout.language.phrases import phrase
from turnout.language.text import words
from turnout.records import Option, Sender
from turnout.replies import wording
from turnout.runtime.intake import MAX_NAME_LENGTH, Incoming, Intake, check_name
from turnout.runtime.wiring import Parts
from turnout.storage.marks import say_once

log = logging.getLogger(__name__)

_REPEAT_SECONDS = 60  # Several stickers in a row get one answer.
_LONGEST_KEYWORD = 40


@dataclass(frozen=True, slots=True)
class _Arrival:
    inbound: Inbound
    session: str
    address: Address
    sender: Sender
    settings: ChannelConfig
    state: State
    language: Language

    @property
    def wording(self) -> type[OnChannels]:
        return said(OnChannels, self.language)


class ChannelIntake:
    def __init__(self, parts: Parts, intake: Intake, debug: bool) -> None:
        self._parts, self._intake, self._debug = parts, intake, debug
        self._journal, self._outbox, self._contacts = parts.journal, parts.outbox, parts.outbox.contacts
        self._obstacles = Obstacles(parts.journal, parts.outbox)

    async def take(self, channel: str, update: Update) -> None:
        """For a platform's batch. Only a storage error is raised, since nothing else would change on redelivery."""
        try:
            match update:
                case Inbound():
                    await self.receive(channel, update)
                case Failed():
                    check_name(update.report, "the status's id")
                    session = await self._contacts.known_as(_named(channel, update.chat))
                    await self._obstacles.failed_later(channel, session, update, self._settings(channel))
                case Renamed():
                    await self._contacts.link(_named(channel, update.first), _named(channel, update.second))
        except RequestError as error:
            log.warning("%s: skipped a message: %s", channel, error)

    async def receive(self, channel: str, inbound: Inbound) -> Receipt | None:
        """None if it starts no turn."""
        arrival = await self._arrival(channel, inbound)
        subscription = await self._change_subscription(arrival)
        if isinstance(arrival.settings, WhatsAppConfig) and arrival.settings.template:
            await self._outbox.release(arrival.session)
        if arrival.state.settings.paused:  # An operator has the conversation, and reads what is otherwise answered.
            outcome = await self._admit(replace(arrival, inbound=await self._for_an_operator(arrival)))
            return None if isinstance(outcome, str) else outcome
        outcome = subscription or await self._admit(arrival)
        if not isinstance(outcome, str):
            return outcome
        now = self._journal.clock.now()
        answer = Said(at=now, text=outcome, by="assistant", address=arrival.address, key=inbound.message_id)
        await say_once(self._journal, arrival.session, answer)
        return None

    def _settings(self, channel: str) -> ChannelConfig:
        return self._parts.catalog.config.channels.get(channel, ChannelConfig())

    async def _arrival(self, channel: str, inbound: Inbound) -> _Arrival:
        if channel not in self._parts.channels:
            raise RequestError(f"there is no channel {channel!r}{suggest(channel, self._parts.channels)}")
        for name, what in ((inbound.chat, "chat"), (inbound.sender, "sender_id"), (inbound.message_id, "message_id")):
            check_name(name, what)
        session = sender = await self._contacts.known_as(_named(channel, inbound.chat))
        if inbound.sender != inbound.chat:
            sender = await self._contacts.known_as(_named(channel, inbound.sender))
        state, settings = await self._journal.state(session), self._settings(channel)
        language = state.language or inbound.language or self._parts.catalog.config.language
        address = Address(channel, inbound.chat)
        return _Arrival(inbound, session, address, Sender(sender, settings.roles), settings, state, language)

    async def _change_subscription(self, arrival: _Arrival) -> str | None:
        """Acts on STOP or START, and gives the words that say so."""
        inbound, session = arrival.inbound, arrival.session
        text = inbound.text if isinstance(inbound.text, str) and len(inbound.text) <= _LONGEST_KEYWORD else ""
        own_words = not (inbound.kind == "edit" or inbound.forwarded or read_tap(inbound.payload or ""))
        if not (arrival.settings.opt_out and own_words):
            return None
        keyword, keywords = " ".join(words(text)), heard(Subscriptions)
        stops = bool(keywords.stop.fullmatch(keyword))
        starts = inbound.kind == "opening" or keywords.start.fullmatch(keyword)
        if stops and self._is_mid_request(arrival):
            return None
        if not (stops or (starts and await self._contacts.has_opted_out(session))):
            return None
        if await self._journal.store.message(session, inbound.message_id):
            return None
        redelivered = await self._outbox.marks.reply(session, inbound.message_id) is not None
        if not redelivered:  # It would undo a later choice.
            await self._contacts.set_opted_out(session, stops)
        # STOP is the same word for everybody, so it says less of their language than the conversation does.
        typed = detect_language(text)
        answers = said(OnChannels, typed) if typed and typed != "en" else arrival.wording
        return answers.opted_out if stops else answers.opted_in

    def _is_mid_request(self, arrival: _Arrival) -> bool:
        """A question awaits this sender's answer, or a message of theirs is still being worked on."""
        state, sender = arrival.state, arrival.sender.id
        unanswered = any(turn and turn.notes and turn.origin.sender == sender for turn in (state.turn, *state.waiting))
        asked = consent.has_open_request(state, sender, self._journal.clock.now())
        return asked or (unanswered and not state.settings.paused)

    async def _for_an_operator(self, arrival: _Arrival) -> Inbound:
        inbound = arrival.inbound
        if inbound.kind == "edit" and await self._changes_text(arrival):
            text = arrival.wording.was_edited.format(text=inbound.text or "")
            name = f"edit.{digest(inbound.message_id + text)}"
            return replace(inbound, kind="message", message_id=name, text=text, attachments=())
        if inbound.kind == "opening":
            return replace(inbound, kind="message", text="/start")
        unreadable = inbound.text is None and inbound.payload is None and not inbound.attachments
        return replace(inbound, text=arrival.wording.not_shown) if unreadable else inbound

    async def _admit(self, arrival: _Arrival) -> Receipt | str | None:
        """The message's receipt, or else the words that its sender is owed."""
        inbound, language = arrival.inbound, arrival.language
        if inbound.kind == "edit":
            return arrival.wording.edited if await self._changes_text(arrival) else None
        if inbound.kind == "opening":
            return phrase("greeting", language)
        message = self._as_message(arrival)
        tap = read_tap(inbound.payload or "")
        if tap and tap.choice != "pick":
            message = replace(message, text=phrase(tap.choice, language), reply_to=tap.subject)
        elif tap and (option := await self._open_option(arrival, tap)):
            reply_to = option.id if 0 < len(option.id) <= MAX_NAME_LENGTH else None
            message = replace(message, text=words_of(option), reply_to=reply_to)
        elif tap or (inbound.text is None and not message.attachments):
            if first := await self._journal.store.message(arrival.session, inbound.message_id):
                return Receipt(inbound.message_id, first.verdict, duplicate=True)
            answer = phrase("unsupported_media" if inbound.payload is None else "confirmation_closed", language)
            return None if inbound.payload is None and await self._was_just_said(arrival, answer) else answer
        elif inbound.quoted is not None:
            confirmation_id = await self._quoted_confirmation(arrival, inbound.quoted)
            message = replace(message, reply_to=confirmation_id, quotes_other=confirmation_id is None)
        try:
            return await self._intake.accept(arrival.session, message)
        except RateLimited as error:
            return arrival.wording.too_fast if error.first else None
        except RequestError as error:
            log.info("%s: turned a message away: %s", arrival.address.channel, error)
            if error.code in (Code.ATTACHMENT_TOO_LARGE, Code.ATTACHMENT_UNREADABLE):
                too_large = error.code == Code.ATTACHMENT_TOO_LARGE
                return arrival.wording.file_too_large if too_large else arrival.wording.file_unreadable
            return wording.explain(error.code, language)

    def _as_message(self, arrival: _Arrival) -> Incoming:
        inbound = arrival.inbound
        listened_to = self._parts.catalog.config.transcription or arrival.state.settings.paused
        attachments = [one for one in inbound.attachments if listened_to or getattr(one, "kind", "") != "voice"]
        has_files = any(getattr(one, "kind", "") in ("picture", "file") for one in attachments)
        return Incoming(
            inbound.text or "",
            inbound.message_id,
            arrival.sender,
            agent=arrival.settings.agent,
            sent_at=inbound.sent_at,
            address=arrival.address,
            debug=self._debug,
            forwarded=inbound.forwarded,
            attachments=attachments,
            gathers=has_files and (inbound.in_album or not inbound.text),
        )

    async def _changes_text(self, arrival: _Arrival) -> bool:
        """Telegram also reports an edit when something else about a message has changed."""
        store, edit = self._journal.store, arrival.inbound
        stored = await store.message(arrival.session, edit.message_id)
        original = await store.event(arrival.session, stored.seq) if stored else None
        return not (
            isinstance(original, MessageReceived) and original.text == self._journal.masks.text(edit.text or "")
        )

    async def _was_just_said(self, arrival: _Arrival, text: str) -> bool:
        recent = await self._journal.store.events(arrival.session, max(arrival.state.seq - 2, 0))
        last = next((event for _, event in reversed(recent) if not isinstance(event, ReplyDelivered)), None)
        return isinstance(last, Said) and last.text == text and self._journal.clock.now() - last.at < _REPEAT_SECONDS

    async def _quoted_confirmation(self, arrival: _Arrival, quoted: str) -> str | None:
        known = isinstance(quoted, str) and quoted.isprintable()
        reply_id = await self._outbox.marks.reply(arrival.session, quotable(quoted)) if known else None
        reply = await self._journal.store.event(arrival.session, reply_id) if reply_id else None
        return reply.result.confirmation.id if isinstance(reply, TurnEnded) and reply.result.confirmation else None

    async def _open_option(self, arrival: _Arrival, tap: Tap) -> Option | None:
        for ask in arrival.state.work.get(arrival.sender.id, Work()).drafts:
            decided = await self._journal.store.event(arrival.session, ask.seq) if ask.kind == "selection" else None
            for option in decided.options if isinstance(decided, Decided) else ():
                if digest(option.id) == tap.subject:
                    return option
        return None


def _named(channel: str, name: str) -> str:
    check_name(named := f"{channel}:{name}", "the session's id")
    return named
