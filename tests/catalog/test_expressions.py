from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from turnout.catalog.expressions import ExpressionError, compile_expression
from turnout.catalog.expressions.functions import MAX_WALKED

NOW = datetime(2027, 1, 31, 23, 30, tzinfo=ZoneInfo("Asia/Riyadh"))
ORDER = {
    "total": 59.97,
    "refunded": 39.98,
    "count": 3,
    "id": 9007199254740993,
    "day": "2027-01-31",
    "sent": "2027-01-31T20:00:00",
    "note": None,
    "name": "سارة",
    "gift-wrap": True,
    "lines": [{"sku": "a", "price": 10}, {"sku": "b", "price": 2.5}],
}


def evaluate(source, order=ORDER, **args):
    variables = {"args": args, "facts": {"order": order}, "sender": {"id": "u1", "roles": ["vip"]}, "now": NOW}
    return compile_expression(source).evaluate(variables)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("facts.order.count / 2", 1.5),
        ("facts.order.count * 0.5 + 1", 2.5),
        ("size(facts.order.lines) * 1.5", 3),
        ("facts.order.lines.filter(x, x.price > 5).size() / 2", 0.5),
        ("facts.order.total - facts.order.refunded == 19.99", True),
        ("0.1 + 0.2 == 0.3", True),
        ("2 * 5 % 4 + 0.3 % 0.1", 2),
        ("10 - 4 - -3", 9),
        ("int(7 / 2) / 2 + 0x10 + 1u + 1e1 + .5", 29),
        ("facts.order.lines[facts.order.count - 2].sku", "b"),
        ('{1: "one", 3: "three"}[facts.order.count]', "three"),
        ('{"a": true ? 1 : 2, "b": 3}["a"]', 1),
        ("facts.order.count in [1, 3,]", True),
        ("facts.order.id", 9007199254740993),
        ("facts.order.id == 9007199254740992", False),
        ('"order " + string(facts.order.count) + " of 4" // 5 is a comment', "order 3 of 4"),
        (r"""'it\'s 2' + r"\d" + '''a'b'''""", "it's 2\\da'b"),
        ("[size(facts.order.name), size(facts.order.name + '')]", [4, 4]),
        ('facts.order["gift-wrap"] && "vip" in sender.roles', True),
        ("facts.order.lines.map(x, x.price).sum()", 12.5),
        ("facts.order.lines.map(x, x.price < 5, x.sku.upperAscii())", ["B"]),
        ("facts.order.lines.exists_one(x, x.price > 5) && !facts.order.lines.all(x, x.price > 5)", True),
        ("[1, 2].map(a, [10, 20].map(b, a + b))", [[11, 21], [12, 22]]),
        ("[min(3, 2), [4, 9].max()]", [2, 9]),
        ('facts.order.day.matches("^2027") && facts.order.day.endsWith("31")', True),
        (r'facts.order.day.matches(r"^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-\d{2}-\d{2})$")', True),
        ("has(args.coupon) && args.coupon > 5", False),
        ("has(facts.order.note) && facts.order.note == null", True),
        ("facts.order.lines.exists(x, has(x.gift))", False),
        ("args.coupon > 5 || true", True),
        ("timestamp(facts.order.day)", "2027-01-31T00:00:00+03:00"),
        ('now - timestamp(facts.order.sent) == duration("3h30m")', True),
        ('timestamp("2027-01-31T17:00:00Z") == timestamp(facts.order.sent)', True),
        ('[now.getHours() / 2, now.getHours("Asia/Dubai"), timestamp("2027-01-31T22:00:00Z").getDate()]', [11.5, 0, 1]),
        ("(now - timestamp(facts.order.day)).getHours()", 23),
    ],
)
def test_an_expression_means_what_people_expect(source, expected):
    result = evaluate(source)
    assert result == expected and type(result) is type(expected)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("args.amount <=", "not valid CEL"),
        ("args.amount = 5", "not valid CEL"),
        ("amount > 5", "no variable 'amount'"),
        ("args.lines.all(x, x > 0) && x > 1", "no variable 'x'"),
        ("timestap(args.day) < now", "did you mean 'timestamp'"),
        ('args.name.startswith("a")', "did you mean 'startsWith'"),
        ("args.lines.all(true)", "takes a name"),
        ('now - timestamp(args.day) < duration("14d")', "no duration"),
        ('duration("1h2d") > duration("1h")', "no duration"),
        ("true && " * 300 + "true", "longer than"),
        ("1 + " * 400 + "1", "nested too deeply"),
        ("!" * 1500 + "true", "nested too deeply"),
    ],
)
def test_a_mistake_is_refused_before_any_call(source, message):
    with pytest.raises(ExpressionError, match=message):
        compile_expression(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("facts.order.totl > 5", "facts.order.totl has no value"),
        ("has(facts.order.buyer.name)", "has no value"),
        ("facts.order.name > 5", "different types"),
        ("facts.order.note > 5", "different types"),
        ("facts.order.lines[2].price > 5", "not there"),
        ("facts.order.total / 0 > 5", "division by zero"),
        ("timestamp(facts.order.name) < now", r"timestamp\(\) was given"),
    ],
)
def test_a_failure_names_its_cause_and_no_value(source, message, caplog):
    with pytest.raises(ExpressionError, match=message) as raised:
        evaluate(source)
    assert ORDER["name"] not in str(raised.value) + caplog.text


def test_macros_walk_a_stated_number_of_items():
    assert evaluate("facts.order.filter(x, x >= 0).size()", list(range(MAX_WALKED))) == MAX_WALKED
    with pytest.raises(ExpressionError, match="more than 10,000 items"):
        evaluate("facts.order.all(x, x >= 0)", list(range(MAX_WALKED + 1)))


@pytest.mark.parametrize(
    "source",
    [
        "facts.order.all(a, facts.order.all(b, facts.order.all(c, a + b + c >= 0))) || true",
        "!facts.order.exists(a, facts.order.exists(b, facts.order.exists(c, false)))",
        '["ab"]' + ".map(x, x + x + x + x + x + x + x + x)" * 12 + ".size() > 0",
        "[1]" + ".map(x, [x, x, x, x, x, x, x, x, x])" * 12 + ".size() > 0",
        '!args.text.matches("^(a|aa)+$")',
        '!args.text.matches("((a{1000}){1000}){20}")',
        '!args.text.matches("(?x)((a{1 000}) {1000}) {20}")',
    ],
)
def test_no_expression_can_stall_or_pass_by_running_out(source):
    with pytest.raises(ExpressionError, match="more than"):
        evaluate(source, list(range(1000)), text="a" * 200 + "b")


def test_only_what_is_read_of_a_large_fact_counts():
    assert evaluate("facts.order.total > size(facts.order.log)", {"total": 10**7, "log": [0] * 10**6}) is True


def test_the_values_for_the_trace_are_short_and_hold_no_credential():
    order = {"total": 5, "api_key": "K", "text": "x" * 999, "lines": [{"password": "K"}], "ids": list(range(50))}
    source = "[facts.order.total, facts.order.api_key, facts.order.text, facts.order.lines, facts.order.ids, args.x]"
    shown = compile_expression(source).values_read({"facts": {"order": order}, "args": {}})

    assert list(shown.values()) == [5, "[redacted]", "x" * 200, ["(1 fields)"], "(50 items)", "(absent)"]
