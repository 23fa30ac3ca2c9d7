"""`turnout check`: validates a configuration."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turnout.cli.batch import print_json, warn
from turnout.errors import ConfigError

if TYPE_CHECKING:
    from turnout.catalog import Catalog


def check_command(
    config: Annotated[Path, typer.Argument(help="The configuration file.", metavar="CONFIG")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the tools and the warnings as JSON.")] = False,
) -> None:
    """Validate a configuration, and warn of what is likely to go wrong. Nothing is called."""
    import asyncio

    catalog, warnings = asyncio.run(_check(config))
    for warning in warnings:
        warn(warning)
    if as_json:
        tools = [
            {"id": tool.id, "service": tool.service, "effect": tool.effect, "input_schema": tool.input}
            for tool in catalog.tools.values()
        ]
        print_json({"tools": tools, "warnings": warnings}, indent=2)
    else:
        counts = {"service": len(catalog.services), "tool": len(catalog.tools), "warning": len(warnings)}
        print(f"{config} is valid:", ", ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts.items()))


async def _check(path: Path) -> tuple["Catalog", list[str]]:
    from contextlib import aclosing

    from turnout.catalog.rule_checks import misspelt_arguments
    from turnout.evaluation.checks import find_warnings
    from turnout.evaluation.prediction import load_catalog
    from turnout.routing.router import Router

    catalog = await load_catalog(path, for_calls=True)
    if mistakes := list(misspelt_arguments(catalog)):
        raise ConfigError("\n".join(f"{path}: {mistake}" for mistake in mistakes))
    async with aclosing(await Router.build(catalog)) as router:
        return catalog, find_warnings(catalog, router)
