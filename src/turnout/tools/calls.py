"""What the toolbox and its three kinds of backend share."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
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
    before_send: Callable[[], Awaitable[None]] | None = None
    own_auth: Auth | None = None
    """The sender's credential, which replaces the service's."""
    sent: bool = False
    """The present attempt may have reached its server."""
    lost: bool = False
    """An attempt went out and its result never came back."""
    answered: bool = False
    """The backend was there, even if it refused."""
    accepted: bool = False
    """The backend said that it succeeded, whatever becomes of the rest of its answer."""
    deferred: bool = False
    """It answered 202: the request is taken, and the work is still to be done."""
    links_to_more: bool = False
    """A header of its answer points to a further page."""
    response_bytes: int = 0
    tokens: list[str] = field(default_factory=list)
    """The access tokens that it was sent with."""

    async def last_check(self) -> None:
        """Awaited when nothing else is left to wait for, since its caller may have given the call up meanwhile."""
        if self.before_send:
            await self.before_send()


@dataclass(frozen=True, slots=True)
class Returned:
    value: Any
    accepted: bool = False
    """The backend answered 202, so it has taken the request but not yet carried it out."""
    more: bool = False
    """The value is one page, and another follows."""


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


class StatusError(TransientError):
    """An HTTP status that may pass."""

    def __init__(self, message: str, status: int, *, reason: str | None = None, wait: float | None = None) -> None:
        super().__init__(message, Code.TOOL_FAILED, lost=may_have_acted(status), reason=reason, wait=wait)
        self.status = status


def refusal(message: str, status: int, *, reason: str | None = None, wait: float | None = None) -> ToolError:
    if may_pass(status):
        return StatusError(message, status, reason=reason, wait=wait)
    return ToolError(message, lost=may_have_acted(status), reason=reason)


def may_pass(status: int) -> bool:
    return status in (408, 429) or (status >= 500 and status != 501)


def may_have_acted(status: int) -> bool:
    """Whether a server that answered with this error may still have carried the request out."""
    return status >= 500 and status != 503


def too_large(limit: int) -> ToolError:
    message = f"The tool's answer is larger than {limit:,} bytes (limits.tool_response_bytes)."
    return ToolError(message, Code.TOOL_RESPONSE_TOO_LARGE)
