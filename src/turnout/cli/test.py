"""`turnout test`: plays whole conversations."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turnout.cli.batch import print_json, progress_bar
from turnout.cli.plugin import Plugin, load_plugin
from turnout.errors import RequestError

if TYPE_CHECKING:
    from turnout.testing.conversations.outcome import Played


def play_command(
    config: Annotated[Path, typer.Argument(help="The configuration file.", metavar="CONFIG")],
    files: Annotated[list[Path], typer.Argument(help="Conversations, as YAML or JSON.", metavar="FILE...")],
    live: Annotated[bool, typer.Option("--live", help="Really call the tools, writes included.")] = False,
    junit: Annotated[Path | None, typer.Option(help="Also write a JUnit XML report.", metavar="FILE")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every conversation's outcome as JSON.")] = False,
    plugin: Plugin = None,
) -> None:
    """Play whole conversations through the assistant, and exit 1 if one fails."""
    import asyncio

    from turnout.testing.conversations.outcome import as_junit
    from turnout.testing.conversations.player import open_player
    from turnout.testing.conversations.script import read_conversations

    conversations, options = read_conversations(*files), load_plugin(plugin)

    async def play_all() -> list["Played"]:
        all_played = []
        async with open_player(config, live=live, **options) as player:
            with progress_bar("Playing", len(conversations)) as advance:
                for conversation in conversations:
                    all_played.append(await player.play(conversation))
                    advance()
        return all_played

    all_played = asyncio.run(play_all())
    failed = [played for played in all_played if played.difference]
    passed = len(all_played) - len(failed)
    if as_json:
        print_json({"passed": passed, "failed": len(failed), "conversations": [p.as_json() for p in all_played]})
    else:
        for played in failed:
            print(f"FAILED {played.title}\n{textwrap.indent(played.explanation(), '  ')}\n")
        print(f"{passed:,} passed, {len(failed):,} failed")
    if junit:
        _write(junit, as_junit(all_played))
    if failed:
        raise typer.Exit(1)


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise RequestError(f"{path}: cannot be written: {error.strerror}; choose another --junit") from error
