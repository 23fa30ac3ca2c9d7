"""Makes the samples of the current format, as backups of a running assistant. A released one is never made again.

python -m tests.stored.making
"""

import asyncio
import re
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tests.support.servers import PostgresServer, TemporalServer
from tests.support.world import AT_FIVE, AT_SIX, DANA, OMAR, Gate, World
from turnout import Attachment, DeliveryError, ToolError
from turnout.storage.database import FORMAT_VERSION
from turnout.testing import Call, Say

HERE = Path(__file__).parent
RECEIPT = Attachment.file(b"%PDF-1.4 \0\xff", name="إيصال.pdf", media_type="application/pdf")
NEEDS_A_MANAGER = {"rules": [{"when": "args.text == 'a discount'", "approval": "manager"}]}
SETTINGS = {
    "handoff": {"timeout": 3600},
    "channels": {"sms": {"opt_out": True}},
    "tool_keys": {"leave_note": NEEDS_A_MANAGER},
}


class Unreachable:
    max_length = 1000

    async def send(self, reply):
        raise DeliveryError("the gateway is down")


async def fill(world):
    """Leaves one turn under way, so the backup must be taken before the runtime closes."""
    script = world.model.steps
    await world.start(own_channels={"sms": Unreachable()}, **SETTINGS)
    await world.runtime.policies.set_platform({"steer_max_messages": 2})

    script.extend([Call("hours"), Say("نفتح من التاسعة"), Say("You are welcome.")])
    await world.runtime.update_session("finished", queue_mode="collect", timezone="Asia/Riyadh")
    await world.chat("متى تفتحون؟", session="finished", message_id="m1")
    await world.chat("thanks", session="finished", message_id="m2")
    await world.runtime.fork("finished", "forked")

    script.extend([Call("book", **AT_FIVE), Call("book", date=AT_FIVE["date"])])
    await world.chat("book 5 pm", session="confirming", message_id="m1")
    await world.chat("book tomorrow", session="incomplete", message_id="m1")

    script.append(Call("book", **AT_SIX))
    world.salon.failures["book"] = ToolError("no answer", lost=True)
    await world.chat("book 6 pm", session="unknown", message_id="m1")
    await world.chat("yes", session="unknown", message_id="m2")

    await world.runtime.invoke("cancel", {"booking_id": "B-1"}, sender=DANA, idempotency_key="k1")
    await world.runtime.say("sms:555", "A reminder")
    await fill_since_format_2(world)

    script.append(gate := Gate())
    await world.runtime.update_session("waiting", queue_mode="steer")
    await world.send("first", session="waiting", message_id="m1")
    await gate.reached()
    await world.send("a steer", session="waiting", message_id="m2")
    await world.send("another sender", session="waiting", message_id="m3", sender=OMAR)


async def fill_since_format_2(world):
    runtime = world.runtime
    world.model.steps.extend([Call("cancel", booking_id="B-2"), Call("leave_note", text="a discount"), Say("Got it.")])
    await world.chat("cancel B-2", session="suspended", message_id="m1")
    await runtime.say("suspended", "Would you like a voucher instead?")
    await world.chat("note that I get a discount", session="approval", message_id="m1")
    await world.chat("my receipt", session="attachment", message_id="m1", attachments=[RECEIPT])
    await world.chat("I want to talk to a human", session="handoff", message_id="m1")
    await runtime.say("sms:777", "It is due", at=datetime(2030, 5, 1, 9, 10, tzinfo=UTC), key="due")
    await runtime.receive("sms", "888", "STOP", message_id="m1")
    await runtime.erase("sms:888")


async def back_up_sqlite(folder, target):
    world = World({"database": folder / "live.db"})
    await fill(world)
    with closing(sqlite3.connect(folder / "live.db")) as connection:
        connection.execute("VACUUM INTO ?", [str(target)])
    await world.stop()


async def back_up_postgres(postgres, storage):
    world = World(storage)
    await fill(world)
    dump = postgres.client("pg_dump", storage["database"], "--inserts", "--no-owner", "--no-privileges")
    await world.stop()
    # Without the lines that only the newest psql and server understand.
    return re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout).*\n", "", dump)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, PostgresServer() as server, TemporalServer() as temporal:
        asyncio.run(back_up_sqlite(Path(scratch), HERE / f"format-{FORMAT_VERSION}.db"))
        cluster = {"database": server.new_database(), "temporal": temporal.address}
        text = asyncio.run(back_up_postgres(server, cluster))
        (HERE / f"format-{FORMAT_VERSION}.sql").write_text(text, encoding="utf-8")
