"""What every request passes before it reaches a route."""

from urllib.parse import quote, unquote

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turnout.errors import Code, RequestError
from turnout.server.access import Keys, check_same_machine
from turnout.server.errors import refuse


class Gate:
    def __init__(self, app: ASGIApp, keys: Keys, max_bytes: int) -> None:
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
        segments = scope["raw_path"].decode("latin-1").split("/")
        path = "/".join(quote(unquote(segment), safe="") for segment in segments)
        await self._app({**scope, "path": path}, replay, send)

    async def _whole_body(self, headers: Headers, receive: Receive) -> Message:
        too_large = RequestError(
            f"the request is over {self._max_bytes:,} bytes (limits.request_bytes)", Code.REQUEST_TOO_LARGE
        )
        if int(headers.get("content-length", 0)) > self._max_bytes:
            raise too_large
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > self._max_bytes:
                raise too_large
            if not message.get("more_body"):
                return {"type": "http.request", "body": bytes(body)}
        return message
