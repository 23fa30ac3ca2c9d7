"""`turnout chat`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from turnout.cli.plugin import Plugin, load_plugin


def chat_command(
    config: Annotated[Path, typer.Argument(help="The configuration file.")],
    database: Annotated[
        Path | None, typer.Option(help="A SQLite file that keeps the conversation. Left out, nothing is kept.")
    ] = None,
    session: Annotated[str, typer.Option(help="The conversation to start or continue.")] = "terminal",
    sender: Annotated[str, typer.Option(help="The id that your messages carry.")] = "you",
    role: Annotated[list[str] | None, typer.Option(help="A role that you have. May be repeated.")] = None,
    plugin: Plugin = None,
) -> None:
    """Talk to an assistant in the terminal, typing while a turn runs."""
    from turnout.cli.terminal import Terminal
    from turnout.records import Sender
    from turnout.runtime.runtime import Runtime

    given = load_plugin(plugin)

    async def run() -> None:
        async with Runtime.open(config, database=database, **given) as runtime:
            await Terminal(runtime, session, Sender(sender, role or ())).converse()

    asyncio.run(run())
