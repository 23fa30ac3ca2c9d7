import pytest

from turnout.catalog.catalog import Target
from turnout.catalog.services import ServiceConfig, ToolConfig
from turnout.tools.redaction import MAX_ERROR_CHARS, Redactor, configured_secrets, hidden_values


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


@pytest.mark.parametrize(
    ("result", "shown"),
    [
        ({"api_key": ["K"]}, {"api_key": ["[redacted]"]}),
        ({"password": {"value": "K", "set": True}}, {"password": {"value": "[redacted]", "set": True}}),
        ({"secrets": [{"id": 1, "anything": {"at": "K"}}]}, {"secrets": [{"id": 1, "anything": {"at": "[redacted]"}}]}),
        ({"passcode": 481516, "tokens": 2342}, {"passcode": "[redacted]", "tokens": 2342}),
        (
            {"authorizations": [{"id": "a1", "shop": "Café", "value": "K"}]},
            {"authorizations": [{"id": "a1", "shop": "Café", "value": "[redacted]"}]},
        ),
    ],
)
def test_a_secret_is_redacted_at_any_depth_under_its_name(result, shown):
    assert Redactor([], {}).result(result) == shown


@pytest.mark.parametrize(
    ("name", "binding", "text", "shown"),
    [
        ("tenant", {"value": "acme"}, "Sent for acme, not acmeville", "Sent for [redacted], not acmeville"),
        ("branch", {"value": 2030}, "Branch 2030 opens on 2030-01-02", "Branch [redacted] opens on 2030-01-02"),
        ("currency", {"value": "AED"}, "20 AED", "20 AED"),
        ("plan", {"value": "gold"}, "The gold plan", "The gold plan"),
        ("currency", {"value": "AED", "secret": True}, "20 AED", "20 [redacted]"),
        ("shop", {"value": "The Corner Shop", "secret": False}, "At The Corner Shop", "At The Corner Shop"),
    ],
)
def test_a_fixed_value_is_hidden_within_text_unless_it_is_a_plain_setting(name, binding, text, shown):
    config = ToolConfig(input={"properties": {"plan": {"enum": ["gold", "silver"]}}}, bind={name: binding})
    target = Target(config, config.bind)
    redactor = Redactor(configured_secrets(ServiceConfig(), target), {}, short_values=list(hidden_values(target)))
    assert redactor.result({"note": text}) == {"note": shown}
