"""OpenAPI's ways of writing a list or an object into a URL, a header or a form."""

import json
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import quote

from turnout.attachments import Attachment
from turnout.catalog.http import Parameter
from turnout.tools.uploads import as_base64, converted

_DELIMITERS = {"form": ",", "spaceDelimited": "%20", "pipeDelimited": "%7C"}


def as_text(value: Any) -> str:
    if isinstance(value, Attachment):
        return as_base64(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON Schema takes 3.0 for an integer; servers do not.
    return value if isinstance(value, str) else as_json(value)


def as_json(value: Any) -> str:
    return json.dumps(converted(value, as_base64), ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def escape(value: Any) -> str:
    return quote(as_text(value), safe="")


def in_path(name: str, value: Any, parameter: Parameter) -> str:
    explode = bool(parameter.explode)
    if parameter.style == "json":
        return escape(as_json(value))
    if parameter.style == "label":
        return "." + _joined(value, "." if explode else ",", escape, keyed=explode)
    if parameter.style == "matrix":
        return "".join(f";{pair}" for pair in _form(name, value, ",", explode))
    return _joined(value, ",", escape, keyed=explode)


def in_header(value: Any, parameter: Parameter) -> str:
    if parameter.style == "json":
        return json.dumps(value, separators=(",", ":"))
    return _joined(value, ",", as_text, keyed=bool(parameter.explode))


def as_pairs(name: str, value: Any, parameter: Parameter) -> Iterator[str]:
    """Escaped `name=value` pairs for a query, a cookie or a form."""
    style = parameter.style or "form"
    if value is None:
        return
    if style == "deepObject":
        yield from _bracketed(name, value)
    elif style == "json":
        yield f"{escape(name)}={escape(as_json(value))}"
    else:
        explode = style == "form" if parameter.explode is None else parameter.explode
        yield from _form(name, value, _DELIMITERS.get(style, ","), explode)


def _joined(value: Any, delimiter: str, write: Callable[[Any], str], *, keyed: bool = False) -> str:
    if isinstance(value, dict):
        between = "=" if keyed else delimiter
        return delimiter.join(f"{write(key)}{between}{write(item)}" for key, item in value.items())
    return delimiter.join(map(write, value)) if isinstance(value, list) else write(value)


def _form(name: str, value: Any, delimiter: str, explode: bool) -> list[str]:
    if explode and isinstance(value, dict):
        return [f"{escape(key)}={escape(item)}" for key, item in value.items() if item is not None]
    if explode and isinstance(value, list):
        return [f"{escape(name)}={escape(item)}" for item in value]
    return [] if value in ([], {}) else [f"{escape(name)}={_joined(value, delimiter, escape)}"]


def _bracketed(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _bracketed(f"{name}[{key}]", item)
    elif value is not None:
        yield f"{escape(name)}={escape(value)}"
