"""Imported operations, as their server receives them."""

import json
from email import message_from_bytes

import pytest
from jsonschema import Draft202012Validator

from tests.support.api import CALLER, Answer, Api, toolbox_for
from tests.support.specs import NUMBER, TEXT, operation, record, ref, write_spec


async def sent(spec, arguments, **service):
    """The tool `op`, and the request that these arguments become. They must be valid for it."""
    async with Api() as api, toolbox_for({"openapi": spec, "base_url": api.url, **service}) as toolbox:
        tool = toolbox.catalog.tools["api.op"]
        Draft202012Validator.check_schema(tool.input)
        Draft202012Validator(json.loads(json.dumps(tool.input))).validate(arguments)
        assert arguments.keys() <= tool.input["properties"].keys()
        await toolbox.call("api.op", arguments, CALLER)
    return tool, api.requests[0]


async def test_recursive_schemas_import_and_nested_values_arrive_unchanged(tmp_path):
    schemas = {
        "Category": record("name", name=TEXT, parent=ref("Category")),
        "Booking": record(customer=ref("Customer"), category=ref("Category")),
        "Customer": record(bookings={"type": "array", "items": ref("Booking")}),
    }
    spec = write_spec(tmp_path, {"/b": {"post": operation("op", ref("Booking"))}}, schemas)
    category = {"name": "a", "parent": {"name": "b", "parent": {"name": "c"}}}
    arguments = {"category": category, "customer": {"bookings": [{"customer": {"bookings": []}}]}}
    tool, request = await sent(spec, arguments)
    assert request.json == arguments
    category["parent"]["parent"]["name"] = 5
    assert not Draft202012Validator(tool.input).is_valid(arguments)


async def test_inputs_of_the_same_name_stay_apart(tmp_path):
    parameters = [{"name": "id", "in": place, "schema": TEXT} for place in ("query", "path")]
    spec = write_spec(
        tmp_path, {"/bookings/{id}": {"parameters": parameters, "put": operation("op", record(id=NUMBER))}}
    )
    _, request = await sent(spec, {"id": "B-1042", "body_id": 7, "query_id": "q"})
    assert (request.target, request.json) == ("/bookings/B-1042?id=q", {"id": 7})
    tool, request = await sent(spec, {}, bind={"id": "sender.id"})
    assert (tool.input["properties"], request.json) == ({}, {"id": "customer-7"})


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "array", "items": NUMBER}, [1, 2]),
        ({"type": "object"}, {"any": "thing"}),
        ({"oneOf": [record("a", a=TEXT), record("b", b=TEXT)]}, {"b": "x"}),
        ({"type": "string", "nullable": True}, None),
    ],
)
async def test_a_body_with_no_plain_fields_is_one_argument_sent_bare(tmp_path, schema, value):
    tool, request = await sent(write_spec(tmp_path, {"/x": {"put": operation("op", schema)}}), {"body": value})
    assert (tool.input["required"], request.json) == (["body"], value)


async def test_a_binding_wins_inside_a_whole_body(tmp_path):
    schema = {"oneOf": [record("a", a=TEXT, owner=TEXT), record("b", b=TEXT)]}
    spec = write_spec(tmp_path, {"/x": {"put": operation("op", schema)}})
    _, request = await sent(spec, {"body": {"a": "x", "owner": "someone else"}}, bind={"owner": "sender.id"})
    assert (request.target, request.json) == ("/x", {"a": "x", "owner": "customer-7"})


async def test_a_composed_body_keeps_all_its_fields(tmp_path):
    body = {"allOf": [ref("Slot"), record("service", service=TEXT, note={"type": "string", "nullable": True})]}
    slot = record("date", "time", "id", date=TEXT, time=TEXT, id={"type": "integer", "readOnly": True})
    spec = write_spec(tmp_path, {"/b": {"post": operation("op", body)}}, {"Slot": slot})
    arguments = {"date": "2027-01-03", "time": "10:00", "service": "haircut", "note": None}
    tool, request = await sent(spec, arguments)
    assert (list(tool.input["properties"]), tool.input["required"]) == (list(arguments), ["date", "time", "service"])
    assert request.json == arguments


