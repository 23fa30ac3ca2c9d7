import base64
from contextlib import asynccontextmanager

import httpx2
import pytest
from pydantic import BaseModel
from starlette.responses import RedirectResponse, Response

import turnout
from tests.support.hosts import cluster_storage, storage  # noqa: F401
from tests.support.platforms import BARE, PNG, Pager, Receiver, stored, until
from tests.support.serving import serving
from turnout import Attachment, RequestError, Runtime
from turnout.language.en.channels import OnChannels

DANA = "whatsapp:966500000001"


class Shop:
    def __init__(self, clock):
        self.clock, self.calls = clock, []

    @asynccontextmanager
    async def open(self, options=None, **config):
        @turnout.tool(examples=["Report damage to order 12", "My order arrived broken"])
        def report_damage(order: int, photo: bytes):
            """Report a damaged order."""
            self.calls.append((order, photo))

        @turnout.tool(confirm=False, examples=["Send me a driver"])
        def send_driver(lat: float, lng: float, address: str = "", pickup_time: str = ""):
            """Send a driver."""
            self.calls.append((lat, lng, address, pickup_time))

        @turnout.tool(confirm=False, examples=["Invite a guest"])
        def invite(guest_name: str, phone_number: str):
            """Invite a guest."""
            self.calls.append((guest_name, phone_number))

        tools = [report_damage, send_driver, invite]
        async with Runtime.open(BARE | config, tools=tools, clock=self.clock, **options or {}) as runtime:
            yield runtime

    async def answer(self, platform, number):
        await until(lambda: len(platform.sent) >= number or self.clock.advance(0.5))
        self.clock.advance(1)
        return platform.sent[number - 1]


@pytest.fixture
def shop(clock):
    return Shop(clock)


async def test_a_picture_goes_from_a_webhook_to_a_tool_and_is_erased(shop, whatsapp, storage):  # noqa: F811
    picture = {"id": whatsapp.upload(PNG), "mime_type": "image/png"}
    async with shop.open(storage, channels={"whatsapp": whatsapp.config()}) as runtime, serving(runtime) as client:
        await whatsapp.post(client, whatsapp.entry(whatsapp.text("report damage to order 7")))
        await shop.answer(whatsapp, 1)
        await whatsapp.post(client, whatsapp.entry(whatsapp.item("image", picture)))
        question = (await shop.answer(whatsapp, 2))["interactive"]
        assert "attachment:" not in question["body"]["text"]
        yes = whatsapp.item("interactive", {"button_reply": question["action"]["buttons"][0]["reply"]})
        await whatsapp.post(client, whatsapp.entry(yes))
        await shop.answer(whatsapp, 3)
        assert shop.calls == [(7, PNG)]
        [[kept]] = [event["attachments"] for event in await stored(runtime, DANA, "transcribed")]
        path = f"/v1/sessions/{DANA}/attachments/{kept['id']}"
        served = await client.get(path)
        assert (served.content, served.headers["content-type"], kept.get("data")) == (PNG, "image/png", None)
        assert (await client.get(path.replace(DANA, "other"))).status_code == 404
        await runtime.erase(DANA)
        assert (await client.get(path)).status_code == 404


async def test_three_photos_get_one_answer_and_serve_the_request_that_follows(shop, telegram):
    async with shop.open(channels={"telegram": telegram.config()}) as runtime, serving(runtime) as client:
        for number in range(3):
            sizes = [
                {"file_id": "small", "width": 90},
                {"file_id": telegram.upload(PNG + b"%d" % number), "width": 800},
            ]
            await telegram.post(client, telegram.update(photo=sizes))
        assert (await shop.answer(telegram, 1))["text"] == OnChannels.what_for
        await telegram.post(client, telegram.update("report damage to order 7"))
        await telegram.post(client, telegram.tap(await shop.answer(telegram, 2), 0))
        await shop.answer(telegram, 3)
    assert (shop.calls, len(telegram.sent)) == ([(7, PNG + b"0")], 3)


