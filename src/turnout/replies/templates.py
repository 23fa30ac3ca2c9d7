"""Fills in the templates of a catalog. A template only looks values up: it runs nothing, and data stays data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

from turnout.catalog import Text, in_language
from turnout.catalog.fields import Fields
from turnout.language import Language
from turnout.language.phrases import phrase
from turnout.replies.plain import MAX_ITEMS, describe_item, shorten

MAX_CHARS = 4000  # Fits one message of WhatsApp or Telegram.

_TAG = re.compile(r"(\{\{|\}\})|\{([#^/]?)\s*([\w.$@-]+)\s*\}")
_ABSENT = object()


class _MisfitError(Exception):
    """The template is malformed, or names something that the data lacks."""


@dataclass(frozen=True)
class _Tag:
    sign: str
    path: str
    body: list["_Node"] = field(default_factory=list)


_Node: TypeAlias = str | _Tag


def render(
    template: Text,
    data: Any,
    language: Language,
    *,
    arguments: Mapping[str, Any] | None = None,
    fields: Fields | None = None,
) -> str | None:
    """The template's wording of `data`, or None if the two do not fit. `fields` has schemas that label values."""
    scopes = [{"result": data, "arguments": arguments}, arguments, data]
    source = in_language(template, language)
    try:
        text = _Renderer(source, language, fields or {}).fill(_parse(source), scopes)
    except _MisfitError:
        return None
    return shorten(text.strip(), MAX_CHARS) or None


@lru_cache(maxsize=512)
def _parse(template: str) -> list[_Node]:
    root = _Tag("#", "")
    open_tags = [root]
    position = 0
    for match in _TAG.finditer(template):
        brace, sign, path = match.groups()
        body = open_tags[-1].body
        body.append(template[position : match.start()])
        position = match.end()
        if brace:
            body.append(brace[0])
        elif sign == "/":
            if open_tags.pop().path != path:
                raise _MisfitError
        else:
            tag = _Tag(sign, path)
            body.append(tag)
            if sign:
                open_tags.append(tag)
    if len(open_tags) > 1:
        raise _MisfitError
    return [*root.body, template[position:]]


@dataclass(frozen=True)
class _Renderer:
    source: str
    language: Language
    fields: Fields

    def fill(self, nodes: Sequence[_Node], scopes: Sequence[Any]) -> str:
        return "".join(node if isinstance(node, str) else self._fill_tag(node, scopes) for node in nodes)

    def _fill_tag(self, tag: _Tag, scopes: Sequence[Any]) -> str:
        value = _look_up(tag.path, scopes)
        if not tag.sign:
            if value is _ABSENT:
                raise _MisfitError
            return describe_item(value, self.language, name=tag.path.rpartition(".")[2], fields=self.fields)
        empty = value is _ABSENT or value is False or value in (None, "", [], {})
        if tag.sign == "^":
            if value is _ABSENT and self._overlooks(scopes[-1]):
                raise _MisfitError
            return self.fill(tag.body, scopes) if empty else ""
        if empty:
            return ""
        items = value if isinstance(value, list) else [value]
        text = "".join(self.fill(tag.body, [*scopes, item]) for item in items[:MAX_ITEMS])
        if len(items) > MAX_ITEMS:
            text += f"… {phrase('more', self.language, count=len(items) - MAX_ITEMS)}\n"
        return text

    def _overlooks(self, data: Any) -> bool:
        """Whether the data has content under another name or shape, so that "there is none" might be false."""
        if not isinstance(data, dict):
            return bool(data)
        return any(isinstance(value, list) and value and key not in self.source for key, value in data.items())


def _look_up(path: str, scopes: Sequence[Any]) -> Any:
    """The innermost scope that has the path wins."""
    if path == ".":
        return scopes[-1]
    for scope in reversed(scopes):
        value = scope
        for key in path.split("."):
            value = _child(value, key)
        if value is not _ABSENT:
            return value
    return _ABSENT


def _child(value: Any, key: str) -> Any:
    if isinstance(value, Mapping):
        return value.get(key, _ABSENT)
    if isinstance(value, list) and key.isdecimal() and int(key) < len(value):
        return value[int(key)]
    return _ABSENT
