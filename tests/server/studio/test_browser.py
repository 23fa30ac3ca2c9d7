"""Studio as an operator uses it, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from tests.support.world import AT_FIVE, DANA, Gate
from turnout import Runtime, Sender
from turnout.channels.protocol import DeliveryError
from turnout.demo.assistant import open_demo
from turnout.errors import ToolError
from turnout.evaluation.cases import read_cases
from turnout.testing import Call, ManualClock, Say

MARKUP = '<img src="x" onerror="document.title=1"><b>bold</b>'


async def write(page, text, box="Message"):
    await page.get_by_role("textbox", name=box, exact=True).fill(text)
    await page.keyboard.press("Enter")


async def press(page, name, role="button"):
    await page.get_by_role(role, name=name, exact=role == "button").click()


def replies(page):
    return page.locator(".reply .bubble")


def verdicts(page):
    return page.locator(".message .badge:last-child")


async def start_demo(stack, **options):
    clock = ManualClock("2030-05-01T09:00Z")
    config = await stack.enter_async_context(open_demo(clock=clock))
    config["routing"] = {"encoder": "none"}
    return await stack.enter_async_context(Runtime.open(config, clock=clock, **options))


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
    [booking] = (await runtime.invoke("my_bookings", sender=Sender("visitor"))).output["bookings"]
    assert (booking["date"], booking["time"]) == ("2030-05-07", "17:00")

    await press(page, "Why? Turn 1")
    await expect(page.locator(".inspector .chosen code")).to_have_text("book")
    await expect(page.get_by_text("Missing: time")).to_be_visible()
    await page.keyboard.press("Escape")

    other = {"service": "haircut", "date": "2030-05-09", "time": "11:00"}
    await runtime.invoke("book", other, sender=Sender("visitor"))
    await write(page, cancelling)
    await page.get_by_role("button", name=booking["id"]).click()
    await expect(page.locator(".call").last).to_contain_text(f"cancelbooking_id {booking['id']}to confirm")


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


async def test_a_policy_change_takes_effect(world, visit):
    await world.start(local=True, agents={"desk": {"queue": {"mode": "collect"}}})
    page = await visit(world.runtime, "#settings")
    await expect(page.get_by_role("radio", name="not set")).to_be_checked()
    await page.locator("[value=interrupt]").check()
    await page.get_by_label("Frame for a steer").fill("no placeholder")
    await press(page, "Save")
    await expect(page.locator("#toast")).to_contain_text("must contain %{message}")
    await page.get_by_label("Frame for a steer").clear()
    await press(page, "Save")
    await expect(page.locator("tbody td:first-of-type")).to_have_text(["interruptplatform", "collectagent"])

    slow = world.salon.hold("hours")
    await press(page, "Playground", "link")
    await write(page, "What are your hours?")
    await slow.reached()
    await write(page, "Any free slots on Monday?")
    await write(page, "please")
    await expect(verdicts(page)).to_have_text(["started", "interrupted", "collected"])
    slow.open()
    await expect(page.locator(".turn header")).to_contain_text(["interrupted", "2 messages merged"])


async def test_settling_an_unknown_write(world, visit):
    await world.start(local=True)
    world.salon.failures["book"] = ToolError("the connection dropped", lost=True)
    await world.runtime.invoke("book", AT_FIVE, sender=DANA)
    page = await visit(world.runtime)
    await expect(page.locator("#waiting")).to_have_text("1")
    await press(page, "Needs attention", "link")
    await expect(page.locator(".item")).to_contain_text(world.salon.keys[0])
    await press(page, "It did not happen")
    await press(page, "Settle")
    await expect(page.get_by_text("Nothing needs attention")).to_be_visible()
    await expect(page.locator("#waiting")).to_be_hidden()
    assert (await world.runtime.invoke("book", AT_FIVE, sender=DANA)).status == "completed"


class Pager:
    max_length = 1000

    def __init__(self):
        self.sent, self.refusing = [], False

    async def send(self, reply):
        if self.refusing:
            raise DeliveryError("the pager is switched off", permanent=True)
        self.sent.append(reply.text)


async def test_taking_over_and_retrying_a_refused_reply(stack, visit):
    pager = Pager()
    runtime = await start_demo(stack, channels={"pager": pager})
    await runtime.receive("pager", "7", "What are your prices?", message_id="1")
    page = await visit(runtime, "#sessions")
    await press(page, "pager:7", "link")
    await expect(page.locator(".inspector .chosen code")).to_have_text("prices")
    await expect(page.locator(".inspector .pairs").first).to_contain_text("only service")
    await expect(page.locator(".reply .badge")).to_have_text(["delivered"])

    await press(page, "Take over")
    await expect(page.get_by_text("An operator took over")).to_be_visible()
    await runtime.receive("pager", "7", "What time do you open?", message_id="2")
    await expect(page.get_by_text("left to the operator")).to_be_visible()
    pager.refusing = True
    await write(page, "At nine, Dana.", "Answer as the operator")
    await expect(page.locator(".reply.operator")).to_contain_text("the pager is switched off")

    pager.refusing = False
    await press(page, "Needs attention", "link")
    await press(page, "Retry")
    await page.go_back()
    await expect(page.locator(".reply.operator .badge")).to_have_text("delivered")
    assert pager.sent[1:] == ["At nine, Dana."]

    await press(page, "Hand back")
    await expect(page.get_by_text("Handed back to the assistant")).to_be_visible()
    await runtime.receive("pager", "7", "What time do you open?", message_id="3")
    await expect(replies(page).last).to_contain_text("We are open")


async def test_markup_stays_text(world, visit):
    await world.start(Call("leave_note", text=MARKUP), Say(MARKUP))
    world.salon.failures["leave_note"] = ToolError(MARKUP, lost=True)
    session = f"../{MARKUP}?a=1&b=#"
    await world.chat(MARKUP, session=session, sender=Sender(MARKUP))
    await world.chat(MARKUP, session=session, sender=Sender(MARKUP))
    page = await visit(world.runtime, "#sessions")
    await expect(page.locator(".who strong")).to_have_text(MARKUP)
    await expect(page.locator("main img, main b")).to_have_count(0)
    await press(page, "Needs attention", "link")
    await expect(page.locator(".item .arguments")).to_contain_text(MARKUP)
    await expect(page.locator("main img, main b")).to_have_count(0)
    await press(page, session, "link")
    await expect(page.locator("main h1")).to_have_text(session)
    await expect(page.locator(".message .bubble")).to_have_text([MARKUP, MARKUP])
    await expect(replies(page).last).to_have_text(MARKUP)
    await expect(page.locator("main img, main b")).to_have_count(0)


async def test_the_key_is_asked_for_and_sent_only_as_a_header(world, visit):
    await world.start(local=True)
    page = await visit(world.runtime, TURNOUT_ADMIN_KEY="open-sesame")
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    for typed, complaint in (("wrong", "That is not the admin key."), ("مفتاح", "only ASCII")):
        await write(page, typed, "Admin key")
        await expect(page.get_by_role("alert")).to_contain_text(complaint)
    await write(page, "open-sesame", "Admin key")
    await write(page, "What are your hours?")
    await page.get_by_text("We open at 09:00").last.wait_for()
    await page.reload()
    await expect(replies(page)).to_contain_text("We open at 09:00")
    assert not any("sesame" in url for url in urls)
    assert await page.context.storage_state() == {"cookies": [], "origins": []}
    await press(page, "Lock")
    await expect(page.get_by_label("Admin key")).to_be_focused()
    assert "09:00" not in await page.content()
    assert "sesame" not in await page.evaluate("JSON.stringify(sessionStorage)")


async def test_mentions_chips_and_saving_a_case(world, visit):
    await world.start(local=True, roles={"customer": ["salon"]})
    page = await visit(world.runtime)
    await press(page, "@salon")
    await page.get_by_role("textbox", name="Message").fill("What are your hours @s")
    await expect(page.get_by_role("option", name="@salon")).to_be_visible()
    await page.keyboard.press("Enter")
    await page.keyboard.press("Enter")
    await expect(page.locator(".message .bubble")).to_have_text("What are your hours @salon")
    await expect(page.locator(".inspector .pairs").first).to_contain_text("chipmention")
    await press(page, "Wrong tool? Save as a case")
    await write_right_tool(page, "availabilty")
    await expect(page.get_by_role("alert")).to_contain_text("'availability'")
    async with page.expect_download() as downloading:
        await write_right_tool(page, "availability")
    path = await (await downloading.value).path()
    [case] = read_cases(path, world.runtime.parts.catalog, labelled=True)
    assert (case.message, case.tools, case.chips) == ("What are your hours @salon ", ["availability"], ["salon"])

    await press(page, "Catalog", "link")
    await page.get_by_role("searchbox").fill("cancel")
    await expect(page.locator(".tool")).to_have_count(1)
    await page.locator(".tool summary").click()
    await expect(page.locator(".tool .facts").first).to_contain_text("customer")


async def write_right_tool(page, tool):
    await page.get_by_label("The right tool").fill(tool)
    await press(page, "Download")


async def test_paging_back_forking_and_erasing(world, visit):
    await world.start(local=True)
    for number in range(210):
        await world.runtime.say("long", f"Reminder {number}")
    page = await visit(world.runtime, "#sessions?id=long")
    await expect(replies(page)).to_have_count(200)
    await expect(replies(page).last).to_be_in_viewport()
    await press(page, "Show earlier")
    await expect(replies(page)).to_have_text([f"Reminder {number}" for number in range(210)])
    await expect(page.get_by_text("Reminder 10", exact=True)).to_be_in_viewport()

    await press(page, "Fork to playground")
    await expect(page.get_by_role("textbox", name="Message")).to_be_focused()
    await press(page, "long", "link")
    await press(page, "Erase")
    await press(page, "Erase for good")
    await expect(page.locator(".who code")).to_have_text([re.compile("^playground:")])
    assert await world.runtime.events("long") == []