@pytest.mark.parametrize("platform", ["telegram", "whatsapp"])
async def test_a_place_and_a_contact_fill_arguments(shop, telegram, whatsapp, platform):
    at, address = {"latitude": 24.71, "longitude": 46.67}, {"address": "King Fahd Road"}
    if platform == "telegram":
        server, text = telegram, telegram.update
        place = telegram.update(location=at, venue={"location": at, "title": "The Tower", **address})
        contact = telegram.update(contact={"first_name": "Omar", "last_name": "Ali", "phone_number": "+966500000002"})
    else:
        server, text = whatsapp, lambda words: whatsapp.entry(whatsapp.text(words))
        card = {"name": {"formatted_name": "Omar Ali"}, "phones": [{"phone": "+966 50 000 0002"}]}
        place = whatsapp.entry(whatsapp.item("location", at | address | {"name": "The Tower"}))
        contact = whatsapp.entry(whatsapp.item("contacts", [card]))
    async with shop.open(channels={platform: server.config()}) as runtime, serving(runtime) as client:
        for number, update in enumerate([text("send me a driver"), place, text("invite a guest"), contact], 1):
            await server.post(client, update)
            await shop.answer(server, number)
    assert shop.calls == [(24.71, 46.67, "The Tower, King Fahd Road", ""), ("Omar Ali", "+966500000002")]


async def test_a_place_beside_a_request_makes_one_call_and_words_are_no_file(shop):
    async with shop.open() as runtime:
        result = await runtime.chat("s", "send me a driver", attachments=[Attachment.place(24.7, 46.6)])
        assert (result.status, shop.calls) == ("completed", [(24.7, 46.6, "24.7, 46.6", "")])
        await runtime.chat("t", "report damage to order 7")
        assert (await runtime.chat("t", "the box is torn")).confirmation is None


async def test_a_file_stays_with_its_request_and_a_second_one_corrects_it(shop):
    async with shop.open() as runtime:
        assert (await runtime.chat("s", "my order arrived broken", attachments=[Attachment.file(b"1")])).missing == [
            "order"
        ]
        assert (await runtime.chat("s", "7")).status == "needs_confirmation"
        assert (await runtime.chat("s", "", attachments=[Attachment.file(b"2")])).status == "needs_confirmation"
        await runtime.chat("s", "yes")
        await runtime.chat("t", "report damage to order 8")
        await runtime.chat("t", "here you go", attachments=[Attachment.file(b"3")])
        await runtime.chat("t", "yes")
    assert shop.calls == [(7, b"2"), (8, b"3")]


async def test_two_places_fill_two_objects_in_turn():
    class Point(BaseModel):
        lat: float
        lng: float

    @turnout.tool(examples=["Book a ride"])
    def book_ride(pickup: Point, dropoff: Point):
        """Book a ride."""

    async with Runtime.open(BARE, tools=[book_ride]) as runtime:
        await runtime.chat("s", "book a ride", attachments=[Attachment.place(1, 2)])
        result = await runtime.chat("s", "", attachments=[Attachment.place(3, 4)])
    assert result.confirmation.arguments == {"pickup": {"lat": 1, "lng": 2}, "dropoff": {"lat": 3, "lng": 4}}


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        (None, OnChannels.file_unreadable),
        (b"not a picture", OnChannels.file_unreadable),
        (b"", OnChannels.file_unreadable),
        (Response(status_code=404), OnChannels.file_unreadable),
        (PNG * 100, OnChannels.file_too_large),
    ],
    ids=["missing", "corrupt", "empty", "gone", "huge"],
)
async def test_a_bad_file_gets_one_answer_and_the_conversation_goes_on(shop, telegram, content, answer, caplog):
    settings = {"channels": {"telegram": telegram.config()}, "limits": {"attachment_bytes": 1000}}
    photo = [{"file_id": "unknown" if content is None else telegram.upload(content)}]
    async with shop.open(**settings) as runtime, serving(runtime) as client:
        for _ in range(2):
            await telegram.post(client, telegram.update(photo=photo))
        assert (await shop.answer(telegram, 1))["text"] == answer
        await telegram.post(client, telegram.update(photo=photo, caption="invite a guest"))
        assert (await shop.answer(telegram, 2))["text"].startswith(answer)
        assert (await stored(runtime, "telegram:42", "turn_ended"))[-1]["result"]["tool"] == "invite"
    assert telegram.token not in caplog.text


