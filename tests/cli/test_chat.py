import asyncio
import io
import json
import os
import signal
import subprocess
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput

from tests.support import desk
from turnout import Runtime, Sender, tool
from turnout.cli.terminal import Terminal
from turnout.demo.assistant import open_demo

TURNOUT = [sys.executable, "-m", "turnout"]
BOOKING = "book a haircut in 3 days at 5pm\n"


@pytest.fixture
async def config(tmp_path):
    async with open_demo() as salon:
        path = tmp_path / "turnout.json"
        path.write_text(json.dumps(salon | {"routing": {"encoder": "none"}}))
        yield path


def piped(text, *arguments):
    done = subprocess.run([*TURNOUT, *arguments], input=text.encode(), capture_output=True, check=True)
    return done.stdout.decode()


def test_the_demo_books_from_a_pipe():
    shown = piped(BOOKING + "نعم", "demo")
    assert shown.count("[book: ok]") == 1
    assert "B-1001" in shown


def test_a_conversation_goes_on_from_its_database(config, tmp_path):
    arguments = ["chat", config, "--database", tmp_path / "chat.db", "--sender", "ana"]
    assert "Please confirm" in piped(BOOKING, *arguments)
    assert "[book: ok]" in piped("\ufeff\r\n\r\nyes\r\n", *arguments)


def test_text_stays_text_and_a_refusal_ends_nothing(config):
    shown = piped("[red]hi[/bold] \x1b[2J\n" + "x" * 40_000 + "\nwhat are your prices?\n", "chat", config)
    assert "[red]hi[/bold] \\x1b[2J" in shown
    assert "\x1b" not in shown
    assert "MESSAGE_TOO_LONG" in shown
    assert shown.endswith("riyals.\n")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_ends_a_chat_whose_pipe_is_still_open(config):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    def hear_ctrl_c():  # A shell's background jobs ignore it, and so do their children.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*TURNOUT, "chat", config], preexec_fn=hear_ctrl_c, **pipes) as chat:
        chat.stdin.write(b"hello\n")
        chat.stdin.flush()
        while not chat.stdout.readline().startswith(b"bot>"):
            assert chat.poll() is None
        chat.send_signal(signal.SIGINT)
        assert chat.wait(timeout=30) == 130
        assert b"Traceback" not in chat.stderr.read()


async def test_typing_during_a_turn_steers_it_and_gets_one_reply(monkeypatch):
    running, release = asyncio.Event(), asyncio.Event()

    @tool(effect="read")
    async def weather() -> str:
        """Tell the weather forecast."""
        running.set()
        await release.wait()
        return "It is sunny."

    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    screen = io.StringIO()
    settings = {"version": 1, "routing": {"encoder": "none"}, "queue": {"mode": "steer"}}
    with create_pipe_input() as keys, create_app_session(keys, PlainTextOutput(screen)):
        async with Runtime.open(settings, tools=[weather]) as runtime:
            talk = asyncio.create_task(Terminal(runtime, "s", Sender("ana")).converse())
            keys.send_text("weather forecast\r")
            await running.wait()
            keys.send_text("please hurry\r")
            async for event in runtime.follow("s"):
                if event.get("text") == "please hurry":
                    break
            release.set()
            keys.send_text("\x04")
            await talk
    assert "[steered" in screen.getvalue()
    assert screen.getvalue().count("bot>") == 1


def test_sources_approvals_and_a_handoff_are_shown(tmp_path):
    said = "How long is the kettle's warranty?\nRefund 600 of order A-1\nyes\nI want to talk to a human\nhello?\n"
    shown = piped(said, "chat", desk.write_desk(tmp_path), "--plugin", desk.__file__, "--role", "customer")
    notes = ["[from help.md]", "[waits for approval]", "[handed off to a person]", "the session is paused"]
    assert [note for note in notes if note not in shown] == []
