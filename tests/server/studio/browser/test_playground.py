"""The playground, in a real browser."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.platforms import stored
from tests.support.studio import press, replies, start_demo, write
from tests.support.world import Gate
from turnout import Sender
from turnout.evaluation.cases import read_cases
from turnout.testing import Call, Say
from turnout.testing.conversations.script import read_conversations

pytestmark = pytest.mark.asyncio(loop_scope="module")
VISITOR = Sender("visitor")


def verdicts(page):
    return page.locator(".message .badge:last-child")


@pytest.mark.parametrize(
    ("asking", "hour", "yes", "cancelling", "direction", "width"),
    [
        ("Book a haircut on Tuesday", "at 5 pm", "Yes", "Cancel my booking", "ltr", 1280),
        ("احجز لي مساج يوم الثلاثاء", "الساعة ٥ مساء", "نعم", "الغي حجزي", "rtl", 360),
    ],
    ids=["English", "Arabic on a phone"],
)
async def test_a_whole_booking(stack, visit, asking, hour, yes, cancelling, direction, width):
    runtime = await start_demo(stack)
    page = await visit(runtime, width=width)
    await write(page, asking)
    await expect(page.locator(".turn header")).to_contain_text("needs input")
    await write(page, hour)
    await expect(page.locator(".call").last).to_contain_text("to confirm")
    await press(page, yes)
    await expect(replies(page).last).to_contain_text("B-")
    await expect(replies(page).last).to_have_css("direction", direction)
    await expect(replies(page).last).to_be_in_viewport()
    assert await page.evaluate("document.querySelector('main').scrollWidth") <= width
    [booking] = (await runtime.invoke("my_bookings", sender=VISITOR)).output["bookings"]
    assert (booking["date"], booking["time"]) == ("2030-05-07", "17:00")

    await press(page, "Why? Turn 1")
    await expect(page.locator(".inspector .chosen code")).to_have_text("book")
    await expect(page.get_by_text("Missing: time")).to_be_visible()
    await expect(page.locator(".because")).to_contain_text("It chose book, which fits the message best.")
    await expect(page.locator(":modal")).to_have_count(int(width < 1000))
    await page.keyboard.press("Escape")

    other = {"service": "haircut", "date": "2030-05-09", "time": "11:00"}
    await runtime.invoke("book", other, sender=VISITOR)
    await write(page, cancelling)
    await page.locator(".answers").get_by_role("button", name=booking["id"]).click()
    await expect(page.locator(".call").last).to_contain_text(f"cancelbooking_id {booking['id']}to confirm")

    # The second click of a slow double click lands on Yes, and a held Enter repeats on it.
    confirm = page.get_by_role("button", name=yes, exact=True)
    await expect(confirm).to_be_enabled()
    await confirm.hover()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await page.get_by_role("textbox", name="Message").focus()
    await page.keyboard.down("Enter")
    await confirm.focus()
    await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await write(page, "What are your prices?")
    await expect(replies(page).last).to_contain_text("180")
    assert len((await runtime.invoke("my_bookings", sender=VISITOR)).output["bookings"]) == 2
    await page.locator(".answers .primary").click()  # The buttons have followed the question.
    await expect(page.locator(".call").last).to_contain_text(f"cancelbooking_id {booking['id']}ok")


async def test_a_correction_typed_during_a_turn(world, visit):
    thinking = Gate(Call("availability", date="2030-05-02"))
    await world.start(thinking, Call("availability", date="2030-05-03"), Say("Friday at 17:00 is free."))
    page = await visit(world.runtime)
    await page.get_by_label("Mode").select_option("steer")
    await expect(page.get_by_text("Mode pinned to steer")).to_be_visible()
    await write(page, "Any free slots tomorrow?")
    await thinking.reached()
    await write(page, "sorry, I meant Friday")
    await expect(verdicts(page)).to_have_text(["started", "steered"])
    thinking.open()
    await expect(replies(page)).to_have_text(["Friday at 17:00 is free."])
    await expect(page.locator(".turn .call .badge")).to_have_text(["skipped", "ok"])
    await expect(page.locator(".turn")).to_have_count(1)
    assert world.salon.made("availability") == [{"date": "2030-05-03"}]


async def test_mentions_chips_and_saving_a_case(world, visit):
    await world.start(local=True, roles={"customer": ["salon"]})
    page = await visit(world.runtime)
    await press(page, "@salon")
    await page.get_by_role("textbox", name="Message").fill("What are your hours @s")
    await expect(page.get_by_role("option", name="@salon")).to_be_visible()
    await page.keyboard.press("Enter")
    await page.keyboard.press("Enter")
    await expect(page.locator(".message .bubble")).to_have_text("What are your hours @salon")
    await expect(page.locator(".inspector .active")).to_contain_text("chipmention")
    await press(page, "Save as a case")
    await write_right_tool(page, "availabilty")
    await expect(page.get_by_role("alert")).to_contain_text("'availability'")
    async with page.expect_download() as downloading:
        await write_right_tool(page, "availability")
    path = await (await downloading.value).path()
    [case] = read_cases(path, world.runtime.parts.catalog, labelled=True)
    assert (case.message, case.tools, case.chips) == ("What are your hours @salon ", ["availability"], ["salon"])

    async with page.expect_download() as downloading:
        await press(page, "Save as a test")
    [conversation] = read_conversations(await (await downloading.value).path())
    assert [turn.expect.tool for turn in conversation.turns] == ["hours"]

    await press(page, "Catalog", "link")
    await page.get_by_label("Role").select_option("customer")
    await page.get_by_role("searchbox").fill("cancel")
    await expect(page.locator(".tool")).to_have_count(1)
    await page.locator(".tool summary").click()
    await expect(page.locator(".tool .facts").first).to_contain_text("customer")


async def write_right_tool(page, tool):
    await page.get_by_label("The right tool").fill(tool)
    await press(page, "Download")


async def test_a_draft_outlives_a_reload_and_a_lost_answer_doubles_nothing(world, visit):
    await world.start(local=True)
    page = await visit(world.runtime, "#playground?id=playground:1")
    box, chip = page.get_by_role("textbox", name="Message"), page.get_by_role("button", name="@salon")
    await chip.click()
    await box.fill("What are your hours?")

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/session/stream?*", lambda route: route.abort())  # Or the page would see it arrive.
    await page.route("**/playground/messages?*", lose_the_answer, times=1)
    await page.reload()
    await expect(box).to_have_value("What are your hours?")
    await expect(chip).to_have_attribute("aria-pressed", "true")
    await page.route("**/api/session?*", lambda route: route.abort())
    await box.press("Enter")
    await expect(page.locator("#toast")).to_contain_text("cannot be reached")
    await expect(box).to_have_value("What are your hours?")
    async with page.expect_response("**/playground/messages?*") as repeated:
        await box.press("Enter")
    assert (await (await repeated.value).json())["duplicate"]
    await page.unroute_all()
    await expect(replies(page)).to_have_count(1)
    assert [event["chips"] for event in await stored(world.runtime, "playground:1", "message_received")] == [["salon"]]


async def test_sending_scrolls_to_the_end_and_an_erased_chat_takes_nothing_more(world, visit):
    await world.start(local=True)
    await asyncio.gather(*(world.runtime.say("playground:1", f"موعدك يوم 2030-05-{day:02}") for day in range(1, 31)))
    page = await visit(world.runtime, "#playground?id=playground:1")
    await expect(replies(page).last).to_be_in_viewport()
    lefts = await replies(page).last.evaluate("""bubble => {
        const text = bubble.querySelector(".date").firstChild, range = new Range();
        const leftOf = at => (range.setStart(text, at), range.setEnd(text, at + 1), range.getBoundingClientRect().x);
        return [0, 5, 8].map(leftOf);
    }""")
    assert lefts == sorted(lefts)  # The year, the month and the day, from the left.
    await replies(page).first.scroll_into_view_if_needed()
    await expect(replies(page).last).not_to_be_in_viewport()
    await write(page, "What are your hours?")
    await expect(page.locator(".turn .reply")).to_be_in_viewport()

    await world.runtime.erase("playground:1")
    await expect(page.get_by_text("This session was erased")).to_be_visible()
    await expect(page.get_by_role("textbox", name="Message")).to_be_hidden()
