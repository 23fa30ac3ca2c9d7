"""Builds an HTTP request from a tool's arguments. No value can reach beyond its own place in it."""

import re
import secrets
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import httpx2

from turnout.attachments import UNKNOWN_TYPE, Attachment
from turnout.catalog.http import FORM, JSON, MULTIPART, PLACEHOLDER, HttpConfig, Parameter, is_json, media_type
from turnout.errors import Code, ToolError
from turnout.tools import styles

_USUAL = {location: Parameter.model_validate({"in": location}) for location in ("path", "query", "body")}
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_DOT_SEGMENT = re.compile(r"(?:^|[/\\])\.\.?(?:$|[/\\;])")


class _Placed(NamedTuple):
    name: str
    value: Any
    parameter: Parameter


def build_request(
    base_url: str, http: HttpConfig, arguments: Mapping[str, Any], headers: Mapping[str, str]
) -> httpx2.Request:
    """`headers` win over any argument that names the same header."""
    try:
        placed = _place(http, arguments)
        url = _url(base_url, http.path, placed["path"], placed["query"])
        content_type, content = _body(http, arguments, placed["body"])
        own = {"Accept": http.accept, **({"Content-Type": content_type} if content_type else {})}
        merged = httpx2.Headers(own, encoding="utf-8")
        for name, value in [*_headers(placed["header"], placed["cookie"]).items(), *headers.items()]:
            merged[name] = value
        return httpx2.Request(http.method, url, headers=merged, content=content)
    except (ValueError, TypeError, httpx2.InvalidURL) as error:
        raise _refusal("An argument is too long, or holds a value that cannot be sent.") from error


def _refusal(message: str) -> ToolError:
    return ToolError(message, Code.ARGUMENT_INVALID)


def _place(http: HttpConfig, arguments: Mapping[str, Any]) -> dict[str, list[_Placed]]:
    in_path = PLACEHOLDER.findall(http.path)
    placed: dict[str, list[_Placed]] = defaultdict(list)
    for argument, value in arguments.items():
        if argument != http.body:
            parameter = http.parameters.get(argument) or _USUAL["path" if argument in in_path else http.rest_location()]
            placed[parameter.location].append(_Placed(parameter.name or argument, value, parameter))
    return placed


def _url(base_url: str, template: str, in_path: list[_Placed], in_query: list[_Placed]) -> str:
    values = {entry.name: entry for entry in in_path}

    def fill(found: re.Match[str]) -> str:
        entry = values.get(found[1])
        if entry is None or entry.value in (None, "", [], {}, [""]):
            raise _refusal(f"The argument {found[1]} is needed and cannot be empty.")
        text = styles.in_path(*entry)
        # Escaping is not enough for dots: clients, proxies and servers all resolve them.
        if _DOT_SEGMENT.search(unquote(text)):
            raise _refusal(f"The argument {found[1]} cannot hold '.' or '..' as a part of a path.")
        return text

    base, _, base_query = base_url.partition("?")
    path, _, own_query = PLACEHOLDER.sub(fill, template.partition("#")[0]).partition("?")
    query = "&".join(filter(None, [base_query, own_query, *_pairs(in_query)]))
    address = f"{base.rstrip('/')}/{path.lstrip('/')}" if path else base
    return f"{address}?{query}" if query else address


def _pairs(entries: list[_Placed]) -> list[str]:
    taken = {entry.name for entry in entries if not isinstance(entry.value, dict)}
    pairs = []
    for entry in entries:
        for pair in styles.as_pairs(*entry):
            # An exploded object's keys become parameters, so one could pose as a bound argument.
            name = unquote(pair.partition("=")[0])
            if isinstance(entry.value, dict) and name in taken:
                raise _refusal(f"The argument {entry.name} cannot set {name}.")
            pairs.append(pair)
    return pairs


def _headers(in_header: list[_Placed], in_cookie: list[_Placed]) -> dict[str, str]:
    headers = {}
    for name, value, parameter in in_header:
        if value is not None:
            headers[name] = styles.in_header(value, parameter).strip(" ")
            if _CONTROL.search(headers[name]):
                raise _refusal(f"The argument {name} cannot hold a line break or a control character.")
    if cookies := _pairs(in_cookie):
        headers["Cookie"] = "; ".join(cookies)
    return headers


def _body(http: HttpConfig, arguments: Mapping[str, Any], fields: list[_Placed]) -> tuple[str | None, bytes | None]:
    value: Any = {field.name: field.value for field in fields}
    if http.body is not None:
        if http.body not in arguments:
            return None, None
        # Fields beside a whole body are bound ones, which must win.
        whole = arguments[http.body]
        if isinstance(whole, dict):
            fields = [_Placed(key, item, _USUAL["body"]) for key, item in whole.items() if key not in value] + fields
        value = whole | value if isinstance(whole, dict) else whole
    elif not fields and http.rest_location() != "body":
        return None, None
    kind = media_type(http.content_type)
    if is_json(kind):
        return http.content_type, styles.as_json(value).encode()
    if kind == FORM and isinstance(value, dict):
        return http.content_type, "&".join(_pairs(fields)).encode()
    if kind == MULTIPART and isinstance(value, dict):
        return _multipart(fields)
    # A range such as `image/*` cannot be sent, so the file says which of them it is.
    if isinstance(value, Attachment):
        return value.media_type if "*" in kind else http.content_type, value.data
    return UNKNOWN_TYPE if "*" in kind else http.content_type, styles.as_text(value).encode()


def _multipart(fields: list[_Placed]) -> tuple[str, bytes]:
    """Written here, since httpx2 sends no multipart body at all when there are no parts."""
    boundary = secrets.token_hex(16)
    parts = []
    for name, value, parameter in fields:
        is_many = isinstance(value, list) and parameter.style != "json"
        for item in value if is_many else [value]:
            if item is None:
                continue
            label = quote(name, safe="[] ")
            head = f'Content-Disposition: form-data; name="{label}"'
            if isinstance(item, Attachment):
                filename = re.sub(r'["\\\r\n]', lambda found: quote(found[0]), item.name) or label
                head, content = f'{head}; filename="{filename}"\r\nContent-Type: {item.media_type}', item.data or b""
            elif parameter.style == "file":
                head, content = (
                    f'{head}; filename="{label}"\r\nContent-Type: {UNKNOWN_TYPE}',
                    styles.as_text(item).encode(),
                )
            elif parameter.style == "json" or isinstance(item, dict | list):
                head, content = f"{head}\r\nContent-Type: {JSON}", styles.as_json(item).encode()
            else:
                content = styles.as_text(item).encode()
            parts += [f"--{boundary}\r\n{head}\r\n\r\n".encode(), content, b"\r\n"]
    return f"{MULTIPART}; boundary={boundary}", b"".join([*parts, f"--{boundary}--\r\n".encode()])
