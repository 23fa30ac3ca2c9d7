"""What the built-in channels share."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

import httpx2
import msgspec
from pydantic import SecretStr

from turnout.channels.inbound import Update
from turnout.channels.pacing import Rate
from turnout.channels.protocol import DeliveryError, Reply
from turnout.tools.connections import unlogged
from turnout.tools.redaction import Redactor

log = logging.getLogger(__name__)
T = TypeVar("T")
Take: TypeAlias = Callable[[Update], Awaitable[object]]
"""Returns once the update is stored."""


class PlatformResponse(NamedTuple):
    status: int
    body: Any
    """None if it is not JSON, as when a proxy answers."""
    retry_after: int


class Platform(ABC):
    """A `Channel` that also reads its platform's webhooks."""

    max_length = 4096
    max_length_with_buttons: ClassVar[int]
    overall_rate: ClassVar[Rate]

    def __init__(self, name: str, client: httpx2.AsyncClient, credentials: Iterable[SecretStr | None]) -> None:
        self.name, self._client = name, client
        self._redactor = Redactor([secret.get_secret_value() for secret in credentials if secret], {})

    @abstractmethod
    def rates_for(self, chat: str) -> Sequence[Rate]: ...

    @abstractmethod
    async def send(self, reply: Reply) -> None: ...

    @abstractmethod
    def is_authentic(self, headers: Mapping[str, str], body: bytes) -> bool: ...

    @abstractmethod
    async def read(self, posted: Any, take: Take) -> None:
        """Gives `take` each update in a webhook's body."""

    async def _post(self, url: str, body: Any, headers: Mapping[str, str] | None = None) -> PlatformResponse:
        try:
            with unlogged():
                response = await self._client.post(url, json=body, headers=headers)
        except (httpx2.HTTPError, OSError) as error:
            raise DeliveryError(f"no answer ({type(error).__name__})") from None
        try:
            answered = response.json()
        except ValueError:
            answered = None
        pause = response.headers.get("retry-after", "")
        return PlatformResponse(response.status_code, answered, int(pause) if pause.isdecimal() else 0)

    def _shaped(self, value: Any, shape: type[T]) -> T | None:
        """None, with a line in the log, for an item that would fail again however often it was redelivered."""
        try:
            return msgspec.convert(value, shape, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            log.warning("%s: skipped an item that is not as documented: %s", self.name, error)
            return None

    def _ignore(self, what: str) -> None:
        log.info("%s: ignored %.200s", self.name, what)


def matches(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode())
