"""Argument names that ask for a credential. Those come from configuration, never from a message or a model."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from turnout.catalog.paths import ITEMS, parts_of
from turnout.language.en.secrets import Secrets
from turnout.language.packs import heard

REDACTED = "[redacted]"

SENSITIVE = "x-sensitive"
"""In an argument's schema, it overrules the argument's name."""

_RECORD = re.compile(r"([^/{}]+)/\{(\w+)\}(?=/|$)")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRETS = heard(Secrets)


def is_sensitive(name: str, schema: Any = None) -> bool:
    stated = schema.get(SENSITIVE) if isinstance(schema, Mapping) else None
    return stated if isinstance(stated, bool) else _names_a_credential(name)


def may_name_a_record(name: str) -> bool:
    """Some APIs keep authorizations and tokens as records, each with an id that opens nothing."""
    return name.lower().removesuffix("s") in _SECRETS.records


def holds_contents(name: str) -> bool:
    return name.lower() in _SECRETS.contents


def is_setting(name: str) -> bool:
    """Whether an argument of this name is a choice such as a currency or a page's size."""
    return any(word.lower() in _SECRETS.settings for word in _WORD.findall(name)[-1:])


def record_ids(path: str) -> list[str]:
    """The placeholders that sound like credentials, but pick one record of a collection: `/holds/{authorization}`."""
    found = []
    for collection, name in _RECORD.findall(path):
        *kind, last = _WORD.findall(name) or [""]
        is_its_own = "".join(kind).lower() in ("", "".join(_WORD.findall(collection)).lower().removesuffix("s"))
        if collection.endswith("s") and is_its_own and may_name_a_record(last):
            found.append(name)
    return found


@lru_cache(maxsize=4096)
def _names_a_credential(name: str) -> bool:
    """Judged by the last word, which says what the value is: `reset_password` is one, `password_policy` is not."""
    if _SECRETS.anywhere.search(name):
        return True
    words = [word if word.endswith("ss") else word.removesuffix("s") for word in map(str.lower, _WORD.findall(name))]
    while len(words) > 1 and words[-1] in _SECRETS.suffixes:
        words.pop()
    if not words:
        return False
    *before, last = words
    if last == "token":
        return bool(_SECRETS.opening_tokens.intersection(before)) or not _SECRETS.plain_tokens.intersection(before)
    if last == "key":
        return bool(_SECRETS.keys.intersection(before))
    if last == "pass":
        return _SECRETS.passes.issuperset(before)
    return last in _SECRETS.names or last.endswith(tuple(_SECRETS.endings))


def sensitive_paths(value: Any, schema: Any = None, path: str = "") -> Iterator[str]:
    """Where, at any depth, these arguments name a credential."""
    if isinstance(value, dict):
        for key, item in value.items():
            if is_sensitive(str(key), inner := _inner(schema, key)):
                yield f"{path}{key}"
            else:
                yield from sensitive_paths(item, inner, f"{path}{key}.")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from sensitive_paths(item, _inner(schema, ITEMS), f"{path}{index}.")


def without_secrets(value: Any, schema: Any = None) -> Any:
    if isinstance(value, dict):
        inner = {key: _inner(schema, key) for key in value}
        return {
            key: REDACTED if is_sensitive(str(key), inner[key]) else without_secrets(item, inner[key])
            for key, item in value.items()
        }
    return [without_secrets(item, _inner(schema, ITEMS)) for item in value] if isinstance(value, list) else value


def _inner(schema: Any, step: str) -> Any:
    return parts_of(schema, {}).get(step) if schema else None
