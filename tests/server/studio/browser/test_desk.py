"""The queue and a takeover as a support team works them, in a real browser."""

import base64
import re

import pytest
from playwright.async_api import expect

from tests.support.cluster import wire_to
from tests.support.hosts import cluster_storage  # noqa: F401
from tests.support.platforms import WhatsAppServer, stored, until
from tests.support.serving import serving
from tests.support.studio import LAYLA, NEEDS_A_MANAGER, OPERATORS, PLEA, SAMI, Pager, press, replies, write
from tests.support.world import AT_FIVE, DANA, World
from turnout.errors import ToolError
from turnout.testing import Call, Say

pytestmark = pytest.mark.asyncio(loop_scope="module")
BOX = "Answer as the operator"
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


async def test_two_operators_on_two_replicas_of_a_cluster(cluster_storage, stack, visit):  # noqa: F811
    one, other = World(cluster_storage), World(cluster_storage)
    for replica in (one, other):
        stack.push_async_callback(replica.stop)
        await replica.start(local=True, handoff={}, operators=OPERATORS)
    layla, sami = await visit(one.runtime, key=LAYLA), await visit(other.runtime, key=SAMI)
    await expect(layla.get_by_text("Nothing needs attention")).to_be_visible()
    await one.chat("Book a haircut tomorrow")
    await one.chat(PLEA)
    await expect(layla).to_have_title(re.compile(r"^\(1\) Queue"))
    await expect(layla.locator(".item .gathered")).to_contain_text("bookdate 2030-05-02")
    await press(sami, "Open the conversation", "link")
    await press(layla, "Claim")
    await write(layla, "Hello, this is Layla.", BOX)

    await expect(sami.get_by_text("layla is answering.")).to_be_visible()
    await expect(replies(sami).last).to_have_text("Hello, this is Layla.")
    await expect(sami.get_by_role("textbox", name=BOX)).to_be_hidden()
    await press(sami, "Take it…")
    await press(sami, "Take it")
    await expect(layla.get_by_text("sami is answering.")).to_be_visible()
    await expect(layla.get_by_role("textbox", name=BOX)).to_be_hidden()
    await press(sami, "Hand back")
    await expect(layla.get_by_text("sami handed back to the assistant")).to_be_visible()
    assert (await other.chat("What are your hours?")).tool == "hours"
    await expect(layla).to_have_title(re.compile(r"^Sessions"))


async def test_a_handoff_through_whatsapp(world, stack, open_page):
    whatsapp = await stack.enter_async_context(WhatsAppServer().running())
    whatsapp.now = world.clock.now
    await world.start(local=True, handoff={}, operators=OPERATORS, channels={"whatsapp": whatsapp.config()})
    client = await stack.enter_async_context(serving(world.runtime))
    page = await open_page(client.base_url, key=SAMI)
    await whatsapp.post(client, whatsapp.entry(whatsapp.text("أريد التحدث مع موظف")))
    await whatsapp.message(1)
    await press(page, "Claim")
    picture = {"id": whatsapp.upload(PIXEL), "mime_type": "image/png", "caption": "my receipt"}
    await whatsapp.post(client, whatsapp.entry(whatsapp.item("image", picture)))
    await expect(page.locator(".message img")).to_have_js_property("naturalWidth", 1)

    world.clock.advance(60)  # Past the chat's rate.
    await page.get_by_role("textbox", name=BOX).fill("Thank you, I can see it.")
    await page.get_by_role("button", name="Send").dblclick()
    await expect(page.locator(".by-operator .byline")).to_have_text("samidelivered")
    await press(page, "Hand back")
    await expect(page.get_by_text("The assistant is answering.")).to_be_visible()
    world.clock.advance(60)
    await whatsapp.post(client, whatsapp.entry(whatsapp.text("What are your hours?")))
    await whatsapp.message(3)
    said = [sent["text"]["body"] for sent in whatsapp.sent]
    assert said[1] == "Thank you, I can see it." and "09:00" in said[2]


