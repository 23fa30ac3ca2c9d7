"""What every request passes before it reaches a route."""

import asyncio
from collections.abc import Callable
from urllib.parse import quote, unquote

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turnout.errors import Code, RequestError, StorageError
from turnout.server.access import Keys, check_same_machine
from turnout.server.errors import refuse


class Gate:
    def __init__(self, app: ASGIApp, keys: Keys, max_bytes: Callable[[], int]) -> None:
        self._app, self._keys, self._max_bytes = app, keys, max_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            if self._keys.open:
                check_same_machine(headers)
            unread = [await self._whole_body(headers, receive)]
        except RequestError as error:
            return await refuse(error)(scope, receive, send)

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # Routes match the encoded path, so that an id may hold a slash. `Id` parameters decode it.
        raw = scope.get("raw_path")
        path = _encoded(raw.decode("latin-1") if raw else quote(scope["path"]))
        root = quote(scope.get("root_path", ""))  # Where the server is mounted in another app.
        await self._answer({**scope, "path": path, "root_path": root}, replay, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        async def note_and_send(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, note_and_send)
        except asyncio.CancelledError:
            # A stopping server cancels the requests that outlast its patience, and would answer them with a bare 500.
            if not has_begun:
                await refuse(StorageError("the server is stopping; repeat the request"))(scope, receive, send)
            raise

    async def _whole_body(self, headers: Headers, receive: Receive) -> Message:
        limit = self._max_bytes()
        too_large = RequestError(f"the request is over {limit:,} bytes (limits.request_bytes)", Code.REQUEST_TOO_LARGE)
        if int(headers.get("content-length", 0)) > limit:
            raise too_large
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > limit:
                raise too_large
            if not message.get("more_body"):
                return {"type": "http.request", "body": bytes(body)}
        return message


def _encoded(path: str) -> str:
    return "/".join(quote(unquote(segment), safe="") for segment in path.split("/"))
