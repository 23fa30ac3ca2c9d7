"""Signing in, sessions, settings, the overview, teaching and Arabic, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from tests.support.studio import PLEA, help_desk, press, replies, write
from turnout import Runtime, Sender
from turnout.errors import ToolError
from turnout.testing import Call, Say

pytestmark = pytest.mark.asyncio(loop_scope="module")
MARKUP = '<img src="x" onerror="document.title=1"><b>bold</b>'


async def test_the_key_is_asked_for_and_sent_only_as_a_header(world, visit):
    await world.start(local=True)
    page = await visit(world.runtime, TURNOUT_ADMIN_KEY="open-sesame")
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    for typed, complaint in (("wrong", "That key is not known here."), ("مفتاح", "only ASCII")):
        await write(page, typed, "Key")
        await expect(page.get_by_role("alert")).to_contain_text(complaint)
    await write(page, "open-sesame", "Key")
    await write(page, "What are your hours?")
    await page.get_by_text("We open at 09:00").last.wait_for()
    await page.reload()
    await expect(replies(page)).to_contain_text("We open at 09:00")
    assert not any("sesame" in url for url in urls)
    assert await page.context.storage_state() == {"cookies": [], "origins": []}
    await press(page, "Sign out")
    await expect(page.get_by_label("Key", exact=True)).to_be_focused()
    assert "09:00" not in await page.content()
    assert "sesame" not in await page.evaluate("JSON.stringify(sessionStorage)")


async def test_markup_stays_text(world, visit):
    await world.start(Call("leave_note", text=MARKUP), Say(MARKUP))
    world.salon.failures["leave_note"] = ToolError(MARKUP, lost=True)
    session = f"../{MARKUP}?a=1&b=#"
    await world.chat(MARKUP, session=session, sender=Sender(MARKUP))
    await world.chat(MARKUP, session=session, sender=Sender(MARKUP))
    page = await visit(world.runtime, "#sessions")
    await expect(page.locator(".who strong")).to_have_text(MARKUP)
    await expect(page.locator("main img, main b")).to_have_count(0)
    await press(page, "Queue", "link")
    await expect(page.locator(".item .arguments")).to_contain_text(MARKUP)
    await expect(page.locator("main img, main b")).to_have_count(0)
    await press(page, "Open the conversation", "link")
    await expect(page.locator("main h1")).to_have_text(session)
    await expect(page.locator(".message .bubble")).to_have_text([MARKUP, MARKUP])
    await expect(replies(page).last).to_have_text(MARKUP)
    await expect(page.locator("main img, main b")).to_have_count(0)


async def test_paging_back_searching_forking_and_erasing(world, visit):
    await world.start(local=True)
    for number in range(210):
        await world.runtime.say("long", f"Reminder {number}")
    page = await visit(world.runtime, "#sessions?id=long")
    await expect(replies(page)).to_have_count(200)
    await expect(replies(page).last).to_be_in_viewport()
    await press(page, "Show earlier")
    await expect(replies(page)).to_have_text([f"Reminder {number}" for number in range(210)])
    await expect(page.get_by_text("Reminder 10", exact=True)).to_be_in_viewport()

    await press(page, "Sessions", "link")
    await page.get_by_role("searchbox").fill("reminders 3")
    await page.get_by_role("link", name="Reminder 3").click()
    await expect(page.get_by_text("Reminder 3", exact=True)).to_be_in_viewport()

    await press(page, "Fork")
    await expect(page.get_by_role("textbox", name="Message")).to_be_focused()
    await expect(replies(page).last).to_have_text("Reminder 209")
    [fork] = await world.runtime.parts.journal.store.forks_of("long")
    await press(page, "long", "link")
    await press(page, "Erase")
    await expect(page.get_by_role("dialog")).to_contain_text(fork)
    await press(page, "Erase for good")
    await expect(page.get_by_text("No sessions yet")).to_be_visible()
    assert await world.runtime.events("long") == await world.runtime.events(fork) == []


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

    await world.runtime.policies.set_platform({"mode": "steer"})
    await press(page, "Save")
    await expect(page.get_by_text("Someone else changed the settings")).to_be_visible()
    await expect(page.locator("tbody td").first).to_have_text("steerplatform")
    await press(page, "Save")
    await expect(page.locator("tbody td").first).to_have_text("interruptplatform")
    for label in ("Quiet time", "Longest hold"):
        await page.get_by_label(label).fill("7200000")
    for button, question in (("Save", "would wait 2 hours"), ("Clear all", "Clear all settings?")):
        await press(page, button)
        await expect(page.get_by_role("dialog")).to_contain_text(question)
        await page.keyboard.press("Enter")  # A stray one, which must not answer.
        await press(page, "Cancel")
    assert await world.runtime.policies.overrides() == {"mode": "interrupt"}

    slow = world.salon.hold("hours")
    await press(page, "Playground", "link")
    await write(page, "What are your hours?")
    await slow.reached()
    await write(page, "Any free slots on Monday?")
    await write(page, "please")
    await expect(page.locator(".message .badge:last-child")).to_have_text(["started", "interrupted", "collected"])
    slow.open()
    await expect(page.locator(".turn header")).to_contain_text(["interrupted", "2 messages merged"])


async def test_from_the_overview_to_a_lesson_and_back(stack, visit, tmp_path):
    runtime = await stack.enter_async_context(Runtime.open(help_desk(tmp_path)))
    await runtime.chat("served", "When are you open?")
    await runtime.chat("first", "where has my parcel got to, this is Dana")
    await runtime.chat("second", "where has my parcel got to")
    page = await visit(runtime, "#overview?period=day")
    await expect(page.locator(".tile strong")).to_have_text(["3", "3", "2", "0", "0", "0"])
    await expect(page.locator(".chart a").last).to_be_visible()
    await page.locator(".miss-tile .value").click()
    await expect(page.locator(".who code")).to_have_text(["second", "first"])

    await press(page, "Review", "link")
    await expect(page.locator(".group")).to_have_count(1)
    await press(page, "Teach")
    apply = page.get_by_role("button", name="Apply")
    await expect(apply).to_be_disabled()
    await page.get_by_role("textbox", name="The message").last.fill("has my parcel left yet")
    await page.get_by_label("Another tool or answer").fill("delivery")
    await page.keyboard.press("Tab")
    await expect(page.locator(".changes .badge")).to_have_text(["becomes right"] * 2)
    await apply.dblclick()
    await expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert (await runtime.chat("third", "where has my parcel got to")).tool == "delivery"
    assert "Dana" not in (tmp_path / "lessons.yml").read_text()

    await press(page, "Undo")
    await expect(page.locator(".group")).to_have_count(1)
    assert (await runtime.chat("fourth", "where has my parcel got to")).tool is None


async def test_lessons_that_are_downloaded_add_up(stack, visit, tmp_path):
    runtime = await stack.enter_async_context(Runtime.open(help_desk(tmp_path, lessons=None)))
    for text in ("zorp blick", "sell me a giraffe"):
        await runtime.chat(text, text)
    page = await visit(runtime, "#review")
    for left in (1, 0):
        await page.get_by_role("button", name="Teach").first.click()
        await press(page, "No tool")
        async with page.expect_download() as downloading:
            await press(page, "Download")
        await expect(page.locator(".group")).to_have_count(left)
    text = (await (await downloading.value).path()).read_text()
    assert "zorp blick" in text and "sell me a giraffe" in text
    await press(page, "Lessons", "link")
    await expect(page.get_by_text("not deployed")).to_have_count(2)


async def test_every_page_is_arabic_and_fits_a_phone(world, visit):
    await world.start(local=True, handoff={})
    session = "whatsapp:" + "9665" * 12
    for text in ("zorp blick", "Book a haircut tomorrow", PLEA):
        await world.chat(text, session=session, sender=Sender(session))
    page = await visit(world.runtime, "#queue", width=360)
    await press(page, "العربية")
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await expect(page).to_have_title(re.compile(r"^\(1\) الانتظار"))
    first, *_, last = [await link.bounding_box() for link in await page.locator("nav a").all()]
    assert first["x"] > last["x"]
    shown = {"queue": ".item", "overview": ".chart", "sessions": ".session", f"sessions?id={session}": ".turn"}
    shown |= {"review": ".group", "playground": ".examples button", "catalog": ".tool", "settings": ".policy"}
    for address, selector in shown.items():
        await page.evaluate("address => location.hash = address", address)
        await page.locator(selector).first.wait_for()
        cut_off = await page.evaluate("""[...document.querySelectorAll("main, main :is(h1, strong, code, bdi, p)")]
            .filter(one => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 1).map(one => one.textContent)""")
        assert cut_off == [], address
        labels = await page.locator(
            "nav a, main :is(button.plain, button.primary, h2):not(:has(bdi))"
        ).all_inner_texts()
        assert [label for label in labels if re.search("[a-z]", label)] == [], address
