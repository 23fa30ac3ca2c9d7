import asyncio
import runpy
import socket
from pathlib import Path

import pytest
import uvicorn
import yaml

from turnout import Runtime, Sender
from turnout.catalog.rule_checks import doubtful_rules, misspelt_arguments
from turnout.routing.router import Router
from turnout.testing import conversation_player, read_conversations

EXAMPLE = Path(__file__).parents[2] / "examples" / "airline"
CONFIG = yaml.safe_load((EXAMPLE / "turnout.yml").read_text(encoding="utf-8")) | {"routing": {"encoder": "none"}}
MEMBER = Sender("M-1", roles=["customer"])


@pytest.fixture(scope="module")
def player():
    with conversation_player(CONFIG) as player:
        yield player


@pytest.mark.parametrize("conversation", read_conversations(EXAMPLE / "conversations.yml"), ids=str)
def test_conversation(player, conversation):
    player.check(conversation)


@pytest.fixture
async def runtime(monkeypatch):
    app = runpy.run_path(str(EXAMPLE / "backend.py"))["create_app"]()
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("AIRLINE_URL", f"http://127.0.0.1:{listener.getsockname()[1]}")
        serving = asyncio.create_task(server.serve([listener]))
        async with Runtime.open(CONFIG) as runtime:
            yield runtime
        server.should_exit = True
        await serving


async def test_the_rules_hold_against_the_real_backend(runtime):
    async def say(text):
        return await runtime.chat("s", text, sender=MEMBER)

    assert (await say("Move my Cairo flight to Friday")).reply == "A saver fare cannot be changed."
    assert "two days" in (await say("Cancel my Cairo trip")).reply
    assert "two bags" in (await say("Add 2 bags to my Amman flight")).reply
    assert "half of what" in (await say("I want a voucher of 900 for the delay on the Muscat flight")).reply

    await say("I want a voucher of 300 for the delay on the Muscat flight")
    assert (await say("yes")).reply.startswith("You have a voucher for 300")
    await say("I want a voucher of 250 for the delay on the Muscat flight")
    assert (await say("yes")).status == "needs_approval"


async def test_the_rules_draw_no_warning():
    async with Router.open(CONFIG) as router:
        assert [*misspelt_arguments(router.catalog), *doubtful_rules(router.catalog)] == []
