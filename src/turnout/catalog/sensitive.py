"""Argument names that ask for a credential. Those come from configuration, never from a message or a model."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

REDACTED = "[redacted]"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRETS = _words("passwd pwd passphrase passcode secret credential authorization jwt bearer cookie auth")
_RUN_TOGETHER = _words("apikey apitoken accesstoken authtoken refreshtoken clientsecret privatekey secretkey accesskey")
_IN_ARABIC = re.compile(r"كلم[ةه][ _-]?(ال)?(مرور|سر)|الرقم[ _-]?السري")
_KEY_KINDS = _words("api access secret private auth signing encryption master admin ssh license subscription")
_PASS_KINDS = _words("user db admin smtp old new")
# A token that marks a place in a list, counts text or names a coin opens nothing.
_PLAIN_TOKENS = _words(
    "page next prev previous continuation pagination paging cursor sync resume start end "
    "max min num total input output prompt completion stop per separator idempotency from to base quote"
)
_OPENING_TOKENS = _words("api access auth refresh bearer secret")
_FILLERS = _words("value string hash header confirm confirmation b base")


@lru_cache(maxsize=4096)
def is_sensitive(name: str) -> bool:
    """Judged by the last word, which says what the value is: `reset_password` is one, `password_policy` is not."""
    if _IN_ARABIC.search(name):
        return True
    words = [word if word.endswith("ss") else word.removesuffix("s") for word in map(str.lower, _WORD.findall(name))]
    while len(words) > 1 and words[-1] in _FILLERS:
        words.pop()
    if not words:
        return False
    *before, last = words
    if last == "token":
        return bool(_OPENING_TOKENS.intersection(before)) or not _PLAIN_TOKENS.intersection(before)
    if last == "key":
        return bool(_KEY_KINDS.intersection(before))
    if last == "pass":
        return _PASS_KINDS.issuperset(before)
    return last in _SECRETS or last.endswith(("password", *_RUN_TOGETHER))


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
