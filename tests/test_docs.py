"""Runs the examples of each page, in order, in an empty folder.

A fence with `title="NAME"` is written to that file. A `python` fence is run, and a fence titled `output` after it is
what it must print. In a `console` fence, each `$ turnout` line is run.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"capture_output": True, "text": True, "stdin": subprocess.DEVNULL, "shell": isinstance(command, str)}
    done = subprocess.run(command, cwd=folder, env={**os.environ, "PATH": path}, **options)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def has_examples(page):
    return any(kind in ("python", "console") for kind, _, _ in FENCE.findall(page.read_text()))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    printed = None
    for kind, title, body in FENCE.findall(page.read_text()):
        if title == "output":
            assert printed == body
        elif title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(body)
        elif kind == "python":
            (tmp_path / "example.py").write_text(body)
            printed = run([sys.executable, "example.py"], tmp_path)
        elif kind == "console":
            for command in re.findall(r"^\$ (turnout.*)", body, re.MULTILINE):
                printed = run(command, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", FENCE.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []
