"""Turnout's server as an ASGI app, to mount in an application's own."""

from typing import TYPE_CHECKING

from turnout.errors import ConfigError, needs_extra
from turnout.runtime.runtime import Runtime

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["create_app"]


def create_app(runtime: Runtime) -> "FastAPI":
    """All that `turnout serve` serves, under the same keys. One must be set, since it may listen anywhere."""
    with needs_extra("server", "create_app"):
        from turnout.server import access, app
    keys = access.Keys.from_environment()
    if keys.open and not runtime.parts.catalog.config.operators:
        raise ConfigError(f"mounting the server needs a key: set {access.API_KEY}, {access.ADMIN_KEY} or both")
    return app.create_app(runtime, keys)
