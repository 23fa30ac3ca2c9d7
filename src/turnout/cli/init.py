"""`turnout init`: writes a starter configuration."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from turnout.errors import ConfigError

CONFIG_NAME = "turnout.yml"
SCHEMA_NAME = "turnout.schema.json"

_HEAD = f"""\
# yaml-language-server: $schema={SCHEMA_NAME}
version: 1
timezone: UTC  # "tomorrow" is read in this zone

# With no model, Turnout chooses tools and reads arguments locally. To use one:
# model: openai:gpt-5-mini

# Give each tool about five `examples`: messages as people would write them, in each language that they use.
# Any text that people read may be given as {{en: ..., ar: ...}}.
services:
"""

_STARTER = """\
  orders:
    description: The customer's orders.
    base_url: ${{API_URL:-{api}}}
    # auth: {{bearer: "${{API_TOKEN}}"}}
    bind: {{customer: sender.id}}  # sent with each call; no message or model can set it
    tools:
      order_status:
        description: Tell where an order is and when it arrives.
        examples:
          - {en.where_is_it}
          - Has my parcel shipped yet?
          - {ar.where_is_it}
        input: &order
          type: object
          properties:
            order_id: {{type: integer, description: The order's number}}
          required: [order_id]
        http: {{method: GET, path: "/orders/{{order_id}}"}}
        reply:
          en: "{en.status}"
          ar: "{ar.status}"

      cancel_order:  # a write, so the person is asked first
        description: Cancel an order.
        examples:
          - {en.cancel_it}
          - I don't want it any more
          - {ar.cancel_it}
        input: *order
        http: {{method: DELETE, path: "/orders/{{order_id}}"}}
"""

_TAIL = """
    # answers:  # for questions that need no call
    #   delivery: {examples: ["Do you deliver abroad?"], reply: Only within the country.}
    # documents: [help/*.md]

# handoff: {after_misses: 2}  # lets people reach a person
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
    service = _starter() if openapi is None else _imported_service(openapi, path.parent)
    _create(path, _HEAD + service + _TAIL)
    if not (schema := path.with_name(SCHEMA_NAME)).exists():
        _create(schema, json.dumps(Config.model_json_schema(), indent=2) + "\n")
    print(f"Wrote {path}. Run `turnout check` on it to see what to add next, and `turnout chat` to try it.")


def _create(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise ConfigError(f"{path}: cannot be written: {error.strerror}") from error


def _starter() -> str:
    from turnout.catalog.proposals.service import LOCAL_API
    from turnout.language.en.starter import Starter
    from turnout.language.packs import said

    return _STARTER.format(api=LOCAL_API, en=said(Starter, "en"), ar=said(Starter, "ar"))


def _imported_service(spec: Path, folder: Path) -> str:
    from turnout.catalog.config import Limits
    from turnout.catalog.openapi.specification import Specification
    from turnout.catalog.proposals.service import ProposedService

    specification = Specification(spec, Limits().spec_bytes)
    service = ProposedService(specification, Path(os.path.relpath(spec.resolve(), folder.resolve())).as_posix())
    text = "".join(f"  {line}\n" for line in service.lines())
    for warning in specification.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if not service.has_address:
        print(f"warning: {spec} names no full server address; set API_URL or edit base_url", file=sys.stderr)
    if service.oauth:
        print("warning: the API uses OAuth; set API_CLIENT_ID and API_CLIENT_SECRET", file=sys.stderr)
    return text
