"""Keeps credentials and bound values out of what a tool's answer passes on."""

import json
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any
from urllib.parse import quote, quote_plus, unquote, urlsplit

from turnout.catalog.catalog import Target
from turnout.catalog.paths import opened
from turnout.catalog.sensitive import REDACTED, holds_contents, is_sensitive, is_setting, may_name_a_record
from turnout.catalog.services import FixedValue, ServiceConfig
from turnout.errors import Code, ToolError
from turnout.tools.auth import auth_secrets

DISTINCTIVE = 8  # A shorter value may be part of an ordinary word, so it is removed only where it stands alone.
SHORTEST_TEXT, SHORTEST_NUMBER = 3, 4  # Anything shorter tells nobody anything, and turns up by chance.
MAX_DEPTH = 100
MAX_ERROR_CHARS = 400

_URL = re.compile(r"\b[a-z][a-z0-9+]{1,15}://[^\s\"'<>]+", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff]")
_SECRET_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASS|PWD|CREDENTIAL|AUTH(?!OR(?!IZ))|(?<![A-Z])PAT\b", re.IGNORECASE)


def configured_secrets(service: ServiceConfig, target: Target) -> Iterator[str]:
    yield from auth_secrets(service.auth)
    for name, binding in target.bind.items():
        if isinstance(binding, FixedValue) and binding.secret is not False:
            always = binding.secret or is_sensitive(name)
            yield from (text for text in _texts(binding.value) if always or len(text) >= DISTINCTIVE)
    yield from _url_secrets(target.base_url or "")
    if service.mcp:
        yield from _url_secrets(service.mcp.url or "")
        variables = [(name, value.get_secret_value()) for name, value in service.mcp.env.items()]
        for name, text in [*variables, *_options(service.mcp.command or [])]:
            yield from [text] if _SECRET_VARIABLE.search(name) else _url_secrets(text)


def hidden_values(target: Target) -> Iterator[str]:
    """The fixed values that are too short to be told from ordinary text, unless they stand alone in it."""
    for name, binding in target.bind.items():
        if isinstance(binding, FixedValue) and binding.secret is None and not is_setting(name):
            schema = opened(target.config.input.get("properties", {}).get(name), target.config.input)
            for text in () if "enum" in schema else _texts(binding.value):
                if (SHORTEST_NUMBER if text.isdecimal() else SHORTEST_TEXT) <= len(text) < DISTINCTIVE:
                    yield text


def _options(command: list[str]) -> Iterator[tuple[str, str]]:
    """Each word of a command with the option that it is the value of, or with no name."""
    for before, word in pairwise(command):
        if word.startswith("-") and "=" in word:
            name, _, value = word.partition("=")
            yield name, value
        elif not word.startswith("-"):
            yield before if before.startswith("-") and "=" not in before else "", word


def _url_secrets(url: str) -> Iterator[str]:
    try:
        parts = urlsplit(url)
    except ValueError:
        return
    if parts.password:
        yield unquote(parts.password)
    for name, _, value in (pair.partition("=") for pair in parts.query.split("&")):
        if _SECRET_VARIABLE.search(name):
            yield unquote(value)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


class Redactor:
    def __init__(
        self,
        secrets: Iterable[str],
        bound: Mapping[str, Any],
        *,
        short_values: Collection[str] = (),
        plain_fields: Collection[str] = (),
    ) -> None:
        self._secrets = _spellings(secrets)
        self._short = _standing_alone(short_values) if short_values else None
        self._bound, self._plain = bound, plain_fields
        self._echoes = {_fold(name) + end: value for end in ("id", "") for name, value in bound.items()}

    def result(self, value: Any, depth: int = 0, under: str | None = None) -> Any:
        """A copy that is strict JSON, and that holds no credential and no echo of a bound argument.

        `under` is the sensitive name that the value stands under, at whatever depth.
        """
        if isinstance(value, str):
            if under:
                return REDACTED
            value = _without(value, self._secrets)
            return self._short.sub(REDACTED, value) if self._short else value
        if isinstance(value, float) and not math.isfinite(value):
            return None
        if depth > MAX_DEPTH:
            raise ToolError("The tool's answer is nested too deeply.", Code.TOOL_BAD_RESPONSE)
        if isinstance(value, list):
            return [self.result(item, depth + 1, under) for item in value]
        if not isinstance(value, dict):
            return REDACTED if _is_passcode(value, under) or (self._secrets and str(value) in self._secrets) else value
        is_record = under is not None and may_name_a_record(under) and "id" in value
        kept = {}
        for key, item in value.items():
            if not self._is_echo(key, item):
                inherited = None if is_record and not holds_contents(key) else under
                inner = key if is_sensitive(key) and key not in self._plain else inherited
                kept[_without(key, self._secrets)] = self.result(item, depth + 1, inner)
        return kept

    def private(self, text: str) -> str:
        """The text without credentials, bound values and addresses."""
        hidden = sorted([*self._secrets, *_spellings(_texts(self._bound))], key=len, reverse=True)
        return _without(_URL.sub("[url]", text), hidden)

    def error(self, message: str) -> str:
        # Shortened last, so that the cut cannot leave half of a secret behind.
        line = " ".join(self.private(message).split())
        return line if len(line) <= MAX_ERROR_CHARS else line[: MAX_ERROR_CHARS - 1] + "…"

    def _is_echo(self, key: str, item: Any) -> bool:
        if not self._echoes or _fold(key) not in self._echoes:
            return False
        value = self._echoes[_fold(key)]
        # The id "7" may come back as 7, or as ["7"].
        texts = list(_texts(value))
        return list(_texts(item)) == texts if texts else item == value


def without_credentials(value: Any, credentials: Iterable[str]) -> Any:
    """Changes nothing else. A short credential is left, since it may be an ordinary word that a rule compares."""
    secrets = _spellings(secret for secret in credentials if len(secret) >= DISTINCTIVE)

    def cleaned(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: cleaned(item) for key, item in part.items()}
        if isinstance(part, list):
            return [*map(cleaned, part)]
        return _without(part, secrets) if isinstance(part, str) else part

    return cleaned(value) if secrets else value


def _is_passcode(value: Any, under: str | None) -> bool:
    """A number under `tokens` is a count, and a short one under any name is no secret."""
    is_long = isinstance(value, int) and len(str(value)) >= SHORTEST_NUMBER and not isinstance(value, bool)
    return is_long and under is not None and not under.lower().endswith("tokens")


def _standing_alone(values: Iterable[str]) -> re.Pattern[str]:
    """A number that is part of a date, a time or an amount does not stand alone."""
    either = "|".join(
        rf"(?<!\d[-.,:/]){value}(?![-.,:/]\d)" if value.isdecimal() else re.escape(value)
        for value in sorted(values, key=len, reverse=True)
    )
    return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])")


def _fold(name: str) -> str:
    return name.replace("_", "").replace("-", "").lower()


def _spellings(secrets: Iterable[str]) -> list[str]:
    """Each secret as it is and as a URL or JSON would quote it, longest first."""
    forms: set[str] = set()
    for secret in filter(None, secrets):
        encoded = secret.encode(errors="replace")
        forms |= {secret, quote(encoded, safe=""), quote_plus(encoded), json.dumps(secret)[1:-1]}
    return sorted(forms, key=len, reverse=True)


def _without(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        if secret in text:
            edge = "" if len(secret) >= DISTINCTIVE else r"[^\W_]"
            pattern = f"(?<!{edge}){re.escape(secret)}(?!{edge})" if edge else re.escape(secret)
            text = re.sub(pattern, REDACTED, text)
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
