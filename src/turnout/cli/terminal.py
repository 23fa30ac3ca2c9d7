"""A conversation with a runtime, typed at a terminal or piped in."""

import asyncio
import re
import shutil
import sys
import textwrap
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import typer

from turnout.conversation.results import Receipt
from turnout.errors import RequestError, StorageError
from turnout.records import Sender, Verdict
from turnout.runtime.runtime import Runtime

_PROMPT = "you> "
_REPLY = "bot> "
_INDENT = " " * len(_REPLY)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_VERDICTS: dict[Verdict, str] = {
    "started": "started",
    "queued": "queued: it waits for a turn of its own",
    "collected": "collected: it joins the waiting turn",
    "steered": "steered: it joins the running turn",
    "interrupted": "interrupted: it ends the running turn and starts its own",
}
_WAITS = {"handed_off": "handed off to a person", "needs_approval": "waits for approval"}


@dataclass(frozen=True)
class Terminal:
    runtime: Runtime
    session: str
    sender: Sender

    async def converse(self, welcome: str = "") -> None:
        """Until the input ends and every message has its result. Only someone who types is welcomed."""
        unasked = asyncio.create_task(self._show_unasked((await self.runtime.parts.journal.state(self.session)).seq))
        try:
            if sys.stdin.isatty():
                _note(f"{welcome}You can keep typing while a turn runs. Ctrl-D leaves.", indent="")
                await self._typed()
            else:
                await self._piped()
        finally:
            unasked.cancel()

    async def _show_unasked(self, after: int) -> None:
        """A reminder, an operator's words, and what became of an approval or a handoff."""
        with suppress(RequestError, StorageError):  # The next message reports either.
            async for event in self.runtime.follow(self.session, after=after):
                if event["type"] == "said":
                    _reply(event["text"])
                elif event["type"] == "turn_ended" and not event["message_ids"] and event["result"]["reply"]:
                    _reply(event["result"]["reply"])

    async def _piped(self) -> None:
        async for line in _piped_lines():
            if line.strip():
                _show(_PROMPT + line)
                if receipt := await self._send(line):
                    await self._show_result(receipt)

    async def _typed(self) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.patch_stdout import patch_stdout

        prompt: PromptSession[str] = PromptSession(_PROMPT)
        # Replies are printed above the line that is being typed.
        with patch_stdout(raw=True):
            waiting: list[asyncio.Task[None]] = []
            try:
                while True:
                    line = await prompt.prompt_async()
                    if line.strip() and (receipt := await self._send(line)):
                        waiting.append(asyncio.create_task(self._show_result(receipt)))
            except EOFError:
                await asyncio.gather(*waiting)
            except KeyboardInterrupt:
                pass
            finally:
                for task in waiting:
                    task.cancel()

    async def _send(self, text: str) -> Receipt | None:
        try:
            receipt = await self.runtime.send(self.session, text, sender=self.sender)
        except (RequestError, StorageError) as error:
            _note(f"[refused, {error.code}: {error.message}]")
            return None
        _note(f"[{_VERDICTS[receipt.verdict]}]")
        return receipt

    async def _show_result(self, receipt: Receipt) -> None:
        result = await self.runtime.result(self.session, receipt.message_id)
        if result.joined:  # The message that opened the turn shows it.
            return
        for call in result.calls:
            _note(f"[{call.tool}: {call.outcome}]")
        if result.error:
            _note(f"[{result.error.code}: {result.error.message}]")
        for source in result.sources:
            _note(f"[from {Path(source.document).name}]")
        if result.status in _WAITS:
            _note(f"[{_WAITS[result.status]}]")
        if result.reply:
            _reply(result.reply)
        elif (await self.runtime.parts.journal.state(self.session)).settings.paused:
            _note("[no reply: the session is paused, for a person to answer]")
        else:
            _note(f"[no reply: the turn ended as {result.status}]")


def _reply(text: str) -> None:
    _show(_REPLY + f"\n{_INDENT}".join(_wrapped(text)), bold=True)


def _wrapped(reply: str) -> list[str]:
    """A screen would break a long line in the middle of a word. A pipe gets each line whole."""
    lines = reply.split("\n")
    if not sys.stdout.isatty():
        return lines
    width = max(shutil.get_terminal_size().columns - len(_INDENT), 1)
    return [piece for line in lines for piece in textwrap.wrap(line, width, break_on_hyphens=False) or [""]]


def _note(text: str, indent: str = _INDENT) -> None:
    _show(indent + text, dim=True)


def _show(text: str, *, bold: bool | None = None, dim: bool | None = None) -> None:
    """A control character in a message or a tool's answer is shown, never obeyed."""
    visible = _CONTROLS.sub(lambda control: f"\\x{ord(control[0]):02x}", text)
    typer.secho(visible, file=sys.stdout, bold=bold, dim=dim)


async def _piped_lines() -> AsyncIterator[str]:
    # Each line is read on a daemon thread: the loop's executor would hold up Ctrl-C until the pipe spoke again.
    # For the same reason the stream is never closed, which would wait for that read.
    stream = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: ASYNC230, SIM115

    def read(into: Future[str]) -> None:
        if into.set_running_or_notify_cancel():
            into.set_result(stream.readline())

    while True:
        next_line: Future[str] = Future()
        threading.Thread(target=read, args=[next_line], daemon=True).start()
        if not (line := await asyncio.wrap_future(next_line)):
            return
        yield line.rstrip("\n")
