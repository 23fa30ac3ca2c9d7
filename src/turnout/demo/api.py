"""The salon's HTTP API, on the standard library's server so that the demo needs no extra."""

import json
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from turnout.demo.salon import RefusedError, Salon

_ONE_BOOKING = r"/bookings/(?P<booking_id>[^/]+)"
# By the name of the salon's method, which is also the tool's id.
ROUTES = {
    "availability": ("GET", "/availability"),
    "book": ("POST", "/bookings"),
    "reschedule": ("PATCH", _ONE_BOOKING),
    "cancel": ("DELETE", _ONE_BOOKING),
    "my_bookings": ("GET", "/bookings"),
    "opening_hours": ("GET", "/hours"),
    "prices": ("GET", "/prices"),
}
_MAX_BODY_BYTES = 1024 * 1024
_STOP_POLL_SECONDS = 0.02


@contextmanager
def serve_salon(salon: Salon, delays: Mapping[str, float] | None = None) -> Iterator[str]:
    """Serves on a free loopback port and yields the base URL. `delays` holds back the named routes, in seconds."""
    with _Server(salon, delays or {}) as server:
        threading.Thread(target=server.serve_forever, args=[_STOP_POLL_SECONDS], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.stopping.set()
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, salon: Salon, delays: Mapping[str, float]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.stopping = threading.Event()
        self._salon, self._delays = salon, delays
        self._lock = threading.Lock()
        self._done: dict[str, tuple[object, dict[str, Any]]] = {}

    def perform(self, operation: str, fields: dict[str, Any], key: str | None) -> dict[str, Any]:
        """A write that repeats an Idempotency-Key gets the first answer again, and changes nothing."""
        self.stopping.wait(self._delays.get(operation, 0))
        with self._lock:
            if key in self._done:
                request, first_answer = self._done[key]
                if request != (operation, fields):
                    raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, "that Idempotency-Key is another request's")
                return first_answer
            answer: dict[str, Any] = getattr(self._salon, operation)(fields)
            if key:
                self._done[key] = (operation, fields), answer
            return answer


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def _respond(self) -> None:
        try:
            body = self._body()
            operation, fields = self._route()
            key = None if self.command == "GET" else self.headers["Idempotency-Key"]
            answer = self.server.perform(operation, body | fields, key)
            status = HTTPStatus.CREATED if self.command == "POST" else HTTPStatus.OK
        except RefusedError as refusal:
            status, answer = refusal.status, {"error": str(refusal)}
        content = json.dumps(answer).encode()
        with suppress(ConnectionError):  # The caller gave up waiting.
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_PATCH = do_DELETE = _respond

    def _route(self) -> tuple[str, dict[str, Any]]:
        url = urlsplit(self.path)
        for operation, (method, path) in ROUTES.items():
            if method == self.command and (match := re.fullmatch(path, url.path)):
                return operation, dict(parse_qsl(url.query)) | match.groupdict()
        raise RefusedError(HTTPStatus.NOT_FOUND, "no such route")

    def _body(self) -> dict[str, Any]:
        with suppress(ValueError):
            length = int(self.headers.get("Content-Length", 0))
            body = json.loads(self.rfile.read(length) or "{}") if 0 <= length <= _MAX_BODY_BYTES else None
            if isinstance(body, dict):
                return body
        raise RefusedError(HTTPStatus.BAD_REQUEST, "the body must be a JSON object of at most 1 MiB")

    def log_message(self, format: str, *args: Any) -> None:
        """An access log would break up the conversation on the terminal."""
