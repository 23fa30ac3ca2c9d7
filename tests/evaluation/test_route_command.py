import json

import pytest

from tests.support.routing import shop
from turnout.deciders.local import LocalDecider
from turnout.errors import ModelError


def predictions(ran):
    assert ran.code == 0, ran.err
    return [json.loads(line) for line in ran.out.splitlines()]


def test_a_route_is_explained_with_what_was_denied(turnout):
    arguments = ("route", shop(), "@ledger Where is order K-77?", "--role", "buyer")
    shown = [" ".join(line.split()) for line in turnout(*arguments).out.splitlines()]
    assert {"orders classifier", "ledger denied (mention)", 'Tool: track_order {"order": "K-77"}'} <= set(shown)

    found = turnout(*arguments, "--json").json()
    assert (found["tool"], found["arguments"]) == ("track_order", {"order": "K-77"})
    assert (found["services"][0], found["candidates"][0]) == ("orders", "track_order")
    assert found["trace"]["denied"] == {"ledger": ["mention"]}


def test_a_batch_keeps_its_order_and_each_cases_limits(turnout):
    message = "Where is order K-2?"
    cases = [
        {"id": "open", "message": message},
        {"id": 7, "message": message, "candidates": ["count_stock"]},
        {"message": message, "permitted": ["ledger"], "chips": ["ledger", "orders"]},
        {"message": "once more", "parent_services": ["exports"]},
        {"message": "once more", "history": [{"role": "assistant", "text": "Four.", "tool": "count_stock"}]},
    ]
    found = predictions(turnout("route", shop(), "--batch", cases))
    assert [line["id"] for line in found] == ["open", 7, 3, 4, 5]
    assert [line["tool"] for line in found[:3]] == ["track_order", None, None]
    assert set(found[1]["candidates"]) <= {"count_stock"}
    assert [line["services"] for line in found[2:]] == [["ledger"], ["exports"], ["stock"]]


@pytest.mark.parametrize(("zone", "date"), [({}, "2027-02-01"), ({"timezone": "Asia/Riyadh"}, "2027-02-02")])
def test_a_cases_time_is_read_in_the_configured_zone(turnout, zone, date):
    config = shop() | zone
    day = {"properties": {"day": {"type": "string", "format": "date"}}}
    config["services"]["stock"]["tools"]["count_stock"]["input"] = day
    case = {"message": "How many lamps are left tomorrow?", "now": "2027-01-31T18:00:00-08:00"}
    assert predictions(turnout("route", config, "--batch", [case]))[0]["arguments"] == {"day": date}


def test_calibration_is_printed_and_used(turnout):
    cases = [
        {"message": "How many lamps are left?", "tools": ["count_stock"]},
        {"message": "Write a poem on the warehouse of my childhood dreams", "tools": []},
    ]
    config = shop(min_confidence=0)
    assert [line["tool"] for line in predictions(turnout("route", config, "--batch", cases))] == ["count_stock"] * 2

    ran = turnout("route", config, "--batch", cases, "--calibrate", cases)
    assert [line["tool"] for line in predictions(ran)] == ["count_stock", None]
    printed = float(ran.err.partition("routing.min_confidence: ")[2].split()[0])
    assert turnout("route", shop(min_confidence=printed), "--batch", cases).out == ran.out


def test_no_threshold_does_better_than_the_calibrated_one(turnout):
    """Stated values make the decider surer than the router is."""
    day = {"type": "object", "properties": {"day": {"type": "string", "format": "date"}}}
    tools = {"deliveries": {"description": "List the parcels that the van delivers to the depot", "input": day}}
    tools["returns"] = {"description": "Start a refund"}
    cases = [
        {"message": "anything by van for my old aunt tomorrow at her farm", "tools": ["deliveries"]},
        {"message": "my van needs new tyres", "tools": []},
    ]

    def right(*options, **routing):
        config = {"version": 1, "routing": {"encoder": "none", **routing}}
        config["services"] = {"post": {"description": "Post", "tools": tools}}
        lines = predictions(turnout("route", config, "--batch", cases, *options))
        return sum(line["tool"] in (case["tools"] or [None]) for line, case in zip(lines, cases, strict=True))

    assert right(min_confidence=0) == right(min_confidence=1) == 1
    assert right("--calibrate", cases) == 2


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "either a MESSAGE or --batch"),
        ([" "], "the message is empty"),
        (["hi", "--role", "byer"], "no role 'byer'; did you mean 'buyer'?"),
        (["--batch", "absent.jsonl"], "absent.jsonl: cannot be read"),
    ],
)
def test_the_callers_mistake_exits_2(turnout, arguments, problem):
    ran = turnout("route", shop(), *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert problem in ran.err


@pytest.mark.parametrize(("error", "code"), [(ModelError("down"), "MODEL_FAILED"), (KeyError(), "TURN_FAILED")])
def test_a_decider_that_fails_costs_only_its_own_case(turnout, monkeypatch, error, code):
    decide = LocalDecider.decide

    async def fail_on_lamps(self, context):
        if "lamps" in context.messages[0].text:
            raise error
        return await decide(self, context)

    monkeypatch.setattr(LocalDecider, "decide", fail_on_lamps)
    ran = turnout("route", shop(), "--batch", [{"message": "How many lamps?"}, {"message": "Where is order K-2?"}])
    assert [line["tool"] for line in predictions(ran)] == [None, "track_order"]
    assert f"case 1: {code}" in ran.err


def test_route_and_eval_show_a_lookup_in_a_field_of_its_own(turnout):
    config = shop()
    tools = config["services"]["orders"]["tools"]
    tools["my_orders"] = {"description": "List purchases.", "effect": "read"}
    tools["return_order"]["depends"] = {"order": "my_orders"}
    found = turnout("route", config, "Send back my order", "--json").json()
    assert (found["tool"], found["lookups"]) == ("return_order", {"order": "my_orders"})
    assert "Looks up: order, with my_orders" in turnout("route", config, "Send back my order").out
    report = turnout("eval", config, [{"message": "Send back my order", "tools": ["return_order"]}], "--json")
    assert '"lookups":{"order":"my_orders"}' in "".join(report.out.split())
