"""The keys that add to a tool or a service, and what is said of mistakes in them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from jsonschema import Draft202012Validator

from turnout import ConfigError, tool
from turnout.catalog import assemble, load_config
from turnout.catalog.handoff import Hours
from turnout.catalog.services import Dependency
from turnout.tools.functions import FunctionTool

LINE = {"type": "object", "properties": {"sku": {"type": "string"}}}
SCHEMA = {
    "properties": {
        "reason": {"type": "string", "enum": ["late", "broken"], "maxLength": 9},
        "lines": {"anyOf": [{"type": "array", "items": {"$ref": "#/$defs/Line"}}, {"type": "null"}]},
        "spare": {"$ref": "#/$defs/Line"},
        "page": {"type": "integer", "minimum": 0},
        "cursor": {"type": "string"},
    },
    "$defs": {"Line": LINE},
}
ANSWER = {"examples": ["Do you deliver?"], "reply": "Yes."}


def catalog_of(service, *functions):
    loaded = load_config({"version": 1, "services": {"shop": service}})
    return assemble(loaded, [FunctionTool(function, 1000).found for function in functions])


def tool_with(**keys):
    declared = {"description": "T.", "input": SCHEMA, "http": {"path": "/t"}}
    return catalog_of({"tools": {"t": declared | keys, "list": declared}}).tools["t"]


def test_arguments_change_only_what_they_name():
    changes = {"title": {"en": "why", "ar": "السبب"}, "maxLength": None, "required": True}
    schema = tool_with(arguments={"reason": changes}).input
    assert schema["properties"]["reason"] == {"type": "string", "enum": ["late", "broken"], "x-title": changes["title"]}
    assert (schema["required"], schema["properties"]["page"]) == (["reason"], SCHEMA["properties"]["page"])


@pytest.mark.parametrize(
    "arguments", [{"lines[].sku": {"pattern": "^S"}}, {"lines": {"items": {"properties": {"sku": {"pattern": "^S"}}}}}]
)
def test_arguments_reach_through_references_and_leave_their_other_users_alone(arguments):
    is_valid = Draft202012Validator(tool_with(arguments=arguments).input).is_valid
    values = [{"lines": [{"sku": "S1"}]}, {"lines": None}, {"spare": {"sku": "x"}}, {"lines": [{"sku": "x"}]}]
    assert list(map(is_valid, values)) == [True, True, True, False]


def test_an_input_that_leaves_out_a_bound_argument_keeps_it_bound():
    def cancel(order: str, customer: str):
        """Cancel."""

    entry = {"input": {"properties": {"order": {"type": "string"}}}}
    catalog = catalog_of({"bind": {"customer": "sender.id", "other": "session.id"}, "tools": {"cancel": entry}}, cancel)
    assert catalog.targets["cancel"].bind == {"customer": "sender.id"}


def test_a_file_s_arguments_add_to_a_function_s():
    @tool(arguments={"order": {"title": "number"}})
    def cancel(order: str):
        """Cancel."""

    catalog = catalog_of({"tools": {"cancel": {"arguments": {"order": {"pattern": "^O"}}}}}, cancel)
    assert catalog.tools["cancel"].input["properties"]["order"] == {
        "type": "string",
        "title": "number",
        "pattern": "^O",
    }


def test_answers_and_documents_are_read_tools():
    entry = {"search_documents": {"examples": ["What is your policy?"]}}
    catalog = catalog_of({"answers": {"delivery": ANSWER}, "documents": "help", "tools": entry})
    assert {tool.id: (tool.kind, tool.effect, tool.confirm, len(tool.examples)) for tool in catalog.tools.values()} == {
        "shop.search_documents": ("documents", "read", False, 1),
        "delivery": ("answer", "read", False, 1),
    }


def test_a_user_s_own_tool_with_a_built_in_id_wins():
    own = {"description": "Mine.", "http": {"path": "/search"}}

    @tool(name="shop.search_documents")
    def search():
        """Mine."""

    for service, functions in [({"tools": {"shop.search_documents": own}}, []), ({}, [search])]:
        (only,) = catalog_of({"documents": "help", **service}, *functions).tools.values()
        assert (only.kind, only.description) == ("action", "Mine.")
    both = catalog_of({"documents": "help", "tools": {"search_documents": own}}).tools
    assert {name: tool.kind for name, tool in both.items()} == {
        "search_documents": "action",
        "shop.search_documents": "documents",
    }


@pytest.mark.parametrize(
    ("where", "admitted"),
    [
        ({"status": "Pending"}, [0]),
        ({"status": ["pending", "shipped"]}, [0, 1]),
        ({"paid": True, "status": "shipped"}, [1]),
        ({"box.size": "2"}, [0]),
        ({"tags": "gift"}, [1]),
        ({"paid": None}, [2]),
    ],
)
def test_where_admits_only_items_with_those_values(where, admitted):
    items = [
        {"status": "pending", "paid": True, "box": {"size": 2.0}},
        {"status": "SHIPPED", "paid": "true", "tags": ["gift", "big"]},
        {"status": "lost"},
    ]
    assert [n for n, item in enumerate(items) if Dependency(tool="t", where=where).admits(item)] == admitted


@pytest.mark.parametrize(
    ("pages", "arguments", "result", "following"),
    [
        ("page", {}, [1], {"page": 1}),
        ("page", {"page": 4, "reason": "late"}, {"data": [1]}, {"page": 5, "reason": "late"}),
        ("page", {}, {"data": []}, None),
        ("page", {}, {"data": [1], "has_more": False}, None),
        ({"param": "page", "counts": "items"}, {"page": 10}, [1, 2, 3], {"page": 13}),
        ({"param": "page", "next": "next"}, {}, {"data": [1], "next": "https://a.example/t?page=2&x=1"}, {"page": 2}),
        ({"param": "cursor", "next": "meta.next"}, {}, {"meta": {"next": "007"}}, {"cursor": "007"}),
        ({"param": "cursor", "next": "meta.next"}, {"cursor": "a"}, {"meta": {"next": "a"}}, None),
        ({"param": "cursor", "next": "meta.next"}, {}, {"meta": {"next": ""}}, None),
        ({"param": "cursor", "next": "data.-1.id"}, {}, {"data": [{"id": 1}, {"id": 2}]}, {"cursor": "2"}),
        ({"param": "cursor", "next": "data.-1.id"}, {}, {"data": [{"id": 1}], "has_more": False}, None),
    ],
)
def test_the_next_page_s_arguments(pages, arguments, result, following):
    assert tool_with(pages=pages).pages.following(arguments, result) == following


@pytest.mark.parametrize(
    ("hours", "moment", "opens"),
    [
        ("09:00-17:00", "2030-05-01T09:00", "2030-05-01T09:00"),
        ("09:00-17:00", "2030-05-01T17:00", "2030-05-02T09:00"),
        ("9:00 - 12:00, 14:00 - 18:00", "2030-05-01T12:30", "2030-05-01T14:00"),
        ({"Sun-Thu": "09:00-17:00"}, "2030-05-02T18:00", "2030-05-05T09:00"),
        ({"mon-sun": "00:00-24:00", "thursday": "closed"}, "2030-05-02T10:00", "2030-05-03T00:00"),
        ({"wed": ["22:00-02:00"]}, "2030-05-02T01:00", "2030-05-02T01:00"),
        ({"wed": "09:00-10:00"}, "2030-05-01T11:00", "2030-05-08T09:00"),
        ("09:00-17:00", "2030-03-30T20:00", "2030-03-31T09:00"),  # The clocks go forward in that night.
    ],
)
def test_the_next_opening(hours, moment, opens):
    moment, opens = (datetime.fromisoformat(it).replace(tzinfo=ZoneInfo("Europe/London")) for it in (moment, opens))
    assert Hours(hours).next_open(moment) == opens


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arguments": {"reasn": {}}}, "arguments: there is no argument 'reasn'; did you mean 'reason'?"),
        (
            {"arguments": {"lines.sku": {}}},
            "arguments: there is no argument 'sku'; write [] after the name of an array",
        ),
        ({"depends": {"lines[].sk": "list"}}, "depends: there is no argument 'sk'; did you mean 'sku'?"),
        ({"pages": "page", "bind": {"page": {"value": 1}}}, "pages.param: there is no argument 'page'"),
        ({"pages": "page", "effect": "Write"}, "pages: only a read has pages"),
        ({"title": ["a"]}, "title: expected text or keys and values here"),
        ({"title": {"fr": "Oui"}}, "title.fr: expected 'en' or 'ar' here"),
        ({"title": {"en": "Yes", "we do": None}}, "title.we do: unknown key; within { }, text that has a comma needs"),
    ],
)
def test_a_mistake_in_a_tool_gets_one_line(keys, message):
    with pytest.raises(ConfigError) as raised:
        tool_with(**keys)
    (line,) = raised.value.message.splitlines()
    assert line.startswith(f"configuration: services.shop.tools.t.{message}")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"handoff": {"hours": "9-5"}}, "handoff.hours: '9-5' is not a span of time"),
        ({"handoff": {"hours": {"mun": "09:00-17:00"}}}, "handoff.hours: 'mun' is not a day"),
        ({"handoff": {"hours": {"mon": "closed"}}}, "handoff.hours: no day has any hours"),
        ({"notify": {"url": "desk.example", "secret": "s"}}, "notify.url: expected an address"),
        ({"operators": {"a": {"key": "k"}, "b": {"key": "k\n"}}}, "operators: 'a' and 'b' have the same key"),
        ({"mcp_server": {"key": "k", "roles": ["x"]}, "roles": {}}, "mcp_server.roles: there is no role 'x'"),
        ({"services": {"s": {"answers": {"a": ANSWER | {"reply": " "}}}}}, "services.s.answers.a.reply: is empty"),
        ({"services": {s: {"answers": {"a": ANSWER}} for s in "st"}}, "services.t.answers.a: the id is already used"),
        (
            {"services": {"s": {"limits": {"breaker": {"failure": 2}}}}},
            "services.s.limits.breaker.failure: unknown key",
        ),
        ({"limits": {"tools": 0}, "services": {"s": {"tools": {"t": {}}}}}, "limits.tools: Input should be greater"),
        ({"limits": {"tools": "1"}, "services": {"s": {"tools": {"t": 1, "u": 2}}}}, "more than 1 tools"),
    ],
)
def test_a_mistake_in_a_section_gets_one_line(keys, message):
    with pytest.raises(ConfigError) as raised:
        assemble(load_config({"version": 1, **keys}))
    (line,) = raised.value.message.splitlines()
    assert line.startswith(f"configuration: {message}")


def test_a_command_that_serves_nothing_needs_none_of_the_server_s_variables():
    config = {
        "version": 1,
        "notify": {"url": "${UNSET}", "secret": "${UNSET}"},
        "operators": {"a": {"key": "${UNSET}"}},
    }
    assert load_config(config, for_calls=False).config.notify
