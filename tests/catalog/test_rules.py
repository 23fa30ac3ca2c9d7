import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from turnout import Sender
from turnout.catalog import assemble, load_config
from turnout.catalog.rule_checks import doubtful_rules, misspelt_arguments
from turnout.catalog.rulebook import apply_rules
from turnout.cli.check import check_command
from turnout.errors import ConfigError, ToolError

ORDER = {"order": {"tool": "get_order", "arguments": {"id": "args.order"}}}
WHERE = "services.shop.tools.refund"


def catalog_with(rules, facts=ORDER, **config):
    number = {"type": "number"}
    tools = {
        "get_order": {"effect": "read", "input": {"properties": {"id": number, "full": {}}, "required": ["id"]}},
        "refund": {
            "input": {
                "properties": {"order": number, "amount": number, "fee": number},
                "required": ["order", "amount"],
            },
            "facts": facts,
            "rules": rules,
        },
    }
    services = {"shop": {"tools": {name: {"description": name, **tool} for name, tool in tools.items()}}}
    return assemble(load_config({"version": 1, "services": services, **config}))


def judged(rules, *answers, facts=ORDER, amount=600):
    """The ruling, and the reads that it asked for."""
    config = catalog_with(rules, facts).targets["refund"].config
    ruling, reads = apply_rules(config, {"order": 7, "amount": amount}, Sender("u"), datetime.now(UTC)), []
    try:
        for answer in [None, *answers]:
            reads.append((ruling.throw(answer) if isinstance(answer, Exception) else ruling.send(answer)).arguments)
    except StopIteration as end:
        return end.value, reads
    raise AssertionError(f"it asked for more: {reads}")


def test_every_role_whose_rule_matches_must_approve():
    rules = [{"when": f"args.amount > {least}", "approval": role} for least, role in [(5, "a"), (50, "b"), (700, "c")]]
    ruling, reads = judged([*rules, {"when": True, "approval": "a"}, {"approval": "d"}])
    assert (ruling.outcome, ruling.approvals, reads) == ("allowed", ("a", "b", "d"), [])


def test_a_refusal_outranks_an_approval_and_names_its_rule_and_values():
    rules = [{"approval": "manager"}, {"require": "args.amount <= facts.order.total", "reason": "Too much."}]
    ruling, _ = judged(rules, {"total": 99.5})

    assert (ruling.outcome, ruling.reason, ruling.approvals) == ("refused", "Too much.", ())
    assert "rules.1" in ruling.message and "99.5" not in ruling.message
    assert ruling.trace[-1]["values"] == {"args.amount": 600, "facts.order.total": 99.5}


def test_a_fact_is_read_once_when_it_is_needed_and_may_use_an_earlier_one():
    facts = ORDER | {"parent": {"tool": "get_order", "arguments": {"id": "facts.order.parent + 1", "full": [True, 2]}}}
    rules = [{"require": "facts.parent.open"}, {"require": "facts.order.parent > 0"}]
    ruling, reads = judged(rules, {"parent": 2}, {"open": True}, facts=facts)

    assert (ruling.outcome, str(reads)) == ("allowed", "[{'id': 7}, {'id': 3, 'full': [True, 2]}]")
    assert judged([{"when": "args.amount < 5", "require": "facts.order.open"}])[0].outcome == "allowed"


@pytest.mark.parametrize("rule", [{"require": "facts.order.open"}, {"when": "facts.order.open", "approval": "boss"}])
@pytest.mark.parametrize("answer", [ToolError("row 41 is locked"), {}, None, {"open": "41"}, {"open": 1}])
def test_a_rule_that_cannot_be_checked_stops_the_call(rule, answer):
    ruling, _ = judged([rule], answer)
    assert ruling.outcome == "unchecked" and "41" not in ruling.message


@pytest.mark.parametrize(
    ("rules", "facts", "message"),
    [
        ([{"require": "true"}, {"require": "args.amount <"}], {}, f"{WHERE}.rules.1.require: it is not valid CEL"),
        ([{"when": "order.total > 5", "approval": "a"}], {}, "rules.0.when: there is no variable 'order'"),
        ([{"require": "facts.ordr.open"}], ORDER, "rules.0.require: there is no fact 'ordr'; did you mean 'order'"),
        ([{"require": '"a" in sender.role'}], {}, "did you mean 'roles'"),
        ([], {"x": "refund"}, "facts.x: 'refund' writes"),
        ([], {"x": "get_ordr"}, "did you mean 'get_order'"),
        ([], {"x": {"tool": "get_order", "arguments": {"id": "facts.x.id"}}}, "only those before it"),
        ([{"when": "true"}], {}, "give either"),
        ([{"require": "true", "approval": "a"}], {}, "give either"),
        ([{"requires": "true"}], {}, "did you mean 'require'"),
    ],
)
def test_a_broken_rule_is_refused_at_load(rules, facts, message):
    with pytest.raises(ConfigError, match=message):
        catalog_with(rules, facts)


def test_a_misspelt_argument_is_found_and_its_rule_named():
    facts = {"order": {"tool": "get_order", "arguments": {"ID": "args.order"}}}
    assert list(misspelt_arguments(catalog_with([{"require": "!has(args.amont)"}], facts))) == [
        f"{WHERE}.rules.0.require: there is no argument 'amont'; did you mean 'amount'?",
        f"{WHERE}.facts.order.arguments: in 'get_order', there is no argument 'ID'; did you mean 'id'?",
        f"{WHERE}.facts.order.arguments: 'get_order' needs 'id'",
    ]


def test_doubtful_rules_are_warned_of():
    guarded = {"when": "has(args.fee)", "require": "args.fee < 5", "reason": "No."}
    rules = [{"require": "args.fee < 5"}, guarded, {"approval": "manger"}]
    warnings = list(doubtful_rules(catalog_with(rules, roles={"manager": []})))

    parts = ["rules.0.require: 'fee' is optional", "no rule uses it", "rules.0: has no 'reason'", "mean 'manager'"]
    assert all(part in warning for part, warning in zip(parts, warnings, strict=True))


def test_a_catalog_with_no_rules_does_not_load_the_library():
    program = """if True:
        import asyncio, sys, turnout
        async def main():
            async with turnout.Runtime.open({"version": 1, "routing": {"encoder": "none"}}, tools=[ping]) as runtime:
                assert (await runtime.invoke("ping", {})).status == "completed"
        def ping():
            "Ping."
        asyncio.run(main())
        print("cel" in sys.modules)"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "False\n"
    )


def test_check_fails_on_a_misspelt_argument_and_names_the_rule(tmp_path):
    refund = {
        "description": "Refund an order.",
        "http": {"method": "POST", "path": "/refunds"},
        "input": {"properties": {"amount": {"type": "number"}}},
        "rules": [{"require": "true"}, {"require": "args.amont < 5"}],
    }
    path = tmp_path / "shop.json"
    shop = {"base_url": "https://shop.example", "tools": {"refund": refund}}
    path.write_text(json.dumps({"version": 1, "routing": {"encoder": "none"}, "services": {"shop": shop}}))
    with pytest.raises(ConfigError, match=f"{WHERE}.rules.1.require: there is no argument 'amont'"):
        check_command(path)
