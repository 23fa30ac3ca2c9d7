"""How a tool's arguments become an HTTP request."""

import re
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BeforeValidator, Field, model_validator

from turnout.catalog.base import Name, Section, shorthand

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")

Method = Annotated[
    Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"],
    BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value),
]
Location: TypeAlias = Literal["path", "query", "header", "cookie", "body"]
Style: TypeAlias = Literal[
    "simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "deepObject", "json", "file"
]
_STYLES: dict[Location, tuple[Style, ...]] = {
    "path": ("simple", "label", "matrix", "json"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject", "json"),
    "header": ("simple", "json"),
    "cookie": ("form", "json"),
    "body": ("form", "spaceDelimited", "pipeDelimited", "deepObject", "json", "file"),
}


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def is_json(content_type: str) -> bool:
    return media_type(content_type).endswith(("/json", "+json"))


class Parameter(Section):
    """Where one argument goes, in OpenAPI's terms."""

    location: Location = Field(alias="in")
    name: Name | None = None
    """Its name in the request. Left out, the argument's."""
    style: Style | None = None
    """Left out, `simple` in a path or a header and `form` elsewhere."""
    explode: bool | None = None
    """Write each item of a list or an object apart. Left out, only the style `form` does."""

    @model_validator(mode="after")
    def _style_fits(self) -> Self:
        if self.style is not None and self.style not in _STYLES[self.location]:
            raise ValueError(f"the style of a {self.location} parameter is one of {', '.join(_STYLES[self.location])}")
        return self


class HttpConfig(Section):
    method: Method = "GET"
    path: str
    """Appended to the service's `base_url`. An argument fills each `{name}`."""
    parameters: dict[str, Annotated[Parameter, shorthand("in", Parameter)]] = Field(default_factory=dict)
    """The arguments that go somewhere other than the usual place, or under another name."""
    rest: Literal["query", "body"] | None = None
    """Where the other arguments go. Left out, the query for GET, HEAD and DELETE, and else the body."""
    body: Name | None = None
    """The argument that is the whole body."""
    content_type: Name = JSON
    accept: Name = JSON
    """With anything but JSON here, the answer may also be text or a file."""

    @model_validator(mode="after")
    def _can_be_sent(self) -> Self:
        if self.path.lower().startswith(("http://", "https://")):
            raise ValueError("path is only the part after the service's base_url")
        for argument, parameter in self.parameters.items():
            name = parameter.name or argument
            if parameter.location in ("header", "cookie") and not HEADER_NAME.fullmatch(name):
                raise ValueError(f"{name!r} cannot be the name of a {parameter.location}")
        return self

    def rest_location(self) -> Location:
        has_own_body = self.body is not None or self.method in ("GET", "HEAD", "DELETE")
        return self.rest or ("query" if has_own_body else "body")
