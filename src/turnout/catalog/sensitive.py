"""Argument names that ask for a credential. Those come from configuration, never from a message or a model."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

REDACTED = "[redacted]"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRETS = {"password", "passwd", "pwd", "passphrase", "passcode", "secret", "credential", "authorization", "jwt"}
_SECRETS |= {
    "apikey",
    "apitoken",
    "accesstoken",
    "authtoken",
    "refreshtoken",
    "clientsecret",
    "privatekey",
    "secretkey",
}
_SECRETS |= {"bearer", "cookie", "auth"}
_KEY_KINDS = {
    "api",
    "access",
    "secret",
    "private",
    "auth",
    "signing",
    "encryption",
    "master",
    "admin",
    "ssh",
    "license",
}
# A token that marks a place in a list, counts text or names a coin opens nothing.
_PLAIN_TOKENS = {"page", "next", "prev", "previous", "continuation", "pagination", "paging", "cursor", "sync", "resume"}
_PLAIN_TOKENS |= {
    "max",
    "min",
    "num",
    "total",
    "input",
    "output",
    "prompt",
    "completion",
    "stop",
    "start",
    "end",
    "per",
}
_PLAIN_TOKENS |= {"idempotency", "separator", "from", "to", "base", "quote"}
_FILLERS = {"value", "string", "hash", "header", "confirm", "confirmation", "b", "base"}


@lru_cache(maxsize=4096)
def is_sensitive(name: str) -> bool:
    """Judged by the last word, which says what the value is: `reset_password` is one, `password_policy` is not."""
    words = [word.lower().removesuffix("s") if word.lower() != "access" else "access" for word in _WORD.findall(name)]
    while len(words) > 1 and words[-1] in _FILLERS:
        words.pop()
    if not words:
        return False
    *before, last = words
    if last == "token":
        return not _PLAIN_TOKENS.intersection(before)
    if last == "key":
        return bool(_KEY_KINDS.intersection(before))
    return last in _SECRETS or last.endswith("password")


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
