"""The `turnout` command. Each subcommand imports what it needs when it runs, so that `--help` stays quick."""

import gc
import io
import logging
import sys

import typer

from turnout.cli.chat import chat_command
from turnout.cli.check import check_command
from turnout.cli.demo import demo_command
from turnout.cli.evaluate import evaluate_command
from turnout.cli.init import init_command
from turnout.cli.mcp import mcp_command
from turnout.cli.move import move_command
from turnout.cli.route import route_command
from turnout.cli.serve import serve_command
from turnout.cli.test import play_command
from turnout.errors import ConfigError, RequestError, TurnoutError

# A start makes a million objects that stay. At Python's usual 700, looking among them for cycles takes a fifth of it.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

app = typer.Typer(
    help="The runtime between chat messages and an application's tools.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("demo")(demo_command)
app.command("init")(init_command)
app.command("check")(check_command)
app.command("chat")(chat_command)
app.command("route")(route_command)
app.command("eval")(evaluate_command)
app.command("test")(play_command)
app.command("serve")(serve_command)
app.command("mcp")(mcp_command)
app.command("move")(move_command)


@app.callback()
def _log_to_standard_error() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("turnout").setLevel(logging.INFO)


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Piped, a stream takes the locale's encoding, which may lack Arabic.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except TurnoutError as error:
        print(f"error: {error.message}", file=sys.stderr)
        sys.exit(2 if isinstance(error, ConfigError | RequestError) else 1)
