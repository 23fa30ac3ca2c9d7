import json
import sys

import pytest
from typer.main import get_command

from tests.evaluation.conftest import turnout  # noqa: F401
from turnout.cli import app

CONFIG = {"version": 1, "routing": {"encoder": "none"}}
PLUGIN = '''
import turnout
from shop_prices import PRICE

@turnout.tool(effect="read", examples=["What does a kettle cost?"])
def price():
    """Tell the price."""
    return PRICE

tools = [price]
'''


@pytest.fixture
def run(turnout, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / "shop_prices.py").write_text("PRICE = 40")
    (tmp_path / "app" / "shop_plugin.py").write_text(PLUGIN)
    yield turnout
    for name in ("shop_prices", "shop_plugin"):
        sys.modules.pop(name, None)


def test_every_command_that_opens_a_configuration_takes_one():
    commands = get_command(app).commands
    lacking = [name for name, command in commands.items() if "plugin" not in [it.name for it in command.params]]
    assert sorted(lacking) == ["demo", "init", "move"]


def test_its_functions_are_routed_evaluated_and_played(run, tmp_path):
    text, plugin = "What does a kettle cost?", ("--plugin", "app/shop_plugin.py")
    assert '"price"' in json.dumps(run("route", CONFIG, text, "--json", *plugin).json())
    assert "100" in run("eval", CONFIG, [{"message": text, "tools": ["price"]}], *plugin).out
    (tmp_path / "talk.json").write_text(
        json.dumps([{"name": "a", "turns": [{"say": text, "expect": {"reply": "40"}}]}])
    )
    assert run("test", CONFIG, "talk.json", "--live", "--json", *plugin).json()["passed"] == 1


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("missing.py", None, "not a .py file that exists"),
        ("no_such_module", None, "No module named"),
        ("shop_plugin.py", "\n1 / 0", "shop_plugin.py, line 2"),
        ("shop_plugin.py", "tool = []", "sets none of: tools"),
        ("shop_plugin.py", "tools = print", "a list of functions"),
        ("json.py", "tools = []", "needs another name"),
    ],
)
def test_a_plugin_that_cannot_be_used_says_why(run, tmp_path, name, source, cause):
    if source:
        (tmp_path / name).write_text(source)
    ran = run("check", CONFIG, "--plugin", name)
    assert (ran.code, cause in ran.err) == (2, True)
