"""Turns whatever a provider raised into an error that is safe to store and to show."""

import logging
import re
from collections.abc import Iterable
from json import JSONDecodeError

from pydantic_ai import exceptions

from turnout.catalog.sensitive import REDACTED
from turnout.errors import Code, ModelError

logger = logging.getLogger("turnout.models")

_URL = re.compile(r"https?://\S+")
_LOGGED_CHARS = 500
_WHATEVER_IS_SENT = (exceptions.ModelAuthenticationError, exceptions.ModelNotFoundError)
_CAUSES: list[tuple[type[Exception] | tuple[type[Exception], ...], Code, str]] = [
    (
        (TimeoutError, exceptions.ModelTimeoutError, exceptions.ModelRequestTimeout),
        Code.MODEL_TIMEOUT,
        "did not answer in time",
    ),
    (exceptions.ModelAuthenticationError, Code.MODEL_FAILED, "refused the API key"),
    (exceptions.ModelNotFoundError, Code.MODEL_FAILED, "is not known to its provider"),
    (exceptions.ModelContextWindowExceededError, Code.MODEL_FAILED, "was sent more than its context holds"),
    (exceptions.ModelRateLimitError, Code.MODEL_FAILED, "is rate limited"),
    (exceptions.ModelQuotaExceededError, Code.MODEL_FAILED, "has used up its quota"),
    (exceptions.ModelConnectionError, Code.MODEL_FAILED, "could not be reached"),
    (exceptions.ModelRequestRejectedError, Code.MODEL_FAILED, "refused the request"),
    (exceptions.ContentFilterError, Code.MODEL_FAILED, "was stopped by its provider's content filter"),
    (
        (exceptions.UnexpectedModelBehavior, JSONDecodeError),
        Code.MODEL_BAD_OUTPUT,
        "sent an answer that cannot be read",
    ),
]


class RequestRefusedError(ModelError):
    """The provider refused this request for what is in it."""


def model_error(error: Exception, model_name: str, secrets: Iterable[str]) -> ModelError:
    """The provider's own words may repeat a key or an address. They go only to the log, and without those."""
    if isinstance(error, ModelError):
        return error
    chain = (error, error.__cause__)
    causes = ((code, cause) for each in chain for kinds, code, cause in _CAUSES if isinstance(each, kinds))
    code, cause = next(causes, (Code.MODEL_FAILED, "failed"))
    if isinstance(error, exceptions.ModelHTTPError):
        cause += f" (HTTP {error.status_code})"
    # A refusal of the key often quotes a part of it, which no search for the whole key would find.
    detail = "" if isinstance(error, exceptions.ModelAuthenticationError) else _URL.sub(REDACTED, str(error))
    for secret in secrets:
        detail = detail.replace(secret, REDACTED)
    logger.warning("The model %s %s. %s: %s", model_name, cause, type(error).__name__, detail[:_LOGGED_CHARS])
    refused = isinstance(error, exceptions.ModelRequestRejectedError) and not isinstance(error, _WHATEVER_IS_SENT)
    return (RequestRefusedError if refused else ModelError)(f"The model {cause}.", code)


def is_outage(error: Exception) -> bool:
    """Whether the next request would fail too. One that was refused for its content says nothing of the others."""
    if isinstance(error, exceptions.ModelRequestRejectedError | exceptions.UnexpectedModelBehavior):
        return False
    return isinstance(error, TimeoutError | exceptions.ModelAPIError)
