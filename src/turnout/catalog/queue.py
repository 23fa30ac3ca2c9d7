"""One layer of the queue policy, as a file or an operator states it."""

from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import BeforeValidator, ConfigDict, field_validator

from turnout.catalog.base import Section

Mode: TypeAlias = Literal["followup", "collect", "steer", "interrupt"]
MODES: tuple[Mode, ...] = get_args(Mode)
PLACEHOLDER = "%{message}"


def read_mode(value: object) -> Mode | None:
    if value is None:
        return None
    name = str(value).strip().lower() or "followup"
    for mode in MODES:
        if name == mode:
            return mode
    raise ValueError(f"{value!r} is not a queue mode; use one of {', '.join(MODES)}")


class QueueConfig(Section):
    """A key that is present overrides the layers below it, even when it is null or 0."""

    model_config = ConfigDict(defer_build=False)  # It is a request's body too, and FastAPI warns of a deferred one.

    mode: Annotated[Mode | None, BeforeValidator(read_mode)] = None
    """What happens to a message that finds its session busy."""
    debounce_ms: int | None = None
    """Quiet time before a turn starts, in every mode but followup."""
    debounce_max_ms: int | None = None
    """The longest that debouncing may hold the first message."""
    steer_max_messages: int | None = None
    """How many messages one turn may absorb."""
    steer_join: str | None = None
    """Frames a steering message for the model; must contain %{message}."""

    @field_validator("steer_join")
    @classmethod
    def _has_placeholder(cls, value: str | None) -> str | None:
        if value is not None and PLACEHOLDER not in value:
            raise ValueError(f"must contain {PLACEHOLDER}, where the person's text goes")
        return value

    def stated(self) -> dict[str, object]:
        return self.model_dump(exclude_unset=True)
