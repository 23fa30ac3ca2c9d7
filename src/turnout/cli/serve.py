"""`turnout serve`."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated

import typer

from turnout.cli.plugin import Plugin, load_plugin
from turnout.errors import needs_extra

log = logging.getLogger(__name__)


def serve_command(
    config: Annotated[Path, typer.Argument(help="The configuration file.")],
    host: Annotated[str, typer.Option(help="Any but a loopback address needs a key.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    database: Annotated[
        str, typer.Option(envvar="TURNOUT_DATABASE", help="A SQLite file, or a postgresql:// URL.")
    ] = "turnout.db",
    temporal: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Temporal's host:port. This process is then a worker too.")
    ] = None,
    debug: Annotated[bool, typer.Option("--debug", help="Give every result its trace.")] = False,
    plugin: Plugin = None,
) -> None:
    """Serve the HTTP API, Studio and the channels."""
    with needs_extra("server", "turnout serve"):
        from turnout.server.access import Keys, check_exposure, is_loopback
        from turnout.server.app import listen, reload_on_hangup, serve
    from turnout.catalog import load_config
    from turnout.runtime.runtime import Runtime

    keys, given = Keys.from_environment(), load_plugin(plugin)

    async def run() -> None:
        async with Runtime.open(config, database=database, temporal=temporal, debug=debug, **given) as runtime:
            reload_on_hangup(runtime)
            with listen(host, port) as listener:
                url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
                log.info("Serving on %s. Studio is at %s/studio", url, url)
                await serve(runtime, keys, listener)

    # An operator's key closes the server too. The file is read early only if the answer depends on it.
    depends_on_file = keys.open and not is_loopback(host) and config.is_file()
    operators = load_config(config).config.operators if depends_on_file else {}
    check_exposure(host, keys.with_operators(lambda: operators))
    asyncio.run(run())
