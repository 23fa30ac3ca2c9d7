"""A service's access token, by OAuth 2's client credentials grant (RFC 6749, section 4.4)."""

import asyncio
import contextvars
import json
import logging
from base64 import b64encode
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Any
from urllib.parse import quote_plus

import httpx2

from turnout.catalog.http import JSON
from turnout.catalog.services import OAuth2
from turnout.clock import Clock
from turnout.errors import Code, ToolError
from turnout.tools.calls import TransientError
from turnout.tools.connections import new_client, read_body, unlogged

logger = logging.getLogger(__name__)

FETCH_SECONDS = 15
MAX_ANSWER_BYTES = 256 * 1024
# A token is renewed this long before it expires, so that it outlives the request that carries it.
RENEWAL_SHARE, RENEWAL_SECONDS = 0.1, 60
_NOT_UNDERSTOOD = (400, 401, 403, 422)
_ERRORS = ("invalid_request", "invalid_client", "invalid_grant", "invalid_scope", "unauthorized_client")


class Tokens(httpx2.Auth):
    """Calls that need a token at the same time share one request for it."""

    def __init__(self, service: str, config: OAuth2, url: str, clock: Clock) -> None:
        self._service, self._config, self._url, self._clock = service, config, url, clock
        self._token: str | None = None
        self._renew_at = self._expires_at = 0.0
        self._fetching: asyncio.Task[str] | None = None
        self._secret_in_body = False
        self.recent: list[str] = []
        """The last tokens, which an answer might repeat."""

    async def get(self, *, refused: str | None = None) -> str:
        """`refused` is a token that got a 401. If another call has replaced it already, nothing is fetched."""
        if refused == self._token:
            self._token = None
        if self._token and self._clock.monotonic() < self._renew_at:
            return self._token
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._renew(), context=contextvars.Context())
            self._fetching.add_done_callback(lambda task: task.cancelled() or task.exception())
        # Shielded, since one caller's timeout must not fail the others.
        return await asyncio.shield(self._fetching)

    async def aclose(self) -> None:
        if self._fetching and self._fetching.cancel():
            await asyncio.wait([self._fetching])

    async def async_auth_flow(self, request: httpx2.Request) -> AsyncGenerator[httpx2.Request, httpx2.Response]:
        """For the MCP SDK, which makes its own requests. With no token to be had, the server's 401 tells the caller."""
        token = None
        for _ in range(2):
            try:
                token = await self.get(refused=token)
                request.headers["Authorization"] = f"Bearer {token}"
            except ToolError:
                if token:
                    return
            if (yield request).status_code != 401 or token is None:
                return

    async def _renew(self) -> str:
        asked_at = self._clock.monotonic()
        try:
            token, lifetime = _token_in(await self._fetch())
        except ToolError as error:
            logger.warning("services.%s.auth.oauth2: %s", self._service, error.message)
            if self._token and self._clock.monotonic() < self._expires_at:
                return self._token
            raise
        self._token, self._expires_at = token, asked_at + lifetime
        self._renew_at = self._expires_at - min(RENEWAL_SECONDS, lifetime * RENEWAL_SHARE)
        self.recent = [*self.recent[-1:], token]
        return token

    async def _fetch(self) -> bytes:
        """The standard has every server take the secret in a header. Some read it only from the body."""
        try:
            async with asyncio.timeout(FETCH_SECONDS), new_client() as client:
                status, body = await self._post(client, self._secret_in_body)
                if status in _NOT_UNDERSTOOD:
                    other = await self._post(client, not self._secret_in_body)
                    if other[0] not in _NOT_UNDERSTOOD:
                        (status, body), self._secret_in_body = other, not self._secret_in_body
        except (httpx2.RequestError, httpx2.InvalidURL, OSError):
            raise TransientError("The token's address cannot be reached.", Code.TOOL_UNREACHABLE) from None
        if status == 200:
            return body
        # Only a standard code is passed on: the server's own words may quote the secret.
        detail = next((f" ({error})" for error in _ERRORS if f'"{error}"'.encode() in body), "")
        message = f"No access token was given: the token's address answered {status}{detail}."
        if status == 429 or status >= 500:
            raise TransientError(message, Code.TOOL_UNREACHABLE)
        raise ToolError(message, reason=None)

    async def _post(self, client: httpx2.AsyncClient, secret_in_body: bool) -> tuple[int, bytes]:
        config, headers = self._config, {"Accept": JSON}
        secret = config.client_secret.get_secret_value().strip()
        if not secret:
            raise ToolError("No access token can be asked for: client_secret is empty.", reason=None)
        form = {"grant_type": "client_credentials", **config.parameters}
        if config.scopes:
            form["scope"] = " ".join(config.scopes)
        if secret_in_body:
            form |= {"client_id": config.client_id, "client_secret": secret}
        else:
            pair = f"{quote_plus(config.client_id)}:{quote_plus(secret)}"
            headers["Authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
        request = client.build_request("POST", self._url, data=form, headers=headers)
        with unlogged():
            async with aclosing(await client.send(request, stream=True)) as response:
                status = 200 if response.is_success else response.status_code
                return status, await read_body(response, MAX_ANSWER_BYTES)


def _token_in(body: bytes) -> tuple[str, float]:
    """With its lifetime. One that states none is used until it is refused."""
    answer: Any = None
    with suppress(ValueError, RecursionError):
        answer = json.loads(body)
    token = answer.get("access_token") if isinstance(answer, dict) else None
    if not isinstance(token, str) or not token or not (token.isascii() and token.isprintable()):
        raise ToolError("The token's address answered with no usable access_token.", reason=None)
    with suppress(KeyError, TypeError, ValueError):
        if (lifetime := float(answer["expires_in"])) > 0:
            return token, lifetime
    return token, float("inf")
