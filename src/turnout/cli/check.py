"""`turnout check`: validates a configuration."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from turnout.cli.batch import print_json, warn
from turnout.cli.plugin import Plugin, load_plugin
from turnout.errors import ConfigError

if TYPE_CHECKING:
    from turnout.catalog import Catalog


def check_command(
    config: Annotated[Path, typer.Argument(help="The configuration file.", metavar="CONFIG")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the tools, warnings and advice as JSON.")] = False,
    plugin: Plugin = None,
) -> None:
    """Validate a configuration, warn of what is likely to go wrong, and say what to add next. Nothing is called."""
    import asyncio

    catalog, warnings, advice = asyncio.run(_check(config, load_plugin(plugin).get("tools", ())))
    for warning in warnings:
        warn(warning)
    for line in advice:
        print(f"next: {line}", file=sys.stderr)
    if as_json:
        tools = [
            {"id": tool.id, "service": tool.service, "effect": tool.effect, "input_schema": tool.input}
            for tool in catalog.tools.values()
        ]
        print_json({"tools": tools, "warnings": warnings} | ({"advice": advice} if advice else {}), indent=2)
    else:
        counts = {"service": len(catalog.services), "tool": len(catalog.tools), "warning": len(warnings)}
        print(f"{config} is valid:", ", ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items()))


async def _check(path: Path, functions: Iterable[Callable[..., Any]]) -> tuple["Catalog", list[str], list[str]]:
    from contextlib import aclosing

    from turnout.catalog.rule_checks import misspelt_arguments
    from turnout.evaluation.advice import find_advice
    from turnout.evaluation.checks import find_warnings
    from turnout.routing.router import Router, load_catalog

    catalog = await load_catalog(path, for_calls=True, functions=functions)
    if mistakes := list(misspelt_arguments(catalog)):
        raise ConfigError("\n".join(f"{path}: {mistake}" for mistake in mistakes))
    async with aclosing(await Router.build(catalog)) as router:
        return catalog, find_warnings(catalog, router), await find_advice(catalog, router)
