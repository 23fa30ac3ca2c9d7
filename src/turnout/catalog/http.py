"""How a tool's arguments become an HTTP request."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from turnout.catalog.base import Section

Method = Annotated[
    Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"],
    BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value),
]


class HttpConfig(Section):
    method: Method = "GET"
    path: str
    """Appended to the service's `base_url`. An argument fills each `{name}`."""
