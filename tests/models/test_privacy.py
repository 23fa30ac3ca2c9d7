"""What a chat-completions server is sent, and how often."""

import json

from tests.support.assistants import DATE, assistant, takes
from tests.support.providers import KEY, Use, provider
from turnout import Sender

ROUTING = {"encoder": "none", "candidates": 8}  # A catalog that is offered whole is not routed at all.


def salon(api_url):
    slots = {
        "description": "List the free appointment times on a date.",
        "examples": ["Which times are free on Saturday?"],
        "input": takes(date=DATE, customer={"type": "string"}, branch={"type": "string"}),
        "bind": {"customer": "sender.id", "branch": {"value": "branch-4471"}},
        "http": {"method": "GET", "path": "/private/slots"},
    }
    hours = {"description": "Tell when the salon opens.", "http": {"method": "GET", "path": "/private/hours"}}
    tools = {"slots": slots, "hours": hours}
    return {"salon": {"description": "The salon.", "base_url": api_url, "auth": {"bearer": "tok-9931"}, "tools": tools}}


async def test_no_request_holds_an_address_a_credential_or_a_bound_argument():
    replies = ['{"services": ["salon"], "tools": ["slots"]}', Use("slots", {"date": "2030-05-02"}), "Sorry."]
    # The provider also stands in for the salon's API, and fails its GET: an error must not tell of the address either.
    with provider(*replies) as server:
        config = {"model": server.settings, "routing": ROUTING, "services": salon(server.url)}
        async with assistant(config) as runtime:
            result = await runtime.chat("s", "could you squeeze me in", sender=Sender("user-5512"))

    assert [call.tool for call in result.calls] == ["slots"]
    assert (result.meta.model_calls, result.meta.recall_calls, result.meta.input_tokens) == (3, 1, 30)
    sent = json.dumps(server.requests)
    for private in ("127.0.0.1", "/private", "tok-9931", KEY, "user-5512", "branch", "customer"):
        assert private not in sent


async def test_a_strong_lexical_match_makes_no_recall_call():
    with provider("Which day?") as server:
        config = {"model": server.settings, "routing": ROUTING, "services": salon(server.url)}
        async with assistant(config) as runtime:
            result = await runtime.chat("s", "Which times are free on Saturday?")

    assert (len(server.requests), result.meta.model_calls, result.meta.recall_calls) == (1, 1, 0)
