"""The queue policy in force for one message, and the layers that it comes from."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from turnout.catalog.queue import PLACEHOLDER, Mode


@dataclass(frozen=True, slots=True)
class Policy:
    mode: Mode = "followup"
    debounce_ms: int = 0
    debounce_max_ms: int = 10_000
    steer_max_messages: int = 5  # Each steer delays the reply; past this, a message waits for its own turn.
    steer_join: str | None = None

    def frame(self, text: str) -> str | None:
        return self.steer_join and self.steer_join.replace(PLACEHOLDER, text)


_DEFAULTS = asdict(Policy())


def resolve(layers: Mapping[str, Mapping[str, Any]]) -> tuple[Policy, dict[str, str]]:
    """The policy, and the name of the layer that gave each key. `layers` runs from the most specific to the least.

    A key that is present stops the search even when it is null, which is how a layer switches something off.
    """
    stated, sources = dict(_DEFAULTS), dict.fromkeys(_DEFAULTS, "default")
    for name, layer in reversed(list(layers.items())):
        stated.update(layer)
        sources.update(dict.fromkeys(layer, name))
    policy = Policy(
        mode=stated["mode"] or _DEFAULTS["mode"],
        debounce_ms=max(stated["debounce_ms"] or 0, 0),
        debounce_max_ms=max(stated["debounce_max_ms"] or 0, 0) or _DEFAULTS["debounce_max_ms"],
        steer_max_messages=max(stated["steer_max_messages"] or 0, 0),
        steer_join=stated["steer_join"],
    )
    return policy, sources
