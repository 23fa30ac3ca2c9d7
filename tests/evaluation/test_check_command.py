import pytest

from tests.support.routing import office

PING = {"description": "Ping a host.", "http": {"path": "/ping"}}
HOST = {"properties": {"host": {"type": "string"}}, "required": ["host"]}
SECRET = {"properties": {"password": {"type": "string"}}, "required": ["password"]}


def network(tool, **more):
    services = {"net": {"base_url": "http://127.0.0.1:9", "tools": {"ping": PING | tool}}}
    return {"version": 1, "routing": {"encoder": "none"}, "services": services} | more


def test_a_sound_file_lists_its_tools_without_their_bound_arguments(turnout):
    config = network({"input": SECRET, "bind": {"password": {"value": "hunter2"}}})
    schema = {"type": "object", "properties": {}, "required": []}
    tool = {"id": "ping", "service": "net", "effect": "read", "input_schema": schema}
    assert turnout("check", config, "--json").json() == {"tools": [tool], "warnings": []}
    assert turnout("check", config).out == "turnout.json is valid: 1 service, 1 tool, 0 warnings\n"


@pytest.mark.parametrize(
    ("config", "warning"),
    [
        (network({"input": SECRET}), "'password' is sensitive"),
        (network({"input": {"properties": {"login": SECRET}, "required": ["login"]}}), "'login.password' is sensitive"),
        (network({"input": {"properties": {"host": {"type": "text"}}}}), "input.properties.host.type is not valid"),
        (network({"input": {"required": ["host"]}}), "requires 'host', which is not among"),
        (network({"input": HOST, "examples": [{"text": "a", "arguments": {"host": 1}}]}), "examples.0 does not fit"),
        (network({"input": HOST, "examples": [{"text": "a", "arguments": {"hots": "a"}}]}), "gives 'hots'"),
        (network({"http": {"path": "/ping/{host}"}}), "no argument fills {host}"),
        (network({"http": {"path": "/{host}"}, "input": HOST | {"required": []}}), "list it under 'required'"),
        (network({"http": None}), "has no 'http'"),
        (network({}, services={"net": {"tools": {"ping": PING}}}), "base_url: its tools need an address"),
        (network({}, roles={"guest": []}), "services.net: no role permits it"),
        (network({}, routing={"encoder": "none", "recall": {"max_chars": 5}}), "routing.recall.max_chars"),
    ],
)
def test_what_is_likely_to_go_wrong_is_a_warning(turnout, config, warning):
    ran = turnout("check", config, "--json")
    (found,) = ran.json()["warnings"]
    assert warning in found
    assert found in ran.err


def test_tools_that_are_too_alike_are_a_warning(turnout):
    config = network({})
    config["services"]["net"]["tools"] |= {"ping_2": PING, "reboot": PING | {"description": "Restart the router."}}
    (found,) = turnout("check", config, "--json").json()["warnings"]
    assert "'ping' and 'ping_2' are too alike" in found


@pytest.mark.parametrize(
    ("config", "problem"),
    [
        (office() | {"services": {"a": {"aliases": ["x"]}, "b": {"aliases": ["X"]}}}, "services.b: the handle 'X'"),
        (office() | {"services": {"a": {"requires": ["b"]}}}, "services.a.requires: there is no service 'b'"),
        (office() | {"roles": {"staff": ["wicki"]}}, "roles.staff: there is no service or tool 'wicki'"),
        (office(rules=[{"match": "a", "services": ["wicki"]}]), "routing.rules.0.services: there is no service"),
        (office(rules=[{"match": "[a", "services": ["wiki"]}]), "routing.rules.0.match: not a valid regular"),
        (office() | {"services": {"a": {"base_url": "${UNSET_URL}"}}}, "services.a.base_url: the environment variable"),
    ],
)
def test_a_mistake_exits_2_and_names_the_file_and_the_key(turnout, config, problem):
    ran = turnout("check", config)
    assert (ran.code, ran.out) == (2, "")
    assert f"turnout.json: {problem}" in ran.err
