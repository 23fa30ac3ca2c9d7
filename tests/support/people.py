"""One customer, who does the same things on Telegram, on WhatsApp and on an application's own channel."""

import itertools
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from tests.support.platforms import Pager, TelegramServer, WhatsAppServer, stored, until
from tests.support.serving import serving
from turnout import Attachment

CHANNELS = ["telegram", "whatsapp", "pager"]


class Person:
    def __init__(self, world, platform, client):
        self.world, self.platform, self.client = world, platform, client
        self._heard = 0

    async def sends(self, text=None, *, spoken=None, picture=None, quoting=None, forwarded=False, ago=0):
        """`quoting` is the number of the assistant's message that it replies to."""
        self.world.clock.advance(10)
        quoted = quoting and self.platform.sent_ids[quoting - 1]
        await self._post(text, spoken, picture, quoted, forwarded, int(self.world.clock.now() - ago))

    async def hears(self):
        """The next message, once its delivery is recorded. Time passes, for the platform's rates."""
        self._heard += 1

        async def delivered():
            self.world.clock.advance(0.1)
            return len(await stored(self.world.runtime, self.session, "reply_delivered")) >= self._heard

        await until(delivered)
        return self._text_of(self.platform.sent[self._heard - 1])

    async def writes(self, text=None, **how):
        await self.sends(text, **how)
        return await self.hears()

    @property
    def shown_typing(self):
        return self.platform.typing


class OnTelegram(Person):
    session = "telegram:42"

    async def _post(self, text, spoken, picture, quoted, forwarded, stamp):
        telegram, more = self.platform, {"date": stamp}
        more |= {"reply_to_message": {"message_id": quoted}} if quoted else {}
        more |= {"forward_origin": {"type": "hidden_user"}} if forwarded else {}
        more |= {"voice": {"file_id": telegram.upload(spoken)}} if spoken else {}
        more |= {"photo": [{"file_id": telegram.upload(picture)}], "caption": text} if picture else {"text": text}
        assert await telegram.post(self.client, telegram.update(**more)) == 200

    def _text_of(self, sent):
        return sent["text"]


class OnWhatsApp(Person):
    session = "whatsapp:966500000001"

    async def _post(self, text, spoken, picture, quoted, forwarded, stamp):
        whatsapp = self.platform
        if spoken:
            item = whatsapp.item("audio", {"id": whatsapp.upload(spoken), "mime_type": "audio/ogg; codecs=opus"})
        elif picture:
            item = whatsapp.item("image", {"id": whatsapp.upload(picture), "caption": text})
        else:
            item = whatsapp.text(text)
        item |= {"timestamp": str(stamp), "context": {"id": quoted} if quoted else {"forwarded": forwarded}}
        assert await whatsapp.post(self.client, whatsapp.entry(item)) == 200

    def _text_of(self, sent):
        return sent["text"]["body"] if "text" in sent else sent["interactive"]["body"]["text"]


class TypingPager(Pager):
    def __init__(self):
        super().__init__()
        self.shown, self.ids = [], itertools.count(1)

    @property
    def sent_ids(self):
        return [f"page-{number}" for number in range(1, len(self.sent) + 1)]

    async def typing(self, chat, message_id):
        self.shown.append((chat, message_id))


class OnPager(Person):
    session = "pager:7"

    async def _post(self, text, spoken, picture, quoted, forwarded, stamp):
        await self.world.runtime.receive(
            "pager",
            "7",
            text,
            message_id=str(next(self.platform.ids)),
            sent_at=datetime.fromtimestamp(stamp, UTC),
            attachments=[Attachment.voice(spoken)] if spoken else [Attachment.file(picture)] if picture else [],
            quoted=quoted,
            forwarded=forwarded,
        )

    def _text_of(self, sent):
        return sent.text

    @property
    def shown_typing(self):
        return self.platform.shown


@asynccontextmanager
async def writing_on(channel, world, **config):
    """Starts the world with this channel, on which people may opt out."""
    if channel == "pager":
        pager = TypingPager()
        await world.start(own_channels={channel: pager}, channels={channel: {"opt_out": True}}, **config)
        yield OnPager(world, pager, None)
        return
    server, person = (TelegramServer, OnTelegram) if channel == "telegram" else (WhatsAppServer, OnWhatsApp)
    async with server().running() as platform:
        platform.now = world.clock.now
        await world.start(channels={channel: platform.config(opt_out=True)}, **config)
        async with serving(world.runtime) as client:
            yield person(world, platform, client)
