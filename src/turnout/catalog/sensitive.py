"""Argument names that ask for a credential. Those come from configuration, never from a message or a model."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from turnout.language.en.secrets import Secrets
from turnout.language.packs import heard

REDACTED = "[redacted]"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRETS = heard(Secrets)


@lru_cache(maxsize=4096)
def is_sensitive(name: str) -> bool:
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


def sensitive_paths(value: Any, path: str = "") -> Iterator[str]:
    """Where, at any depth, these arguments name a credential."""
    if isinstance(value, dict):
        for key, item in value.items():
            if is_sensitive(str(key)):
                yield f"{path}{key}"
            else:
                yield from sensitive_paths(item, f"{path}{key}.")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from sensitive_paths(item, f"{path}{index}.")


def without_secrets(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: REDACTED if is_sensitive(str(key)) else without_secrets(item) for key, item in value.items()}
    return [without_secrets(item) for item in value] if isinstance(value, list) else value
