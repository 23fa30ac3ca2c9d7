"""All that a program may depend on, as one list. A change to it should show up in review as a decision."""

import dataclasses
import inspect
import os
import re
import typing
from pathlib import Path

import typer.main

import turnout
import turnout.testing
from turnout import records
from turnout.catalog import Config
from turnout.cli import app
from turnout.conversation import events, results
from turnout.errors import Code
from turnout.integrations import asgi, pydantic_ai
from turnout.routing import handles, route
from turnout.server.access import Keys
from turnout.server.app import create_app
from turnout.tools.functions import ToolOptions

LISTED = Path(__file__).with_name("public_surface.txt")
# Not exported, but reached through what is.
VALUES = [
    records.Message,
    records.Step,
    records.Turn,
    records.Pending,
    records.Problem,
    route.Candidate,
    handles.Handle,
]
VALUES += [results.CallSummary, results.Confirmation, results.Meta, results.UnknownWrite, events.Settings]
VALUES += [results.Source, results.Approval, results.Handoff]
INTERNAL = {"Router.build", "Router.aclose", "Router.rank", "Router.lookalikes"}
INTERNAL |= {"Router.search", "Router.search_documents", "Router.groups", "Router.closest"}


def signature(name, function):
    """A released line never changes. A later argument, optional and keyword-only, has a line of its own."""
    every = inspect.signature(function).parameters
    names = [name for name in every if name not in ("self", "cls") and name[0] != "_"]
    listed = re.search(rf"^\w+ {re.escape(name)}\((.*)\)$", LISTED.read_text(), re.MULTILINE)
    later = [new for new in names if listed and new not in listed[1].split(", ")]
    yield f"{name}({', '.join(old for old in names if old not in later)})"
    for new in later:
        assert every[new].kind is inspect.Parameter.KEYWORD_ONLY, f"{name}: {new}"
        assert every[new].default is not inspect.Parameter.empty, f"{name}: {new}"
        yield f"{name} {new}"


def describe(name, value):
    if dataclasses.is_dataclass(value):
        yield from signature(name, value)
    elif inspect.isclass(value):
        yield name
        for method in vars(value):
            if callable(getattr(value, method)) and method[0] != "_" and f"{value.__name__}.{method}" not in INTERNAL:
                yield from signature(f"{name}.{method}", getattr(value, method))
    else:
        yield from signature(name, value)


def keys(schema, definitions, path="", seen=()):
    if (reference := schema.get("$ref")) and reference not in seen:
        yield from keys(definitions[reference.rpartition("/")[2]], definitions, path, (*seen, reference))
    for option in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from keys(option, definitions, path, seen)
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}{name}"
        yield from keys(inner, definitions, f"{path}{name}.", seen)
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from keys(inner, definitions, f"{path}*.", seen)


async def surface():
    async with turnout.Runtime.open({"version": 1, "routing": {"encoder": "none"}}) as runtime:
        paths = create_app(runtime, Keys()).openapi()["paths"]
    lines = [f"route {method.upper()} {path}" for path, methods in paths.items() for method in methods]
    for module in (turnout, turnout.testing, asgi, pydantic_ai):
        for name in module.__all__:
            lines += (f"python {line}" for line in describe(f"{module.__name__}.{name}", getattr(module, name)))
    lines += (f"value {line}" for value in VALUES for line in describe(value.__name__, value))
    lines += (f"python turnout.tool {name}" for name in ToolOptions.__annotations__)
    schema = Config.model_json_schema()
    lines += (f"key {key}" for key in keys(schema, schema["$defs"]))
    for name, command in typer.main.get_command(app).commands.items():
        lines += (f"command {name} {parameter.opts[0]}" for parameter in command.params)
    lines += (f"event {kind.__dataclass_fields__['type'].default}" for kind in typing.get_args(events.Event))
    return sorted({*lines, *(f"code {code}" for code in Code)})


async def test_the_surface_is_as_listed():
    if os.environ.get("LIST_SURFACE"):  # Only ever adds lines, so a lost name still fails.
        LISTED.write_text("\n".join(sorted({*await surface(), *LISTED.read_text().splitlines()})) + "\n")
    assert await surface() == LISTED.read_text().splitlines()


def test_the_docs_name_every_code_route_flag_and_event():
    docs = "".join(page.read_text() for page in (Path(__file__).parents[1] / "docs").glob("*.md"))
    named = [line.split()[-1] for line in LISTED.read_text().splitlines() if line.startswith(("code", "event"))]
    named += [line.split()[-1] for line in LISTED.read_text().splitlines() if line.startswith("route") or " --" in line]
    assert [name for name in named if name.replace("{session_id}", "{id}") not in docs] == []


def test_the_package_is_marked_as_typed():
    assert (Path(turnout.__file__).parent / "py.typed").exists()
