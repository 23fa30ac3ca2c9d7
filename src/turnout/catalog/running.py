"""The sections of the configuration that connect a running assistant to the people and systems around it."""

from typing import Self

from pydantic import Field, model_validator

from turnout.catalog.base import Key, Name, Seconds, Section, Url


class NotifyConfig(Section):
    url: Url = Field(repr=False)
    """Gets a POST for each handoff, approval, unknown write and refused reply."""
    secret: Key
    """Signs each one, as Standard Webhooks specifies."""


class OperatorConfig(Section):
    key: Key
    """Signs this person in."""
    roles: list[str] = []
    """The roles in which they may approve calls."""


class McpServerConfig(Section):
    key: Key
    """The bearer token that an MCP client must send to `/mcp`."""
    sender: Name = "mcp"
    """The sender whose calls these are."""
    roles: list[str] = []


class TranscriptionConfig(Section):
    model: Name
    """A Whisper model, by name or folder. With `base_url`, that service's name for a model."""
    language: Name | None = None
    """Left out, it is detected in each note."""
    base_url: Url | None = Field(default=None, repr=False)
    """An OpenAI-compatible service. Left out, the model runs on this machine."""
    api_key: Key | None = None
    max_seconds: Seconds = 120
    """The longest note that is transcribed."""

    @model_validator(mode="after")
    def _key_has_a_service(self) -> Self:
        if self.api_key and not self.base_url:
            raise ValueError("api_key needs base_url, the address of the service that it is for")
        return self