@pytest.mark.parametrize(
    ("media", "schema", "arguments", "body"),
    [
        (
            "application/x-www-form-urlencoded",
            record(to=TEXT, tags={"type": "array"}, meta={"type": "object"}),
            {"to": "+1 &", "tags": ["a", "b"], "meta": {"a": 1}},
            b"to=%2B1%20%26&tags=a&tags=b&meta=%7B%22a%22%3A1%7D",
        ),
        ("text/plain", TEXT, {"body": "مرحبا"}, "مرحبا".encode()),
        ("text/plain", {"type": "boolean"}, {"body": True}, b"true"),
        ("application/octet-stream", {"type": "string", "format": "binary"}, {"body": "abc"}, b"abc"),
        ("application/xml", record(a=TEXT), {"body": "<a/>"}, b"<a/>"),
        ("application/merge-patch+json", record(a=TEXT), {}, b"{}"),
    ],
)
async def test_other_kinds_of_body(tmp_path, media, schema, arguments, body):
    _, request = await sent(write_spec(tmp_path, {"/x": {"delete": operation("op", schema, media=media)}}), arguments)
    assert (request.headers["content-type"], request.body) == (media, body)


async def test_a_multipart_body(tmp_path):
    schema = record(note=TEXT, file={"type": "string", "format": "binary"}, meta={"type": "object"})
    spec = write_spec(tmp_path, {"/x": {"post": operation("op", schema, media="multipart/form-data")}})
    _, request = await sent(spec, {"note": "hi", "file": "abc", "meta": {"a": 1}})
    form = message_from_bytes(f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode() + request.body)
    assert [(part.get_filename(), part.get_content_type(), part.get_payload()) for part in form.get_payload()] == [
        (None, "text/plain", "hi"),
        ("file", "application/octet-stream", "abc"),
        (None, "application/json", '{"a":1}'),
    ]


async def test_parameters_keep_their_places_and_credentials_are_no_arguments(tmp_path):
    shared = [{"name": "ids", "in": "query", "schema": TEXT}, {"name": "X-Key", "in": "header", "required": True}]
    own = [
        {"name": "ids", "in": "query", "schema": {"type": "array"}, "explode": False},
        {"name": "where", "in": "query", "content": {"application/json": {"schema": {"type": "object"}}}},
        {"$ref": "#/components/parameters/theme"},
        {"name": "Authorization", "in": "header"},
    ]
    components = {
        "parameters": {"theme": {"name": "theme", "in": "cookie", "schema": TEXT}},
        "securitySchemes": {"key": {"type": "apiKey", "in": "query", "name": "appid"}},
    }
    paths = {"/x": {"parameters": shared, "post": operation("op", parameters=own)}}
    service = {"auth": {"header": "x-key", "value": "k"}, "bind": {"appid": {"value": "7"}, "other": "sender.id"}}
    arguments = {"ids": [1, 2], "where": {"a": 1}, "theme": "dark"}
    tool, request = await sent(write_spec(tmp_path, paths, components=components), arguments, **service)
    assert list(tool.input["properties"]) == list(arguments)
    assert (request.target, request.body) == ("/x?ids=1,2&where=%7B%22a%22%3A1%7D&appid=7", b"")
    assert (request.headers["cookie"], request.headers["x-key"]) == ("theme=dark", "k")


@pytest.mark.parametrize(
    ("server", "base_url", "target"),
    [
        ("URL/{version}", None, "/v2/x"),
        ("/api", "URL", "/api/x"),
        ("/api", "URL/own", "/own/x"),
        ("URL/a", "URL", "/x"),
    ],
)
async def test_servers_and_base_paths(tmp_path, server, base_url, target):
    async with Api() as api:
        servers = [{"url": server.replace("URL", api.url), "variables": {"version": {"default": "v2"}}}]
        spec = write_spec(tmp_path, {"/x": {"get": operation("op")}}, servers=servers)
        async with toolbox_for({"openapi": spec, "base_url": base_url and base_url.replace("URL", api.url)}) as toolbox:
            await toolbox.call("api.op", {}, CALLER)
    assert api.requests[0].target == target


@pytest.mark.parametrize(
    ("media", "result"), [("text/csv", "a,b"), ("image/png", {"content_type": "image/png", "bytes": 3})]
)
async def test_an_operation_may_answer_with_text_or_a_file(tmp_path, media, result):
    spec = write_spec(tmp_path, {"/x": {"get": operation("op", responses={"200": {"content": {media: {}}}})}})
    answer = Answer(200, b"a,b", {"Content-Type": media})
    async with Api(answer) as api, toolbox_for({"openapi": spec, "base_url": api.url}) as toolbox:
        assert await toolbox.call("api.op", {}, CALLER) == result
    assert api.requests[0].headers["accept"] == media
