"""`turnout mcp`."""

import asyncio
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from turnout.cli.plugin import Plugin, load_plugin
from turnout.errors import needs_extra


def mcp_command(
    config: Annotated[Path, typer.Argument(help="The configuration file.")],
    sender: Annotated[str, typer.Option(metavar="ID", help="The sender whose calls these are.")] = "mcp",
    role: Annotated[list[str] | None, typer.Option(help="A role of that sender. May be repeated.")] = None,
    database: Annotated[
        str | None, typer.Option(help="A SQLite file, or a postgresql:// URL. Left out, nothing is kept.")
    ] = None,
    temporal: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Temporal's host:port.")] = None,
    plugin: Plugin = None,
) -> None:
    """Serve the tools to an MCP client over stdio, behind the router and the guard."""
    with needs_extra("mcp", "turnout mcp"):
        from mcp.server.stdio import stdio_server

        from turnout.server.mcp.protocol import mcp_server
    from turnout.records import Sender
    from turnout.runtime.intake import checked_sender
    from turnout.runtime.runtime import Runtime

    caller = checked_sender(Sender(sender, role or ()), "--sender")
    with redirect_stdout(sys.stderr):  # Standard output is the protocol's.
        given = load_plugin(plugin)

    async def run() -> None:
        async with Runtime.open(config, database=database, temporal=temporal, **given) as runtime:
            server = mcp_server(runtime, lambda: caller)
            async with stdio_server() as (reading, writing):
                with redirect_stdout(sys.stderr):
                    await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(run())
