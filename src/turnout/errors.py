"""Every error that Turnout raises, split by who must act.

TurnoutError
├── ConfigError     the developer: a file, a setting or a missing extra
├── RequestError    the caller: a message, an id or a policy that cannot be accepted
├── StorageError    the operator: nothing was stored, so the request may be repeated
├── ModelError      the model's provider; ends one turn and reaches callers as a result
└── ToolError       the tool's backend; ends one call and reaches callers as a result
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from types import EllipsisType


class Code(StrEnum):
    """Stable names for what went wrong. Programs may match on them."""

    CONFIG_INVALID = "CONFIG_INVALID"
    EXTRA_MISSING = "EXTRA_MISSING"

    REQUEST_INVALID = "REQUEST_INVALID"
    REQUEST_TOO_LARGE = "REQUEST_TOO_LARGE"
    MESSAGE_EMPTY = "MESSAGE_EMPTY"
    MESSAGE_TOO_LONG = "MESSAGE_TOO_LONG"
    ATTACHMENT_TOO_LARGE = "ATTACHMENT_TOO_LARGE"
    ATTACHMENT_UNREADABLE = "ATTACHMENT_UNREADABLE"
    INBOX_FULL = "INBOX_FULL"
    RATE_LIMITED = "RATE_LIMITED"
    NOT_FOUND = "NOT_FOUND"
    CONFLICT = "CONFLICT"
    UNAUTHORIZED = "UNAUTHORIZED"
    FORBIDDEN = "FORBIDDEN"

    STORAGE_UNAVAILABLE = "STORAGE_UNAVAILABLE"
    STORAGE_LOCKED = "STORAGE_LOCKED"
    STORAGE_FORMAT = "STORAGE_FORMAT"

    ROUTING_NO_MATCH = "ROUTING_NO_MATCH"
    MODEL_TIMEOUT = "MODEL_TIMEOUT"
    MODEL_FAILED = "MODEL_FAILED"
    MODEL_BAD_OUTPUT = "MODEL_BAD_OUTPUT"

    TOOL_NOT_FOUND = "TOOL_NOT_FOUND"
    TOOL_NOT_OFFERED = "TOOL_NOT_OFFERED"
    TOOL_NOT_PERMITTED = "TOOL_NOT_PERMITTED"
    ARGUMENT_UNKNOWN = "ARGUMENT_UNKNOWN"
    ARGUMENT_SENSITIVE = "ARGUMENT_SENSITIVE"
    ARGUMENT_INVALID = "ARGUMENT_INVALID"
    CONFIRMATION_EXPIRED = "CONFIRMATION_EXPIRED"
    RULE_REFUSED = "RULE_REFUSED"
    RULE_UNCHECKED = "RULE_UNCHECKED"
    APPROVAL_PENDING = "APPROVAL_PENDING"
    APPROVAL_REFUSED = "APPROVAL_REFUSED"

    TOOL_FAILED = "TOOL_FAILED"
    TOOL_UNREACHABLE = "TOOL_UNREACHABLE"
    TOOL_TIMEOUT = "TOOL_TIMEOUT"
    TOOL_BAD_RESPONSE = "TOOL_BAD_RESPONSE"
    TOOL_RESPONSE_TOO_LARGE = "TOOL_RESPONSE_TOO_LARGE"
    TOOL_OUTCOME_UNKNOWN = "TOOL_OUTCOME_UNKNOWN"

    TURN_TIMEOUT = "TURN_TIMEOUT"
    TURN_STEP_LIMIT = "TURN_STEP_LIMIT"
    TURN_FAILED = "TURN_FAILED"


RULED_OUT = (Code.RULE_REFUSED, Code.RULE_UNCHECKED)
"""A business rule stopped the call."""


class TurnoutError(Exception):
    code: Code

    def __init__(self, message: str, code: Code | None = None) -> None:
        super().__init__(message)
        self.message = message
        if code is not None:
            self.code = Code(code)


class ConfigError(TurnoutError):
    code = Code.CONFIG_INVALID


class RequestError(TurnoutError):
    code = Code.REQUEST_INVALID


class RateLimited(RequestError):
    """`first` says that the sender has not been told yet."""

    code = Code.RATE_LIMITED

    def __init__(self, message: str, *, retry_after: float, first: bool) -> None:
        super().__init__(message)
        self.retry_after, self.first = retry_after, first


class StorageError(TurnoutError):
    code = Code.STORAGE_UNAVAILABLE


class ModelError(TurnoutError):
    code = Code.MODEL_FAILED

    def __init__(self, message: str, code: Code | None = None, *, requests: int = 1) -> None:
        super().__init__(message, code)
        self.requests = requests


class ToolError(TurnoutError):
    """`lost` says that the request may have reached its server, so a write may have happened.

    `reason` is what the person may be told, or None for nothing. Left out, it is the message.
    """

    code = Code.TOOL_FAILED

    def __init__(
        self, message: str, code: Code | None = None, *, lost: bool = False, reason: str | EllipsisType | None = ...
    ) -> None:
        super().__init__(message, code)
        self.reason = (message if self.code == Code.TOOL_FAILED else None) if reason is ... else reason
        self.lost = lost


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the lazy import of an optional part, so that its absence says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ConfigError(
            f"{purpose} needs the '{extra}' extra ({error.name} is missing). "
            f"Install turnout[{extra}]; from a clone, that is: pip install '.[{extra}]'",
            Code.EXTRA_MISSING,
        ) from error
