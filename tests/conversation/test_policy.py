import pytest

from turnout.catalog.queue import QueueConfig
from turnout.conversation.policy import Policy, resolve

PLATFORM = {"mode": "steer", "debounce_ms": 500, "debounce_max_ms": 900, "steer_join": "Also: %{message}"}


@pytest.mark.parametrize(
    ("key", "stated", "in_force"),
    [
        ("mode", None, "followup"),
        ("mode", "  ", "followup"),
        ("mode", " COLLECT ", "collect"),
        ("debounce_ms", None, 0),
        ("debounce_ms", 0, 0),
        ("debounce_ms", -5, 0),
        ("debounce_max_ms", None, 10_000),
        ("debounce_max_ms", -1, 10_000),
        ("steer_max_messages", None, 0),
        ("steer_max_messages", -1, 0),
        ("steer_join", None, None),
    ],
)
def test_a_key_that_is_present_stops_the_search(key, stated, in_force):
    agent = QueueConfig.model_validate({key: stated}).stated()
    policy, sources = resolve({"agent": agent, "platform": PLATFORM})
    assert (getattr(policy, key), sources[key]) == (in_force, "agent")


def test_each_key_comes_from_the_first_layer_that_has_it():
    policy, sources = resolve({"session": {"mode": "collect"}, "agent": {"debounce_ms": 7}, "platform": PLATFORM})
    assert policy == Policy("collect", 7, 900, 5, "Also: %{message}")
    assert list(sources.values()) == ["session", "agent", "platform", "default", "platform"]
