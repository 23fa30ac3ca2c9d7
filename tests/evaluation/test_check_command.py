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


def shop(tools, **more):
    tools = {
        name: {"description": name.replace("_", " "), "http": {"path": "/"}, **keys} for name, keys in tools.items()
    }
    return network({}, services={"shop": {"base_url": "http://127.0.0.1:9", "tools": tools, **more}})


def taking(*names, **schema):
    return {"properties": {name: {"type": "string", **schema} for name in names}, "required": list(names)}


ORDERS = {"examples": ["What have I bought?"]}
CANCEL = {"examples": ["I no longer want it"], "input": taking("order_id")}
LOOKED_UP = CANCEL | {"depends": {"order_id": {"tool": "list_orders", "where": {"status": "new"}}}}
TITLE = {"en": "Cancel", "ar": "إلغاء"}
RIVALS = [f"{verb} my parcel delivery" for verb in ("track", "find", "follow")]


@pytest.mark.parametrize(
    ("orders", "cancel", "advice"),
    [
        (ORDERS, LOOKED_UP, None),
        ({}, LOOKED_UP, "as people would write them: list_orders"),
        ({"examples": ["What have I bought?", "ماذا اشتريت؟"]}, LOOKED_UP, "in 'ar', so give these some too: cancel"),
        (ORDERS, CANCEL, 'add depends: {"order_id": list_orders} to cancel'),
        (ORDERS, CANCEL | {"examples": ["Drop 1042"]}, None),
        (ORDERS, {"examples": ["Drop 1042"], "input": taking("order", format="uuid")}, "unlikely to know 'order'"),
        (ORDERS, CANCEL | {"input": taking("customerId")}, "add bind: {customerId: sender.id} to cancel"),
        (ORDERS | {"input": {"properties": {"page": {}}}}, LOOKED_UP, "give it pages: {param: page}"),
        (
            {"examples": ["What have I bought?", "ماذا اشتريت؟"]},
            {
                "examples": ["Drop it", "ألغ الطلب"],
                "title": TITLE,
                "input": taking("why", enum=["too_late", "mistake"]),
            },
            "cannot choose 'why' in 'ar'",
        ),
        ({"examples": RIVALS}, {"examples": [f"{text} today" for text in RIVALS]}, "will be confused"),
    ],
)
def test_it_says_what_to_add_next(turnout, orders, cancel, advice):
    ran = turnout("check", shop({"list_orders": orders, "cancel": cancel}), "--json")
    assert [advice in line and f"next: {line}" in ran.err for line in ran.json().get("advice", [])] == [True] * bool(
        advice
    )
    assert ran.json()["warnings"] == []


@pytest.mark.parametrize(
    ("config", "warning"),
    [
        (shop({"list_orders": {"fields": ["id", "total"]}, "cancel": LOOKED_UP}), "where needs 'status'"),
        (
            shop({"list_orders": {}, "cancel": LOOKED_UP}) | {"roles": {"guest": ["cancel"]}},
            "not its lookup list_orders",
        ),
        (shop({"hours": {}}, auth={"bearer": "${UNSET:-}"}), "services.shop.auth: the secret is empty"),
        (shop({"pay": {"input": taking("iban")}}) | {"privacy": {"mask": ["iban"]}}, "privacy.mask hides"),
    ],
)
def test_what_cannot_work_as_written_is_a_warning(turnout, config, warning):
    (found,) = turnout("check", config, "--json").json()["warnings"]
    assert warning in found


def test_a_plugin_s_functions_are_checked_too(turnout, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "checked_plugin.py").write_text("def ping(host: str): ...\ntools = [ping]")
    ran = turnout("check", network({"http": None}), "--plugin", "checked_plugin.py", "--json").json()
    assert (ran["warnings"], ran["tools"][0]["input_schema"]["required"]) == ([], ["host"])
