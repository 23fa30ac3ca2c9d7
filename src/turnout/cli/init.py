"""`turnout init`: writes a starter configuration."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from turnout.errors import ConfigError

CONFIG_NAME = "turnout.yml"
SCHEMA_NAME = "turnout.schema.json"
LOCAL_API = "http://127.0.0.1:8000"

_HEAD = f"""\
# yaml-language-server: $schema={SCHEMA_NAME}
version: 1
timezone: UTC  # "tomorrow" is read in this zone

# With no model, Turnout chooses tools and reads arguments locally. To use one:
# model: openai:gpt-5-mini

services:
"""

_STARTER = f"""\
  orders:
    description: The customer's orders.
    base_url: ${{API_URL:-{LOCAL_API}}}
    # auth: {{bearer: "${{API_TOKEN}}"}}
    bind: {{customer: sender.id}}  # sent with each call; no message or model can set it
    tools:
      order_status:
        description: Tell where an order is and when it arrives.
        examples:  # the more, the better the routing
          - Where is order 1042?
          - Has my parcel shipped yet?
          - أين طلبي رقم 1042؟
        input: &order
          type: object
          properties:
            order_id: {{type: integer, description: The order's number}}
          required: [order_id]
        http: {{method: GET, path: "/orders/{{order_id}}"}}
        reply:
          en: "Your order is {{status}}."
          ar: "حالة طلبك: {{status}}."

      cancel_order:  # a write, so the person is asked first
        description: Cancel an order.
        examples:
          - Cancel order 1042
          - I don't want it any more
          - ألغِ الطلب 1042
        input: *order
        http: {{method: DELETE, path: "/orders/{{order_id}}"}}
"""


def init_command(
    path: Annotated[Path, typer.Argument(help="The file to write, or a folder to write it in.")] = Path(CONFIG_NAME),
    openapi: Annotated[
        Path | None, typer.Option(help="Take the tools from this OpenAPI 3.0 or 3.1 file.", metavar="FILE")
    ] = None,
) -> None:
    """Write a starter configuration. An existing file is never overwritten."""
    from turnout.catalog.config import Config

    if path.is_dir() or not path.suffix:
        path /= CONFIG_NAME
    if path.suffix.lower() == ".json":
        raise ConfigError(f"{path}: the starter is YAML, so give it a name that ends in .yml")
    if path.exists():
        raise ConfigError(f"{path} already exists, and was left as it is; name another file or folder")
    service = _STARTER if openapi is None else _imported_service(openapi, path.parent)
    _create(path, _HEAD + service)
    if not (schema := path.with_name(SCHEMA_NAME)).exists():
        _create(schema, json.dumps(Config.model_json_schema(), indent=2) + "\n")
    print(f"Wrote {path}. Edit it, then run `turnout check` and `turnout chat` on it.")


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise ConfigError(f"{path}: cannot be written: {error.strerror}") from error


def _imported_service(spec: Path, folder: Path) -> str:
    from turnout.catalog.base import is_http_url
    from turnout.catalog.config import Limits
    from turnout.catalog.openapi.importing import import_operations
    from turnout.catalog.openapi.specification import Specification
    from turnout.catalog.services import ServiceConfig

    specification = Specification(spec, Limits().spec_bytes)
    title = specification.title or spec.stem
    name = "_".join(re.findall(r"[a-z][a-z0-9]*", title.lower())[:2]).removesuffix("_api") or "api"
    found = import_operations(specification, specification.operations(), name, ServiceConfig())
    for warning in specification.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    servers = [entry.base_url or "" for entry in found]
    lines = [
        f"{_quoted(name)}:",
        f"  description: {_quoted(title)}",
        "  openapi:",
        f"    spec: {_quoted(Path(os.path.relpath(spec.resolve(), folder.resolve())).as_posix())}",
        f"    # include: [{_quoted(found[0].name)}]  # left out, all {len(found):,} operations",
    ]
    if all(map(is_http_url, servers)):
        lines.append(f"  # base_url: {_quoted(servers[0])}  # left out, the specification's")
    else:
        print(f"warning: {spec} names no full server address; set API_URL or edit base_url", file=sys.stderr)
        lines.append(f"  base_url: ${{API_URL:-{LOCAL_API}}}")
    # A comment, so that the file loads before any variable is set.
    lines += [f"  # {_auth_line(scheme)}" for scheme in specification.security_schemes[:1]]
    lines += [
        "  # tools:  # add to an imported tool: examples, effect, bind, fields, reply",
        f"  #   {_quoted(found[0].name)}:",
        "  #     examples: [a message that should reach it]",
    ]
    return "".join(f"  {line}\n" for line in lines)


def _auth_line(scheme: dict[str, Any]) -> str:
    name = _quoted(str(scheme.get("name")))
    if scheme.get("type") == "apiKey" and scheme.get("in") == "header":
        return f'auth: {{header: {name}, value: "${{API_KEY}}"}}'
    if scheme.get("type") == "apiKey":
        return f'bind: {{{name}: {{value: "${{API_KEY}}"}}}}'
    if str(scheme.get("scheme")).lower() == "basic":
        return 'auth: {basic: {username: "${API_USER}", password: "${API_PASSWORD}"}}'
    return 'auth: {bearer: "${API_TOKEN}"}'


def _quoted(text: str) -> str:
    """Text from a specification stays text: it is neither YAML nor the name of an environment variable."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return json.dumps(re.sub(r"\$(?=\{[A-Za-z_]\w*(?::-[^}]*)?\})", "$$", printable), ensure_ascii=False)
