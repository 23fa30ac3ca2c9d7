import json
import sys
from typing import NamedTuple

import pytest

from turnout.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def turnout(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder. A mapping is passed as a configuration, and a list as a file of cases."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def as_argument(number, value):
        if isinstance(value, str):
            return value
        is_config = isinstance(value, dict)
        path = tmp_path / ("turnout.json" if is_config else f"cases{number}.jsonl")
        path.write_text("\n".join(map(json.dumps, [value] if is_config else value)))
        return path.name

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["turnout", *(as_argument(*pair) for pair in enumerate(arguments))])
        with pytest.raises(SystemExit) as exit_:
            main()
        return Ran(exit_.value.code, *capsys.readouterr())

    return run
