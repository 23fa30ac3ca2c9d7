import asyncio
import runpy
import socket
from pathlib import Path

import pytest
import uvicorn
import yaml

from turnout import Runtime, Sender
from turnout.evaluation.checks import find_warnings
from turnout.routing.router import Router

EXAMPLE = Path(__file__).parents[2] / "examples" / "residence"
CONFIG = yaml.safe_load((EXAMPLE / "turnout.yml").read_text(encoding="utf-8"))
CONFIG["routing"]["encoder"] = "none"
RESIDENT = Sender("A-101", roles=["resident"])
NEIGHBOUR = Sender("B-204", roles=["resident"])
CONCIERGE = Sender("desk", roles=["concierge"])
MANAGER = Sender("office", roles=["manager"])


@pytest.fixture
async def chat(tmp_path, monkeypatch):
    app = runpy.run_path(str(EXAMPLE / "backend.py"))["create_app"]()
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("RESIDENCE_URL", f"http://127.0.0.1:{listener.getsockname()[1]}")
        serving = asyncio.create_task(server.serve([listener]))
        async with Runtime.open(CONFIG, database=tmp_path / "turnout.db") as runtime:
            yield lambda sender, text: runtime.chat(sender.id, text, sender=sender)
        server.should_exit = True
        await serving


async def test_a_repair_goes_from_report_to_bill(chat):
    assert (await chat(RESIDENT, "The bathroom sink is leaking")).status == "needs_confirmation"
    assert (await chat(RESIDENT, "yes")).reply == "Your plumbing repair is ticket R-1."
    assert (await chat(NEIGHBOUR, "What is the status of R-1?")).calls[0].outcome == "failed"
    assert (await chat(NEIGHBOUR, "Please close R-1")).tool != "close_ticket"

    assert (await chat(MANAGER, "Show the repair queue")).reply == "R-1: plumbing, A-101"
    await chat(MANAGER, "Please close R-1")
    assert (await chat(MANAGER, "yes")).reply == "R-1 is closed."
    assert (await chat(RESIDENT, "@صيانة ما حالة البلاغ R-1؟")).reply == "البلاغ R-1 أُنجز."
    assert (await chat(RESIDENT, "How much do I owe?")).reply == "You owe 525 AED."


async def test_only_staff_log_parcels(chat):
    assert (await chat(RESIDENT, "Log a parcel for A-101")).tool != "log_parcel"
    assert (await chat(CONCIERGE, "@front desk log a parcel for A-101")).reply == "Logged for A-101."
    assert (await chat(RESIDENT, "Has my package arrived?")).reply == "Parcels waiting for you: 1."


async def test_the_notice_board_is_reached_only_by_name(chat):
    announcement = "Announce a water outage for 2040-05-17"
    assert (await chat(MANAGER, announcement)).tool != "announce_outage"
    assert (await chat(MANAGER, f"@board {announcement}")).status == "needs_confirmation"
    await chat(MANAGER, "yes")
    assert "2040" in (await chat(RESIDENT, "@board show the notices")).reply


async def test_a_mention_alone_gets_a_question_about_that_service(chat):
    result = await chat(RESIDENT, "@maintenance")
    assert not result.calls
    assert "?" in result.reply
    assert "repair" in result.reply.lower()


async def test_the_building_answers_everybody(chat):
    assert (await chat(CONCIERGE, "When does the pool open?")).reply == "The pool is open from 07:00 to 21:00."
    assert "extension 100" in (await chat(RESIDENT, "Who do I call in an emergency?")).reply


async def test_the_configuration_draws_no_warning():
    async with Router.open(CONFIG) as router:
        assert find_warnings(router.catalog, router) == []
