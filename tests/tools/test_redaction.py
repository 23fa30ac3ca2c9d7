from turnout.catalog.catalog import Target
from turnout.catalog.services import ServiceConfig, ToolConfig
from turnout.tools.redaction import MAX_ERROR_CHARS, Redactor, configured_secrets


def test_secrets_are_found_in_a_server_s_command_and_environment():
    command = ["serve", "--api-key", "one", "--token=two", "folder", "postgres://me:three@db/x", "--zone", "UTC"]
    service = ServiceConfig(
        mcp={"command": command, "env": {"SHOP_KEY": "four", "GIT_AUTHOR": "me", "DATA_PATH": "/d"}}
    )
    assert set(configured_secrets(service, Target(ToolConfig(), {}))) == {"one", "two", "three", "four"}


def test_a_short_secret_is_removed_only_where_it_stands_alone():
    assert Redactor(["cat"], {}).result("cat, category") == "[redacted], category"


def test_only_the_bound_value_is_an_echo():
    redactor = Redactor([], {"user": "7", "live": True})
    assert redactor.result([{"user": 7, "live": True}, {"user": 8, "live": False}]) == [{}, {"user": 8, "live": False}]


def test_shortening_an_error_leaves_no_part_of_a_secret():
    message = Redactor(["a-long-secret-value"], {}).error("x" * (MAX_ERROR_CHARS - 8) + "a-long-secret-value")
    assert len(message) == MAX_ERROR_CHARS
    assert "a-long" not in message


def test_a_bound_value_that_comes_back_as_an_id_is_an_echo():
    assert Redactor([], {"customer": "u1"}).result({"id": "u1", "customer_id": "u1", "customerId": "u1"}) == {
        "id": "u1"
    }