@pytest.mark.parametrize("by", ["address", "redirect"])
async def test_a_file_is_fetched_only_from_the_platform(shop, whatsapp, by):
    class Elsewhere(Receiver):
        path, answer = "/", None

        def file_routes(self):
            return whatsapp.file_routes()

    async with Elsewhere().running() as elsewhere:
        real = whatsapp.upload(PNG)
        bait = whatsapp.upload(RedirectResponse(url := f"{elsewhere.url}/attachments/{real}"))
        whatsapp.media_urls = {bait: url} if by == "address" else {}
        async with shop.open(channels={"whatsapp": whatsapp.config()}) as runtime, serving(runtime) as client:
            await whatsapp.post(client, whatsapp.entry(whatsapp.item("image", {"id": bait})))
            assert (await shop.answer(whatsapp, 1))["text"]["body"] == OnChannels.file_unreadable
            is_own = runtime.parts.channels["whatsapp"].is_own_address
    assert real not in whatsapp.downloads
    hosts = ["https://lookaside.fbsbx.com", "http://lookaside.fbsbx.com", "https://lookaside.fbsbx.com.example"]
    assert [is_own(httpx2.URL(host)) for host in hosts] == [True, False, False]


async def test_a_file_over_http_is_served_so_that_it_cannot_run(shop):
    page = {
        "data": base64.b64encode(b"<script>1</script>").decode(),
        "media_type": "text/html",
        "name": '../صفحة".html',
    }
    async with shop.open() as runtime, serving(runtime, TURNOUT_API_KEY="key") as client:
        key = {"Authorization": "Bearer key"}
        await client.post("/v1/sessions/s/messages?wait=true", json={"attachments": [page]}, headers=key)
        [[kept]] = [event["attachments"] for event in await stored(runtime, "s", "message_received")]
        path = f"/v1/sessions/s/attachments/{kept['id']}"
        assert (await client.get(path)).status_code == 401
        headers = (await client.get(path, headers=key)).headers
    assert (kept["name"], headers["content-type"]) == ('صفحة".html', "application/octet-stream")
    assert headers["content-disposition"].startswith("attachment; filename*=UTF-8''%D8")
    assert (headers["x-content-type-options"], "sandbox" in headers["content-security-policy"]) == ("nosniff", True)


@pytest.mark.parametrize(
    ("attachments", "message"),
    [
        ([Attachment.file(bytes(101))], "over 100 bytes"),
        ([Attachment.file(b"x")] * 11, "at most 10"),
        ([Attachment.file("text")], "must be bytes"),
        ([Attachment.file(b"<svg/>", media_type="image/png")], "no JPEG"),
        ([Attachment.place(91, 0)], "latitude"),
        ([Attachment.place(float("nan"), 0)], "latitude"),
        ([Attachment.contact()], "a name or a phone"),
        ([b"bytes"], "turnout.Attachment"),
    ],
)
async def test_a_bad_attachment_is_refused_with_its_cause(attachments, message):
    async with Runtime.open(BARE | {"limits": {"attachment_bytes": 100}}) as runtime:
        with pytest.raises(RequestError, match=message):
            await runtime.send("s", "", attachments=attachments)
        assert await runtime.events("s") == []


async def test_an_own_channel_passes_attachments_and_is_told_of_a_large_one(shop):
    pager = Pager()
    async with shop.open({"channels": {"pager": pager}}, limits={"attachment_bytes": 100}) as runtime:
        assert await runtime.receive("pager", "7", message_id="1", attachments=[Attachment.file(PNG * 9)]) is None
        await runtime.receive(
            "pager", "7", "report damage to order 7", message_id="2", attachments=[Attachment.file(PNG)]
        )
        await until(lambda: len(pager.sent) == 2)
        await until(lambda: runtime.parts.outbox.marks.reply("pager:7", "sent:page-2"))
        await runtime.receive("pager", "7", "yes", message_id="3", quoted="page-2")
        await runtime.result("pager:7", "3")
    assert (pager.sent[0].text, shop.calls) == (OnChannels.file_too_large, [(7, PNG)])


async def test_photos_with_one_caption_on_whatsapp_are_one_request(whatsapp, clock):
    @turnout.tool(confirm=False, examples=["Here is the damage"])
    def report_damage(photos: list[bytes]):
        """Report damage."""
        reported.append(photos)

    reported, photos = [], [PNG + b"%d" % number for number in range(3)]
    config = BARE | {"channels": {"whatsapp": whatsapp.config()}}
    async with Runtime.open(config, tools=[report_damage], clock=clock) as runtime, serving(runtime) as client:
        for photo, caption in zip(photos, ["here is the damage", None, None], strict=True):
            image = {"id": whatsapp.upload(photo), "caption": caption}
            await whatsapp.post(client, whatsapp.entry(whatsapp.item("image", image)))
        await until(lambda: whatsapp.sent or clock.advance(0.5))
    assert (reported, len(whatsapp.sent)) == ([photos], 1)