async def test_a_models_approval_handoff_and_takeover(world, visit):
    await world.start(
        Call("cancel", booking_id="B-7"),
        Say("I have asked a manager."),
        handoff={},
        operators=OPERATORS,
        tool_keys=NEEDS_A_MANAGER,
    )
    await world.chat("Cancel B-7")
    assert (await world.chat("yes")).status == "needs_approval"
    world.model.steps.clear()
    world.model.steps.append(Call("hand_off"))
    world.clock.advance(60)
    assert (await world.chat("my hair has turned green")).status == "handed_off"
    page = await visit(world.runtime, key=LAYLA)
    await expect(page.locator(".item h2")).to_have_text(["Needs approval", "Handed off by the model"])
    await press(page, "Approve")
    await page.get_by_role("button", name="Approve the call").dblclick()
    await world.told()
    assert world.salon.made("cancel") == [{"booking_id": "B-7"}]

    await expect(page.locator(".item")).to_have_count(1)
    await press(page, "Open the conversation", "link")
    await expect(page.get_by_text("layla approved")).to_be_visible()
    await page.get_by_role("button", name="Take over").dblclick()
    await page.keyboard.type(" We will fix it")
    await page.keyboard.press("Enter")
    await expect(replies(page).last).to_have_text("We will fix it")
    assert [event["changes"] for event in await stored(world.runtime, "s", "settings_changed")] == [{"paused": True}]
    await press(page, "Hand back")
    await expect(page.get_by_text("The assistant is answering.")).to_be_visible()
    world.model.steps.append(Say("You are welcome."))
    await world.chat("thanks")
    await expect(page.locator(".because")).to_contain_text("The model answered in its own words.")


async def test_settling_retrying_paging_and_dismissing(world, visit):
    pager = Pager()
    await world.start(local=True, own_channels={"pager": pager})
    world.salon.failures["book"] = ToolError("the connection dropped", lost=True)
    await world.runtime.invoke("book", AT_FIVE, sender=DANA)
    page = await visit(world.runtime, "#attention")
    for fact in (world.salon.keys[0], "dana", "the connection dropped"):
        await expect(page.locator(".item")).to_contain_text(fact)
    await press(page, "It did not happen")
    await press(page, "Settle")
    await expect(page.get_by_text("Nothing needs attention")).to_be_visible()
    await expect(page.locator("#waiting")).to_be_hidden()
    assert (await world.runtime.invoke("book", AT_FIVE, sender=DANA)).status == "completed"

    pager.trouble = "permanent"
    for number in range(103):
        await world.runtime.say(f"pager:{number:03}", f"Reminder {number}")
    await expect(page.locator("#waiting")).to_have_text("103")
    pager.trouble = None
    await page.get_by_role("button", name="Retry").first.dblclick()
    await expect(page.locator("#waiting")).to_have_text("102")
    await page.get_by_role("button", name="Dismiss").first.click()
    await press(page, "Dismiss it")
    await page.evaluate("location.hash = '#queue?kind=reply&offset=75'")
    await expect(page.get_by_text("76 to 100 of 101")).to_be_visible()
    await press(page, "Next", "link")
    await expect(page.locator(".item .bubble")).to_have_text(["Reminder 102"])
    await press(page, "Dismiss all")
    await press(page, "Dismiss them")
    await expect(page.get_by_text("Nothing needs attention")).to_be_visible()
    assert pager.sent == ["Reminder 0"]

    pager.trouble = "passing"
    await world.runtime.say("pager:7", "Are you there?")
    await expect(page.get_by_text("Deliveries on pager are failing")).to_be_visible()
    await expect(page.get_by_text("Nothing needs attention")).to_be_hidden()


async def test_a_lost_connection_and_a_restart(world, stack, open_page):
    config = {"local": True, "handoff": {}, "operators": OPERATORS}
    await world.start(**config)
    async with serving(world.runtime) as client:
        wire = await stack.enter_async_context(wire_to(client.base_url.port))
        page = await open_page(f"http://127.0.0.1:{wire.port}", key=SAMI)
        all_clear, offline = page.get_by_text("Nothing needs attention"), page.get_by_text("Studio has lost the server")
        await expect(all_clear).to_be_visible()
        wire.cut()
        await expect(offline).to_be_visible()
        await expect(all_clear).to_be_hidden()
        await world.chat(PLEA)
        wire.mend()
        await press(page, "Claim")
        await expect(offline).to_be_hidden()
        await expect(page.get_by_role("textbox", name=BOX)).to_be_focused()

    await expect(offline).to_be_visible()
    await write(page, "Sorry to keep you.", BOX)
    await expect(page.locator("#toast")).to_contain_text("cannot be reached")
    await world.start(**config)
    await world.chat("hello?")
    client = await stack.enter_async_context(serving(world.runtime))
    wire._target = client.base_url.port
    await expect(page.locator(".message .bubble")).to_have_text([PLEA, "hello?"])
    await expect(offline).to_be_hidden()
    await page.keyboard.press("Enter")
    await until(lambda: stored(world.runtime, "s", "said"))
    await expect(page.locator(".by-operator .bubble")).to_have_text(["Sorry to keep you."])
