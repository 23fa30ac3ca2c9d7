"""The bodies and parameters of the HTTP API."""

from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote

from fastapi import Depends, Query, Request
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, model_validator

from turnout.records import Sender
from turnout.runtime.runtime import Runtime
from turnout.server.attachment_shapes import AttachmentBody


async def _runtime(request: Request) -> Any:
    return request.app.state.runtime


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]
Id = Annotated[str, AfterValidator(unquote)]
"""A path parameter."""
Limit = Annotated[int, Query(ge=1, le=10_000)]
Eraser = Annotated[str | None, Query(description="With the application's key: who erases, for the record.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class SenderBody(Body):
    id: str
    roles: list[str] | None = None

    def as_sender(self) -> Sender:
        return Sender(self.id, self.roles or ())


class MessageBody(Body):
    text: str = ""
    """May be left out if there are attachments."""
    message_id: str | None = None
    """Makes the request safe to repeat."""
    sender: SenderBody | None = None
    chips: list[str] | None = None
    agent: str | None = None
    reply_to: str | None = None
    """The id of the confirmation whose button was pressed."""
    sent_at: AwareDatetime | None = None
    attachments: list[AttachmentBody] | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if "text" not in self.model_fields_set and not self.attachments:
            raise ValueError("text is required, unless there are attachments")
        return self

    def as_sender(self) -> Sender | None:
        return self.sender.as_sender() if self.sender else None


class SessionBody(Body):
    """A key that is left out stays as it is. Null unpins it."""

    queue_mode: str | None = None
    timezone: str | None = None
    paused: bool = False
    by: str | None = None
    """The operator who does this, for the record."""


class ForkBody(Body):
    session_id: str | None = None
    """The new session's id. Left out, one is made."""


class Fork(BaseModel):
    session_id: str


class SettleBody(Body):
    outcome: Literal["ok", "failed"]
    by: str | None = None
    """With the application's key: who found it out. Another key names its own holder."""


class ApprovalBody(Body):
    decision: Literal["approve", "reject"]
    by: SenderBody | None = None
    """Needed with the application's key."""
    reason: str | None = None
    """Of a rejection. The customer is told it."""


class ServedEvent(BaseModel):
    """The other keys depend on `type`."""

    model_config = ConfigDict(extra="allow")

    id: int
    type: str
    at: str


class Reloaded(BaseModel):
    config_hash: str


class Health(BaseModel):
    ready: bool
    parts: dict[str, Literal["up", "down"]]
    reasons: dict[str, str] | None = None
    config_hash: str
