"""Which operations are no tools, how the API is signed in to, and which arguments say who is asking."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any
from urllib.parse import urljoin

from turnout.catalog.openapi.specification import Specification
from turnout.catalog.proposals.outline import NAMES, Outline, words_of
from turnout.catalog.sensitive import is_sensitive

# An argument that this share of the operations takes is about the caller, not about one request.
USUAL_SHARE, NEARLY_ALL = 1 / 4, 3 / 4
_PREFIX = re.compile(r"api|v\d.*|[-_]*")
_TOKEN_FIELDS = {"accesstoken", "refreshtoken", "idtoken"}


@dataclass(frozen=True)
class Bound:
    name: str
    source: str | None
    """None for a fixed value."""
    is_sure: bool


def signs_in(outline: Outline, schemes: Sequence[dict[str, Any]]) -> bool:
    """Such a route would take a password from a message, or hand a token to whoever asks."""
    stated = [str(url).rstrip("/") for flow in _flows(schemes) for key, url in flow.items() if key.endswith("Url")]
    path = "/" + "/".join(outline.segments)
    last = words_of(outline.segments[-1]) if outline.route[-1] != "{}" else []
    is_of_a_record = "{}" in outline.route
    folders = [segment.lower() for segment in takewhile("{}".__ne__, outline.route[:-1])]
    return (
        (path != "/" and any(f"/{url}".endswith(path) for url in stated))
        or (not is_of_a_record and bool(NAMES.sign_in.intersection([*last[-1:], "".join(last)])))
        or bool(NAMES.sign_in_folders.intersection(folders))
        or "grant_type" in outline.arguments
        or bool(_TOKEN_FIELDS.intersection("".join(words_of(name)) for name in outline.answer.fields))
    ) and last != ["me"]


def is_probe(outline: Outline) -> bool:
    named = [segment.lower() for segment in outline.segments if not _PREFIX.fullmatch(segment)]
    return outline.operation.method == "GET" and bool(named) and NAMES.probes.issuperset(named)


def is_for_staff(outline: Outline) -> bool:
    return bool(NAMES.staff_only.intersection(name.lower() for name in [*outline.segments, *outline.operation.tags]))


def _flows(schemes: Sequence[dict[str, Any]], kind: str | None = None) -> list[dict[str, Any]]:
    offered = [scheme["flows"] for scheme in schemes if isinstance(scheme.get("flows"), dict)]
    return [
        flow for flows in offered for name, flow in flows.items() if isinstance(flow, dict) and kind in (None, name)
    ]


def client_credentials(specification: Specification, outlines: Sequence[Outline]) -> tuple[str, list[str]] | None:
    """The address for tokens, and those of its scopes that these operations ask for."""
    for flow in _flows(specification.security_schemes, "clientCredentials"):
        if isinstance(url := flow.get("tokenUrl"), str) and url:
            default = specification.document.get("security")
            needs = [outline.operation.node.get("security", default) for outline in outlines]
            asked = [
                need for options in needs if isinstance(options, list) for need in options if isinstance(need, dict)
            ]
            named = {
                str(scope) for need in asked for scopes in need.values() if isinstance(scopes, list) for scope in scopes
            }
            offered = flow["scopes"] if isinstance(flow.get("scopes"), dict) else {}
            if "://" not in url and not url.startswith("/"):
                url = urljoin(specification.server(outlines[0].operation).rstrip("/") + "/", url)
            return url, [scope for scope in offered if scope in named]
    return None


def bindings(outlines: Sequence[Outline]) -> list[Bound]:
    taken, required, headers = Counter[tuple[str, ...]](), Counter[tuple[str, ...]](), set()
    for outline in outlines:
        taken.update(_key(name) for name in outline.arguments)
        required.update(_key(name) for name in outline.required)
        headers |= {_key(name) for name in outline.arguments if outline.place_of(name) in ("header", "cookie")}
    names = list(dict.fromkeys(name for outline in outlines for name in outline.arguments))
    people = [key for key in taken if names_a_person("_".join(key)) and (key in headers or required[key])]
    # A sender has one id, so it can stand for only one kind of argument.
    sender = max(people, key=lambda key: (key in headers, taken[key]), default=None)
    found = []
    for name in names:
        key = _key(name)
        if key == sender:
            found.append(Bound(name, "sender.id", key in headers or taken[key] >= USUAL_SHARE * len(outlines)))
        elif key in headers and key in (("session", "id"), ("conversation", "id")):
            found.append(Bound(name, "session.id", True))
        elif (
            required[key] and (key in headers or (is_sensitive(name) and required[key] >= USUAL_SHARE * len(outlines)))
        ) or required[key] >= max(NEARLY_ALL * len(outlines), 10):
            found.append(Bound(name, None, False))
    return found


def _key(name: str) -> tuple[str, ...]:
    """`X-Customer-Id`, `customer_id` and `customerId` are one argument."""
    words = words_of(name)
    return tuple(words[1:] if words[:1] == ["x"] else words)


def names_a_person(name: str) -> bool:
    key = _key(name)
    details = set(key[1:])
    return bool(key) and key[0] in NAMES.people and details <= NAMES.ids | NAMES.contacts and "ids" not in details
