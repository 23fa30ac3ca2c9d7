"""Who may call what: the two keys, and the checks that protect a server with neither."""

import ipaddress
import os
import secrets
from dataclasses import dataclass, field
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers

from turnout.errors import Code, ConfigError, RequestError

API_KEY, ADMIN_KEY = "TURNOUT_API_KEY", "TURNOUT_ADMIN_KEY"
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Keys:
    by_name: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        return cls({name: key for name in (API_KEY, ADMIN_KEY) if (key := os.environ.get(name, "").strip())})

    @property
    def open(self) -> bool:
        return not self.by_name

    def check(self, given: str | None, *names: str) -> None:
        """Passes if `given` is one of the named keys. Once any key is set, a route whose own is unset is closed."""
        if self.open:
            return
        accepted = [self.by_name[name] for name in names if name in self.by_name]
        if not accepted:
            raise RequestError(f"this route is closed, because {names[0]} is not set", Code.FORBIDDEN)
        if not any(secrets.compare_digest((given or "").encode(), key.encode()) for key in accepted):
            raise RequestError(f"send {' or '.join(names)} as a bearer token", Code.UNAUTHORIZED)


def _needs(*names: str) -> Any:
    async def check_key(request: Request, bearer: _Bearer) -> None:
        request.app.state.keys.check(bearer.credentials if bearer else None, *names)

    return Depends(check_key)


needs_api_key = _needs(API_KEY)
needs_admin_key = _needs(ADMIN_KEY)
needs_either_key = _needs(API_KEY, ADMIN_KEY)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def check_exposure(host: str, keys: Keys) -> None:
    if keys.open and not is_loopback(host):
        raise ConfigError(f"serving on {host} needs a key: set {API_KEY}, {ADMIN_KEY} or both")


def check_same_machine(headers: Headers) -> None:
    """With no key, any page in the operator's browser could call this server, directly or by rebinding its name."""
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        local = "@" not in host and is_loopback(urlsplit(f"//{host}").hostname)
    except ValueError:
        local = False
    if not local or origin not in (None, f"http://{host}"):
        message = (
            f"with no key set, only this machine's own pages and programs are served; set {API_KEY} or {ADMIN_KEY}"
        )
        raise RequestError(message, Code.FORBIDDEN)
