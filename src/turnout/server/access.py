"""Who may call what: the keys, and the checks that protect a server with none."""

import ipaddress
import os
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.datastructures import Headers

from turnout.catalog.running import OperatorConfig
from turnout.errors import Code, ConfigError, RequestError
from turnout.records import Sender

API_KEY, ADMIN_KEY = "TURNOUT_API_KEY", "TURNOUT_ADMIN_KEY"
OPERATOR_KEY = "an operator's key"
ADMIN = Sender("admin")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


@dataclass(frozen=True)
class Keys:
    by_name: dict[str, str] = field(default_factory=dict, repr=False)
    operators: Callable[[], Mapping[str, OperatorConfig]] = field(default=dict, repr=False)
    """Read at each request, since a reload can add an operator or withdraw one."""
    required: bool = False
    """Keeps a server closed when a reload withdraws its last operator."""

    @classmethod
    def from_environment(cls) -> Self:
        return cls({name: key for name in (API_KEY, ADMIN_KEY) if (key := os.environ.get(name, "").strip())})

    def with_operators(self, operators: Callable[[], Mapping[str, OperatorConfig]]) -> Self:
        return replace(self, operators=operators, required=bool(operators()))

    @property
    def open(self) -> bool:
        return not (self.by_name or self.required or self.operators())

    def check(self, given: str | None, *names: str) -> Sender | None:
        """Passes if `given` is one of the named keys, and says whose it is: None for the application's.

        Once any key is set, a route whose own is unset is closed.
        """
        if self.open:
            return None if API_KEY in names else ADMIN
        holders = [(self.by_name[name], None if name == API_KEY else ADMIN) for name in names if name in self.by_name]
        if OPERATOR_KEY in names:
            holders += [(own.key.get_secret_value(), Sender(name, own.roles)) for name, own in self.operators().items()]
        if not holders:
            raise RequestError(f"this route is closed, because {names[0]} is not set", Code.FORBIDDEN)
        for key, holder in holders:
            if is_key(given, key):
                return holder
        raise RequestError(f"send {' or '.join(names)} as a bearer token", Code.UNAUTHORIZED)


def is_key(given: str | None, key: str) -> bool:
    return secrets.compare_digest((given or "").encode(), key.encode())


def _needs(*names: str) -> Any:
    async def check_key(request: Request, bearer: Bearer) -> Sender | None:
        keys: Keys = request.app.state.keys
        return keys.check(bearer.credentials if bearer else None, *names)

    return Depends(check_key)


needs_api_key = _needs(API_KEY)
needs_admin_key = _needs(ADMIN_KEY)
needs_either_key = _needs(API_KEY, ADMIN_KEY)
needs_operator = _needs(ADMIN_KEY, OPERATOR_KEY)
needs_approver = _needs(API_KEY, OPERATOR_KEY)
needs_any_key = _needs(API_KEY, ADMIN_KEY, OPERATOR_KEY)

SignedIn = Annotated[Sender, needs_operator]
"""The operator who made the request, or `ADMIN`."""
Holder = Annotated[Sender | None, needs_any_key]
"""The same, or None for the application."""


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
