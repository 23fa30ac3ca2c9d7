"""`turnout demo`."""

import asyncio
from typing import Annotated

import typer

_WELCOME = """A salon's assistant, with a real booking API behind it. Write in English or Arabic, such as:
  Book a haircut on Tuesday at 5pm
  كم سعر المساج؟
  Cancel my Tuesday booking
"""


def demo_command(
    slow: Annotated[
        str | None, typer.Option(metavar="TOOL", help="Make this tool take 3 seconds, to try typing while it runs.")
    ] = None,
) -> None:
    """Talk to the bundled booking assistant. It needs no key."""
    from turnout.cli.terminal import Terminal
    from turnout.conversation.records import Sender
    from turnout.demo.assistant import open_demo
    from turnout.runtime.runtime import Runtime

    async def run() -> None:
        async with open_demo(slow_tool=slow) as config, Runtime.open(config) as runtime:
            await Terminal(runtime, "demo", Sender("visitor")).converse(_WELCOME)

    asyncio.run(run())
