"""What `privacy.mask` hides reaches no database, log, model or tool."""

import logging
from datetime import UTC, datetime

import turnout
from tests.support.hosts import everything_stored
from tests.support.world import outcomes
from turnout import ToolError
from turnout.catalog.masks import MASK
from turnout.testing import Call, Say

CARD, IBAN, NATIONAL_ID = "4111 1111 1111 1111", "SA0380000000608010167519", "784-1990-1234567-1"
PRIVACY = {"mask": ["card", "iban", {"pattern": r"784-\d{4}-\d{7}-\d"}]}


def leaks(*texts):
    return [secret for secret in (CARD, CARD.replace(" ", ""), IBAN, NATIONAL_ID) if secret in str(texts)]


async def test_nothing_masked_is_stored_logged_or_shown(world, caplog):
    caplog.set_level(logging.DEBUG, "turnout")
    script = [Call("hours"), Call("availability", date="2030-05-02"), Say(f"Pay to {IBAN}"), Say("bye")]
    await world.start(*script, privacy=PRIVACY)
    run = world.salon._run
    world.salon._run = lambda tool, arguments, _: run(tool, arguments, {"cards": [4111111111111111], IBAN: CARD})
    world.salon.failures["availability"] = ToolError(f"{NATIONAL_ID} is barred")

    result = await world.chat(f"@salon my card is {CARD}, id {NATIONAL_ID}, phone +966 55 501 0199")
    await world.runtime.say("s", f"We will charge {CARD}", at=datetime(2031, 1, 1, tzinfo=UTC))
    await world.runtime.say("s", f"We refunded {CARD}")
    scan = turnout.Attachment.file(b"a scan", name=f"{NATIONAL_ID}.pdf")
    await world.chat("bye", session=await world.runtime.fork("s"), attachments=[scan])

    assert result.reply == f"Pay to {MASK}"
    assert f"my card is {MASK}, id {MASK}, phone +966 55 501 0199" in str(world.model.requests[-1])
    assert leaks(everything_stored(world.storage), caplog.text, world.model.requests, result) == []
    await world.check_promises()


async def test_neither_a_mask_nor_what_it_hides_is_a_valid_argument(world):
    await world.start(Call("leave_note", text=f"charge {MASK}"), Call("leave_note", text=CARD), privacy=PRIVACY)
    result = await world.chat(f"note that you may charge {CARD}")
    invoked = await world.runtime.invoke("leave_note", {"text": IBAN})
    assert (result.error.code, invoked.error.code, world.salon.calls) == ("ARGUMENT_INVALID", "ARGUMENT_INVALID", [])
    assert leaks(everything_stored(world.storage), world.model.requests) == []


async def test_a_pattern_that_matches_ids_breaks_no_session(world):
    await world.start(Call("cancel", booking_id="B-x"), Say("done"), privacy={"mask": {"pattern": r"\d|^ok$|^queued$"}})
    sender = turnout.Sender("u1", ["customer"])
    asked = await world.chat("cancel it", session="s1", sender=sender, message_id="m1")
    result = await world.chat("yes", session="s1", sender=sender, reply_to=asked.confirmation.id)
    assert outcomes(result) == [("cancel", "ok")]
    await world.check_promises()
