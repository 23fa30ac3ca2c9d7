from zoneinfo import ZoneInfo

import httpx2
import pytest

from turnout import ConfigError, Runtime, Sender
from turnout.demo.assistant import open_demo
from turnout.language.detect import detect_language
from turnout.language.en.demo import Demo
from turnout.language.packs import said
from turnout.testing.clock import ManualClock


class Visit:
    def __init__(self, runtime, url):
        self.runtime, self.url = runtime, url

    async def say(self, *texts):
        for text in texts:
            result = await self.runtime.chat("visit", text, sender=Sender("ana"))
        return result

    async def booked(self):
        async with httpx2.AsyncClient(base_url=self.url, trust_env=False) as client:
            answer = await client.get("/bookings", params={"customer": "ana"})
        return [(each["service"], each["date"], each["time"]) for each in answer.json()["bookings"]]


@pytest.fixture
async def visit(monkeypatch):
    monkeypatch.setattr("turnout.demo.assistant._local_zone", lambda: ZoneInfo("Asia/Riyadh"))
    clock = ManualClock("2030-01-02T09:00Z")  # A Wednesday.
    async with (
        open_demo(clock=clock) as config,
        Runtime.open(config | {"routing": {"encoder": "none"}}, clock=clock) as runtime,
    ):
        yield Visit(runtime, config["services"]["booking"]["base_url"])


@pytest.mark.parametrize("text", ["What times are available tomorrow?", "اعرض الأوقات المتاحة"])
async def test_asking_for_free_times(visit, text):
    assert (await visit.say(text)).tool == "availability"


@pytest.mark.parametrize("text", ["شكرًا", "مرحبا"])
async def test_small_talk_reaches_no_tool(visit, text):
    result = await visit.say(text)
    assert (result.tool, detect_language(result.reply)) == (None, "ar")


async def test_the_starter_messages_work_one_after_the_other(visit):
    book, cancel, policy = said(Demo, "en").starters
    assert (await visit.say(book, "yes")).tool == "book"
    assert await visit.booked() == [("haircut", "2030-01-08", "17:00")]
    assert (await visit.say(policy)).sources
    assert (await visit.say(cancel, "yes")).tool == "cancel"
    assert await visit.booked() == []
    assert [(await visit.say(text)).tool for text in said(Demo, "ar").starters] == ["prices", "address"]


@pytest.mark.parametrize("earlier", [[], ["Book a haircut"], ["Book a haircut tomorrow at 5pm"]])
async def test_questions_and_a_request_for_a_person_start_no_booking(visit, earlier):
    assert (await visit.say(*earlier, "where are you located?")).tool == "address"
    assert (await visit.say("what is your cancellation policy?")).sources
    assert (await visit.say("I want to talk to a human")).status == "handed_off"
    assert await visit.booked() == []


async def test_a_whole_booking_in_arabic(visit):
    asked = await visit.say("احجز غدًا")
    assert (asked.tool, asked.missing) == ("book", ["service", "time"])
    assert (await visit.say("حلاقة الساعة ٥")).status == "needs_confirmation"
    assert await visit.booked() == []
    assert "تم حجز قص شعر" in (await visit.say("نعم")).reply
    assert await visit.booked() == [("haircut", "2030-01-03", "17:00")]


@pytest.mark.parametrize(
    "text", ["I can't confirm yet", "yesterday was better", "مش موافق", "لا، لا تأكد", "yes?", "Yes but at 5pm"]
)
async def test_only_a_clear_yes_books(visit, text):
    assert (await visit.say("book a haircut tomorrow at 3pm")).status == "needs_confirmation"
    await visit.say(text)
    assert await visit.booked() == []


async def test_a_booking_is_moved_and_cancelled_by_its_day(visit):
    await visit.say("book a haircut on Monday at 5pm", "yes", "book a massage on Tuesday at 6pm", "yes")
    assert "is cancelled" in (await visit.say("cancel my Tuesday booking", "yes")).reply
    assert "is now on" in (await visit.say("move my Monday booking to Friday at 4pm", "yes")).reply
    assert await visit.booked() == [("haircut", "2030-01-04", "16:00")]


async def test_a_taken_slot_is_explained(visit):
    result = await visit.say(*["book a haircut on Monday at 5pm", "yes"] * 2)
    assert "That time is taken" in result.reply
    assert len(await visit.booked()) == 1


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("how much is a massage?", "A massage costs 180 riyals."),
        ("show my bookings", "You have no bookings."),
        ("ما ساعات العمل؟", "نفتح كل يوم من 09:00 إلى 22:00."),
    ],
)
async def test_replies_are_sentences(visit, text, reply):
    assert (await visit.say(text)).reply == reply


async def test_only_a_tool_of_the_demo_can_be_slow():
    with pytest.raises(ConfigError, match="availability"):
        async with open_demo(slow_tool="availabilty"):
            pass


async def test_neither_a_plain_yes_nor_a_tap_is_ranked(visit, monkeypatch):
    await visit.say("book a haircut tomorrow at 5pm", "yes", "book a massage tomorrow at 3pm", "yes")
    menu = await visit.say("cancel my booking")
    monkeypatch.delattr("turnout.routing.index.ToolIndex.search")
    option = menu.options[0]
    await visit.runtime.chat("visit", option.label, sender=Sender("ana"), reply_to=option.id)
    assert (await visit.say("yes")).status == "completed"
    assert len(await visit.booked()) == 1


@pytest.mark.parametrize(
    ("texts", "booked"),
    [
        (["an hour later", "yes"], ("2030-01-03", "16:00")),
        (["بعدها بساعة", "نعم"], ("2030-01-03", "16:00")),
        (["yes", "can you make it an hour later", "yes"], ("2030-01-03", "16:00")),
        (["yes", "thanks", "move my booking 2 days later", "yes"], ("2030-01-05", "15:00")),
    ],
)
async def test_a_change_counts_from_the_booking(visit, texts, booked):
    await visit.say("book a haircut tomorrow at 3pm", *texts)
    assert await visit.booked() == [("haircut", *booked)]
