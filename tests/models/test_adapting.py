import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.providers import check_schema
from turnout.catalog import Tool
from turnout.models.names import tool_name
from turnout.models.tools import offer


def offered(properties, **schema):
    return offer(Tool("t", "s", "A tool.", {"type": "object", "properties": properties, **schema}))


def shown(schema, **root):
    return offered({"x": schema}, **root).definition.parameters_json_schema["properties"]["x"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sets(st.text("a._-1 ح", min_size=1, max_size=4) | st.text(min_size=1, max_size=90), min_size=2))
def test_names_are_valid_and_distinct(ids):
    names = set(map(tool_name, ids))
    assert len(names) == len(ids)
    assert all(re.fullmatch(r"[A-Za-z_][A-Za-z0-9_-]{0,63}", name) for name in names)


def test_ordinary_names_stay_readable():
    assert [tool_name("book"), tool_name("crm.find-user")] == ["book", "crm__find-user"]
    assert len({tool_name(tool_id) for tool_id in ("a.b", "a__b", "a_b", "a_.b", "a._b")}) == 5


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"type": "number", "exclusiveMinimum": 0}, {"type": "number", "description": "greater than 0"}),
        ({"type": "string", "pattern": r"\d+"}, {"type": "string", "description": r"matches \d+"}),
        ({"const": "a"}, {"type": "string", "enum": ["a"]}),
        ({"type": "integer", "enum": [1, 2]}, {"type": "integer", "description": "one of [1, 2]"}),
        ({"anyOf": [{"type": "string"}, {"type": "null"}]}, {"type": "string", "description": "may be null"}),
        ({"type": ["string", "integer"]}, {"anyOf": [{"type": "string"}, {"type": "integer"}]}),
        (
            {"enum": ["cut"], "x-labels": {"cut": {"en": ["trim"], "ar": ["حلاقة"]}}},
            {"type": "string", "enum": ["cut"], "description": "cut: trim, حلاقة"},
        ),
        (
            {"allOf": [{"properties": {"a": True}, "required": ["a"]}, {"properties": {"password": {}, "b": {}}}]},
            {"type": "object", "properties": {"a": {}, "b": {}}, "required": ["a"]},
        ),
    ],
)
def test_what_a_provider_may_refuse_is_put_in_words(schema, expected):
    assert shown(schema) == expected


def test_references_that_multiply_stay_small():
    node = {"$ref": "#/$defs/Node"}
    definition = {"anyOf": [node, {"properties": {f"p{number}": node for number in range(40)}}], "allOf": [node, node]}
    schema = shown(node, **{"$defs": {"Node": definition}})
    check_schema(schema)
    assert len(json.dumps(schema)) < 100_000


def test_a_model_need_not_invent_a_required_argument():
    schema = offered({"day": {"type": "string"}}, required=["day"]).definition.parameters_json_schema
    assert "required" not in schema
    assert "required" in schema["properties"]["day"]["description"]


def test_arguments_get_their_own_names_back_and_lose_idle_nulls():
    tool = offered({"filter[id]": {"type": "string"}, "day": {"type": "string"}, "note": {"type": ["string", "null"]}})
    [renamed] = tool.definition.parameters_json_schema["properties"].keys() - {"day", "note"}
    assert tool.restore({renamed: "7", "day": None, "note": None}) == {"filter[id]": "7", "note": None}
