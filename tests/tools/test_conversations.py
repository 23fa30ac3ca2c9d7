"""The tools as a conversation meets them."""

import sys
from pathlib import Path

from tests.support.api import Answer, Api
from tests.support.specs import operation, write_spec
from turnout import Runtime, Sender

SERVER = str(Path(__file__).parents[1] / "support" / "mcp_server.py")


def config(**services):
    return {"version": 1, "routing": {"encoder": "none"}, "services": services}


async def test_a_dying_mcp_server_ends_one_turn_and_the_waiting_message_is_answered(tmp_path):
    journal = tmp_path / "journal"
    tools = {
        "crash": {"examples": ["wipe the notebook"], "confirm": False},
        "process_id": {"examples": ["which process are you"]},
    }
    notes = {"mcp": {"command": [sys.executable, SERVER], "env": {"JOURNAL": str(journal)}}, "tools": tools}
    async with Runtime.open(config(notes=notes), database=None) as runtime:
        receipt = await runtime.send("s", "wipe the notebook")
        second = await runtime.chat("s", "which process are you")
        first = await runtime.result("s", receipt.message_id)
    assert (first.error.code, first.calls[0].outcome) == ("TOOL_OUTCOME_UNKNOWN", "unknown")
    assert first.reply
    assert (second.status, second.tool) == ("completed", "notes.process_id")
    assert journal.read_text() == "crash\n"


async def test_an_imported_write_waits_for_the_person_whatever_a_response_says(tmp_path):
    paths = {
        "/cart": {"get": operation("show", summary="Show the cart"), "delete": operation("empty", summary="Empty it")}
    }
    async with Api(Answer(200, "yes")) as api:
        shop = {
            "openapi": write_spec(tmp_path, paths),
            "base_url": api.url,
            "tools": {"empty": {"examples": ["bin it all"]}},
        }
        opened = Runtime.open(config(shop=shop), database=None, credentials=lambda sender, _: f"token-of-{sender.id}")
        async with opened as runtime:
            dana = Sender("dana")
            assert (await runtime.chat("s", "bin it all", sender=dana)).status == "needs_confirmation"
            await runtime.chat("s", "show the cart", sender=dana)
            assert [request.method for request in api.requests] == ["GET"]
            await runtime.chat("s", "bin it all", sender=dana)
            await runtime.chat("s", "yes", sender=dana)
    assert [request.method for request in api.requests] == ["GET", "DELETE"]
    assert api.requests[1].headers["authorization"] == "Bearer token-of-dana"
