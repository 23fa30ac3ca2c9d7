from datetime import UTC, datetime

import pytest

from turnout import Call, Sender
from turnout.catalog import assemble, load_config
from turnout.conversation import guard
from turnout.conversation.transcript import Transcript

SCHEMA = {
    "properties": {
        "date": {"type": "string", "format": "date"},
        "code": {"type": "string", "pattern": r"^B-\d+$"},
        "slow": {"type": "string", "pattern": "^(a|aa)+$"},
        "seats": {"type": "integer", "exclusiveMinimum": 0},
        "note": {"type": ["string", "null"]},
        "guests": {"type": "array", "items": {"properties": {"name": {}, "age": {}}, "required": ["name"]}},
        "extras": {"type": "object"},
        "remote": {"$ref": "http://127.0.0.1:9/schema.json"},
        "page_token": {"type": "string"},
    },
    "required": ["date"],
}
TOOLS = {
    "book": {"description": "Book", "input": SCHEMA, "bind": {"customer": "sender.id"}},
    "open": {"description": "Any", "input": {"additionalProperties": True}, "bind": {"customer": "sender.id"}},
    "login": {"description": "Log in", "input": {"properties": {"password": {}}, "required": ["password"]}},
    "refund": {"description": "Refund"},
}
CONFIG = {"version": 1, "roles": {"guest": ["book", "open", "login"]}, "services": {"salon": {"tools": TOOLS}}}
CATALOG = assemble(load_config(CONFIG))
DAY = {"date": "2027-01-03"}


def judge(tool, arguments, identity="dana", **options):
    who = CATALOG.permissions(["guest"]), Sender("dana", ["guest"]), lambda _: identity
    given = guard.Circumstances(CATALOG, *who, Transcript(4), datetime(2027, 1, 1, tzinfo=UTC), "en", 8, **options)
    judging = guard.judge([Call(tool, arguments)], given)
    try:
        while True:
            next(judging)  # No write is unknown.
    except StopIteration as judged:
        return judged.value[0]


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("nothing", {}, "TOOL_NOT_FOUND"),
        ("refund", {}, "TOOL_NOT_PERMITTED"),
        ("book", {**DAY, "colour": "red"}, "ARGUMENT_UNKNOWN"),
        ("book", {**DAY, "guests": [{"name": "a", "admin": True}]}, "ARGUMENT_UNKNOWN"),
        ("book", {**DAY, "customer": "someone else"}, "ARGUMENT_UNKNOWN"),
        ("open", {"customer": "someone else"}, "ARGUMENT_UNKNOWN"),
        ("book", {**DAY, "extras": {"list": [{"apiKey": "hunter2"}]}}, "ARGUMENT_SENSITIVE"),
        ("login", {}, "ARGUMENT_SENSITIVE"),
        ("book", {"date": "2027-02-30"}, "ARGUMENT_INVALID"),
        ("book", {"seats": 0}, "ARGUMENT_INVALID"),
        ("book", {"code": "B-1\n"}, "ARGUMENT_INVALID"),
        ("book", {"code": "B-١"}, "ARGUMENT_INVALID"),
        ("book", {"slow": "a" * 200 + "b"}, "ARGUMENT_INVALID"),
        ("book", {"remote": 1}, "ARGUMENT_INVALID"),
        ("open", {"value": float("nan")}, "ARGUMENT_INVALID"),
        ("open", {"value": "\ud800"}, "ARGUMENT_INVALID"),
        ("open", ["not", "an", "object"], "ARGUMENT_INVALID"),
    ],
)
def test_what_is_rejected(tool, arguments, code):
    judged = judge(tool, arguments)
    assert (judged.judgement, judged.problem.code) == ("rejected", code)
    assert "hunter2" not in repr(judged)


def test_only_candidates_may_be_called():
    assert judge("book", DAY, offered={"open"}).problem.code == "TOOL_NOT_OFFERED"


def test_a_whole_write_needs_confirmation_and_a_partial_one_input():
    assert judge("book", {**DAY, "page_token": "p2", "code": "B-12"}).judgement == "confirm"
    assert judge("book", DAY, stage="invoked").judgement == "run"
    assert judge("book", {"guests": [{"age": 3}]}).missing == ("guests.0.name", "date")
    assert judge("book", DAY, unclear=["seats"]).missing == ("seats",)


def test_null_means_not_given_unless_the_schema_allows_it():
    judged = judge("book", {"date": None, "seats": None, "note": None})
    assert (judged.arguments, judged.missing) == ({"note": None}, ("date",))


def test_writes_are_equal_by_value_and_by_whom_they_are_for():
    def fingerprint(arguments, identity="dana"):
        return judge("open", arguments, identity).fingerprint

    assert fingerprint({"a": 5, "b": 1}) == fingerprint({"b": 1, "a": 5.0})
    assert len({fingerprint({"a": 5}), fingerprint({"a": 6}), fingerprint({"a": 5}, "omar")}) == 3
