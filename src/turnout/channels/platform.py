"""What the built-in channels share."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

import httpx2
import msgspec
from pydantic import SecretStr

from turnout.attachments import too_large
from turnout.channels.inbound import Update
from turnout.channels.pacing import Rate
from turnout.channels.protocol import DeliveryError, Reply
from turnout.tools.calls import may_pass
from turnout.tools.connections import unlogged
from turnout.tools.redaction import Redactor

log = logging.getLogger(__name__)
T = TypeVar("T")
Take: TypeAlias = Callable[[Update], Awaitable[object]]
"""Returns once the update is stored."""

_MAX_REDIRECTS = 3
_UNPACKED = {"Accept-Encoding": "identity"}  # So that the size limit counts the file's own bytes.


class PlatformResponse(NamedTuple):
    status: int
    body: Any
    """None if it is not JSON, as when a proxy answers."""
    retry_after: int


class Platform(ABC):
    """A `Channel` that also reads its platform's webhooks."""

    max_length = 4096
    max_length_with_buttons: ClassVar[int]
    max_file_bytes: ClassVar[int]
    overall_rate: ClassVar[Rate]
    typing_seconds: ClassVar[float]
    """A little less than its typing indicator lasts."""

    def __init__(self, name: str, client: httpx2.AsyncClient, credentials: Iterable[SecretStr | None]) -> None:
        self.name, self._client = name, client
        self._redactor = Redactor([secret.get_secret_value() for secret in credentials if secret], {})

    def chat_id(self, written: str) -> str:
        """A chat that the application names, as the platform's webhooks name it."""
        return written

    @abstractmethod
    def rates_for(self, chat: str) -> Sequence[Rate]: ...

    @abstractmethod
    async def send(self, reply: Reply) -> str | None: ...

    @abstractmethod
    async def typing(self, chat: str, message_id: str) -> None: ...

    @abstractmethod
    async def fetch(self, source: str, max_bytes: int) -> bytes:
        """A file that a message names. Raises DeliveryError, or RequestError if it is too large."""

    @abstractmethod
    def is_authentic(self, headers: Mapping[str, str], body: bytes) -> bool: ...

    @abstractmethod
    async def read(self, posted: Any, take: Take) -> None:
        """Gives `take` each update in a webhook's body."""

    async def _request(self, method: str, url: str, **options: Any) -> PlatformResponse:
        with _reaching():
            response = await self._client.request(method, url, **options)
        try:
            answered = response.json()
        except ValueError:
            answered = None
        pause = response.headers.get("retry-after", "")
        return PlatformResponse(response.status_code, answered, int(pause) if pause.isdecimal() else 0)

    async def _download(
        self, url: str, max_bytes: int, is_own: Callable[[httpx2.URL], bool], headers: Mapping[str, str]
    ) -> bytes:
        """Each address, a redirect's too, has to be the platform's own before anything is sent to it."""
        with _reaching():
            address = httpx2.URL(url)
            for _ in range(_MAX_REDIRECTS + 1):
                if not is_own(address):
                    raise DeliveryError(f"the file is at {address.host!r}, which is not the platform's", permanent=True)
                async with self._client.stream("GET", address, headers={**headers, **_UNPACKED}) as response:
                    if not response.has_redirect_location:
                        return await _body(response, max_bytes)
                    address = address.join(response.headers["location"])
        raise DeliveryError("the file's address redirects too often", permanent=True)

    def _shaped(self, value: Any, shape: type[T]) -> T | None:
        """None, with a line in the log, for an item that would fail again however often it was redelivered."""
        try:
            return msgspec.convert(value, shape, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            log.warning("%s: skipped an item that is not as documented: %s", self.name, error)
            return None

    def _ignore(self, what: str) -> None:
        log.info("%s: ignored %.200s", self.name, what)


@contextmanager
def _reaching() -> Iterator[None]:
    """The library's own words would show the address, and Telegram's holds the token."""
    try:
        with unlogged():
            yield
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
        raise DeliveryError(f"no answer ({type(error).__name__})") from None


async def _body(response: httpx2.Response, max_bytes: int) -> bytes:
    if (status := response.status_code) != 200:
        raise DeliveryError(f"the file's address answered {status}", permanent=not may_pass(status))
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > max_bytes:
            raise too_large(max_bytes)
    return bytes(body)


def same_origin(url: httpx2.URL, base_url: str) -> bool:
    base = httpx2.URL(base_url)
    return (url.scheme, url.host, url.port) == (base.scheme, base.host, base.port)


def matches(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode())
