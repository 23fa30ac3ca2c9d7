"""`turnout demo`."""

import asyncio
import sys
from typing import Annotated

import typer

from turnout.errors import needs_extra

_WELCOME = "A salon's assistant, with a real booking API behind it. Write in English or Arabic, such as:\n"
_WEB_WELCOME = """Studio is at {url}
The tool {slow!r} takes 3 seconds, which leaves time to correct a request while it runs. Ctrl+C stops the demo."""
_HOST = "127.0.0.1"


def demo_command(
    slow: Annotated[
        str | None,
        typer.Option(
            metavar="TOOL",
            help="Make this tool take 3 seconds, to try typing while it runs. With --web, the default is availability.",
        ),
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Open the demo in Studio, in a browser.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --web; 0 takes a free one.")] = 8000,
) -> None:
    """Talk to the bundled booking assistant. It needs no key."""
    asyncio.run(_in_studio(slow or "availability", port) if web else _in_terminal(slow))


async def _in_terminal(slow: str | None) -> None:
    from turnout.cli.terminal import Terminal
    from turnout.demo.assistant import open_demo
    from turnout.language.en.demo import Demo
    from turnout.language.packs import LANGUAGES, said
    from turnout.records import Sender
    from turnout.runtime.runtime import Runtime

    starters = "".join(f"  {text}\n" for language in LANGUAGES for text in said(Demo, language).starters)
    async with open_demo(slow_tool=slow) as config, Runtime.open(config) as runtime:
        await Terminal(runtime, "demo", Sender("visitor")).converse(_WELCOME + starters)


async def _in_studio(slow: str, port: int) -> None:
    import threading
    import webbrowser

    with needs_extra("server", "turnout demo --web"):
        from turnout.server.access import Keys
        from turnout.server.app import listen, serve
    from turnout.demo.assistant import open_demo
    from turnout.runtime.runtime import Runtime

    with listen(_HOST, port) as listener:
        async with open_demo(slow_tool=slow) as config, Runtime.open(config) as runtime:
            url = f"http://{_HOST}:{listener.getsockname()[1]}/studio"
            print(_WEB_WELCOME.format(url=url, slow=slow), flush=True)
            if sys.stdout.isatty():  # In a thread, because opening some browsers waits until they exit.
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            await serve(runtime, Keys.from_environment(), listener)
