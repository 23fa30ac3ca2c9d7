"""What the toolbox and its three kinds of backend share."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from turnout.catalog.catalog import Target, Tool
from turnout.catalog.services import Auth
from turnout.errors import Code, ToolError


@dataclass(frozen=True, slots=True)
class Caller:
    """The trusted context of one call. A Python tool gets it through a parameter of this type."""

    session_id: str | None = None
    sender_id: str | None = None
    roles: Sequence[str] = ()
    idempotency_key: str | None = None
    """The same on every attempt at this call."""


@dataclass(slots=True, repr=False)
class Dispatch:
    """One call, and how far it got. A timeout can cut a backend off anywhere, so it notes its progress here."""

    tool: Tool
    target: Target
    arguments: dict[str, Any]
    """With the bound ones."""
    caller: Caller
    own_auth: Auth | None = None
    """The sender's credential, which replaces the service's."""
    sent: bool = False
    """The present attempt may have reached its server."""
    lost: bool = False
    """An attempt went out and its result never came back."""
    accepted: bool = False
    """The backend said that it succeeded, whatever becomes of the rest of its answer."""
    response_bytes: int = 0


@dataclass(frozen=True, slots=True)
class StandIn:
    """Passed among the functions, it answers in place of every tool's backend, so none needs an address."""

    send: Callable[[Dispatch], Awaitable[Any]]

    def __call__(self, call: Dispatch) -> Awaitable[Any]:
        return self.send(call)


class TransientError(ToolError):
    """A failure that another attempt may not meet."""

    def __init__(
        self, message: str, code: Code, *, lost: bool = False, reason: str | None = None, wait: float | None = None
    ) -> None:
        super().__init__(message, code, lost=lost, reason=reason)
        self.wait = wait


def too_large(limit: int) -> ToolError:
    message = f"The tool's answer is larger than {limit:,} bytes (limits.tool_response_bytes)."
    return ToolError(message, Code.TOOL_RESPONSE_TOO_LARGE)
