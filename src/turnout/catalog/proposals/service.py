"""Writes the service for an OpenAPI file, as YAML with a comment on each thing that is only a guess."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from turnout.catalog.base import is_http_url
from turnout.catalog.openapi.importing import import_operations
from turnout.catalog.openapi.pointers import follow
from turnout.catalog.openapi.specification import Specification
from turnout.catalog.proposals.access import Bound, bindings, client_credentials, is_for_staff, is_probe, signs_in
from turnout.catalog.proposals.lookups import Lookups, condition_of
from turnout.catalog.proposals.outline import NAMES, Outline, words_of
from turnout.catalog.proposals.paging import pages_of
from turnout.catalog.proposals.titles import title_for
from turnout.catalog.services import ServiceConfig
from turnout.language.en.starter import Starter
from turnout.language.packs import LANGUAGES, said

LOCAL_API = "http://127.0.0.1:8000"
# A larger API is a platform's. Nobody writes examples for all of it, and its lists hold everybody's records.
SMALL_API = 50
_BARE = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][\w.-]*", re.ASCII)


class ProposedService:
    def __init__(self, specification: Specification, spec_path: str) -> None:
        self._specification, self._spec_path = specification, spec_path
        self._title = specification.title or specification.path.stem
        self.name = "_".join(re.findall(r"[a-z][a-z0-9]*", self._title.lower())[:2]).removesuffix("_api") or "api"
        operations = {operation.name: operation for operation in specification.operations()}
        found = import_operations(specification, list(operations.values()), self.name, ServiceConfig())
        every = [Outline(operations[entry.name], entry.config, specification.document) for entry in found]
        unwanted = {it for it in every if signs_in(it, specification.security_schemes) or is_probe(it)}
        self.left_out = [it for it in every if it in unwanted] if len(unwanted) < len(every) else []
        self.tools = [it for it in every if it not in unwanted] or every
        self.servers = [entry.base_url or "" for entry in found]
        self.oauth = client_credentials(specification, self.tools)
        self.bindings = bindings(self.tools)
        self._lookups = Lookups(
            self.tools, {bound.name for bound in self.bindings if bound.is_sure or not bound.source}
        )
        self._anchors: dict[str, str] = {}

    @property
    def has_address(self) -> bool:
        return all(map(is_http_url, self.servers))

    def lines(self) -> Iterator[str]:
        yield f"{_key(self.name)}:"
        yield from _indented(
            [f"description: {_yaml(_printable(self._title))}", *self._source(), *self._access(), "tools:"]
        )
        for outline in self.tools:
            if settings := list(self._tool(outline)):
                off = "# " if all(line.lstrip().startswith("#") for line in settings) else ""
                route = _printable(f"{outline.operation.method} {outline.operation.path}")
                yield from _indented([f"{off}{_key(outline.name)}:  # {route}", *_indented(settings)], 2)

    def _source(self) -> Iterator[str]:
        yield "openapi:"
        yield f"  spec: {_yaml(self._spec_path)}"
        if self.left_out:
            yield f"  exclude: {_yaml([outline.name for outline in self.left_out])}  # signing in, and health checks"
        if staff := [outline.name for outline in self.tools if is_for_staff(outline)]:
            yield f"  # These seem to be for staff; exclude them, or guard them with `roles`: {_yaml(staff)}"
        if len(self.tools) > SMALL_API:
            yield f"  # Of {len(self.tools):,} operations, `include` only those that people need."
        if self.has_address:
            yield f"# base_url: {_yaml(self.servers[0])}  # left out, the specification's"
        else:
            yield f"base_url: ${{API_URL:-{LOCAL_API}}}"

    def _access(self) -> Iterator[str]:
        keys = []
        if self.oauth:
            url, scopes = self.oauth
            yield from ["auth:", "  oauth2:", f"    token_url: {_yaml(url)}"]
            yield from ["    client_id: ${API_CLIENT_ID:-}", "    client_secret: ${API_CLIENT_SECRET:-}"]
            yield from [f"    scopes: {_yaml(scopes)}"] if scopes else []
        elif schemes := self._specification.security_schemes:
            scheme = schemes[0]
            if scheme.get("type") == "apiKey" and scheme.get("in") != "header":
                keys = [Bound(str(scheme.get("name")), None, False)]
            else:
                yield f"# {_auth_line(scheme)}"  # A comment, so that the file loads before any variable is set.
        if proposed := list(dict.fromkeys([*keys, *self.bindings])):
            off = "" if any(bound.is_sure for bound in proposed) else "# "
            yield f"{off}bind:  # sent with each call; no message or model can set it"
            yield from _indented([_binding_line(bound) for bound in proposed])

    def _tool(self, outline: Outline) -> Iterator[str]:
        is_small, title = len(self.tools) <= SMALL_API, title_for(outline)
        if is_small or title.partition(" ")[2] not in str(outline.tool.title or outline.tool.description):
            yield f"title: {_yaml(_printable(title))}"
        if is_small:
            yield "examples: []"
        if outline.is_search:
            yield "effect: read  # it seems only to search"
        if not outline.reads and _takes_idempotency_key(outline):
            yield "idempotent: true  # it takes an Idempotency-Key"
        if pages := pages_of(outline):
            yield f"pages: {_yaml(pages)}"
        for name in outline.required:
            if name.lower() in NAMES.search_arguments and outline.reads and "x-title" not in outline.arguments[name]:
                titles = {language: said(Starter, language).search_words for language in LANGUAGES}
                questions = {language: said(Starter, language).what_to_find for language in LANGUAGES}
                yield from ["arguments:", f"  {_key(name)}: {_yaml({'x-title': titles, 'x-question': questions})}"]
                break
        if lines := list(self._depends(outline)):
            yield "# depends:" if all(line.startswith("#") for line in lines) else "depends:"
            yield from _indented(lines)

    def _depends(self, outline: Outline) -> Iterator[str]:
        personal = {bound.name for bound in self.bindings if bound.is_sure}
        for argument, lookup in self._lookups.of(outline):
            settings = {"tool": f"{self.name}.{lookup.source.name}", **lookup.settings()}
            where = condition_of(outline, lookup)
            # A lookup reads only a list's first pages, and an id that is not in them could then not be used.
            if len(self.tools) > SMALL_API and not personal & lookup.source.arguments.keys():
                yield f"# {_key(argument)}: {_yaml(settings | ({'where': where} if where else {}))}"
                continue
            condition = [f"where: {_yaml(where)}  # as its description says"] if where else []
            if anchor := self._anchors.get(_yaml(settings)):
                yield f"{_key(argument)}:{'' if where else f' *{anchor}'}"
                yield from _indented([f"<<: *{anchor}", *condition] if where else [])
            else:
                yield f"{_key(argument)}:{'' if where else f' &{self._anchor(argument, settings)}'}"
                yield from _indented([*(f"{key}: {_yaml(value)}" for key, value in settings.items()), *condition])

    def _anchor(self, argument: str, settings: dict[str, Any]) -> str:
        """A lookup is written once, so that its label can be changed in one place."""
        anchor = "_".join(re.findall(r"[A-Za-z0-9]+", argument)) or "lookup"
        if anchor in self._anchors.values():
            anchor += f"_{len(self._anchors)}"
        return self._anchors.setdefault(_yaml(settings), anchor)


def _takes_idempotency_key(outline: Outline) -> bool:
    for holder in (outline.operation.node, outline.operation.path_item):
        for node in holder.get("parameters") or ():
            parameter = follow(outline.document, node, "a parameter")
            if parameter.get("in") == "header" and str(parameter.get("name")).lower() == "idempotency-key":
                return True
    return False


def _binding_line(bound: Bound) -> str:
    variable = "_".join(re.findall(r"[A-Z0-9]+", " ".join(words_of(bound.name)).upper())).removeprefix("X_")
    source = bound.source or f'{{value: "${{{variable if variable[:1].isalpha() else "API_KEY"}}}"}}'
    note = "  # the id that your application or channel gives the sender" if bound.source == "sender.id" else ""
    return f"{'' if bound.is_sure else '# '}{_key(bound.name)}: {source}{note}"


def _auth_line(scheme: dict[str, Any]) -> str:
    if scheme.get("type") == "apiKey":
        return f'auth: {{header: {_yaml(str(scheme.get("name")))}, value: "${{API_KEY}}"}}'
    if str(scheme.get("scheme")).lower() == "basic":
        return 'auth: {basic: {username: "${API_USER}", password: "${API_PASSWORD}"}}'
    return 'auth: {bearer: "${API_TOKEN}"}'


def _indented(lines: Sequence[str], levels: int = 1) -> list[str]:
    return ["  " * levels + line for line in lines]


def _yaml(value: Any) -> str:
    """On one line. Text from a specification stays text: it is neither YAML nor the name of an environment variable."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)}: {_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    return _key(re.sub(r"\$(?=\{[A-Za-z_]\w*(?::-[^}]*)?\})", "$$", value))


def _key(text: str) -> str:
    if _BARE.fullmatch(text):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(character if character.isprintable() else f"\\U{ord(character):08x}" for character in quoted)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
