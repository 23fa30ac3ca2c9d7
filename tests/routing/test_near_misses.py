"""The check for near misses, and the command that fits it with the other weights."""

import json
import sys

import numpy as np
import pytest

from scripts import fit_weights
from scripts.fitting import caching
from scripts.fitting.regression import fit_chance
from tests.support.ranking import WITH_ENCODER, configuration, first, open_index
from turnout.routing import near_misses
from turnout.routing.weights import WEIGHTS

OPENINGS = ["", "Please", "I want to", "Can you", "Help me", "I need to", "How do I", "I would like to"]
DEEDS = {"unblock_pin": "unblock my PIN", "order_card": "order a new card", "freeze_card": "freeze my card"}
TOOLS = {
    name: {"description": f"{deed}.", "examples": [f"{opening} {deed}".strip() for opening in OPENINGS]}
    for name, deed in DEEDS.items()
}
NEAR = ["which colours does my card come in", "is my card insured abroad", "my card got scratched"]
NEAR_MISS, REQUEST = "I need to sign my card", "could you freeze the card for me"


async def confidences(tools, no_tool=()):
    async with open_index(configuration(tools, WITH_ENCODER | {"no_tool": list(no_tool)})) as index:
        return [(await first(index, text)).confidence for text in (NEAR_MISS, REQUEST)]


async def test_listed_near_misses_raise_the_bar_for_others_and_far_ones_do_not(monkeypatch):
    monkeypatch.setattr(near_misses, "_ENOUGH_REFUSALS", len(NEAR))
    near_miss, request = await confidences(TOOLS, NEAR)
    assert near_miss < 0.4 < request
    untaught, _ = await confidences(TOOLS, ["tell a joke", "who won the match", "recipe for lentil soup"])
    assert untaught > 10 * near_miss


async def test_a_tool_with_few_examples_is_spared(monkeypatch):
    few = {name: tool | {"examples": tool["examples"][:5]} for name, tool in TOOLS.items()}
    before = await confidences(few)
    monkeypatch.setitem(WEIGHTS, "served", {"base": -50})
    assert await confidences(few) == before
    assert max(await confidences(TOOLS)) < 0.01


def test_the_regression_finds_the_weights_that_made_its_data():
    random = np.random.default_rng(0)
    rows = random.normal(size=(4000, 2))
    outcomes = random.random(len(rows)) < 1 / (1 + np.exp(-rows @ [2, -1]))
    assert fit_chance(["a", "b"], rows, outcomes, np.ones(len(rows)), 1e-6) == pytest.approx({"a": 2, "b": -1}, abs=0.2)


def test_the_command_reports_each_set_left_out_and_measures_it_once(tmp_path, monkeypatch, capsys):
    for name in ("north", "south"):
        (folder := tmp_path / "sets" / name).mkdir(parents=True)
        (folder / "tools.json").write_text(json.dumps([{"id": f"{name}_{key}", **TOOLS[key]} for key in TOOLS]))
        cases = [{"message": f"kindly {deed}", "tools": [f"{name}_{key}"]} for key, deed in DEEDS.items()]
        cases += [{"message": text, "tools": []} for text in NEAR]
        (folder / "dev.jsonl").write_text("\n".join(map(json.dumps, cases)))
    for formula, weights in WEIGHTS.items():
        monkeypatch.setitem(WEIGHTS, formula, weights)  # The fit replaces them in this process.
    monkeypatch.setattr(caching, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(fit_weights, "WEIGHTS_FILE", tmp_path / "weights.json")
    monkeypatch.setattr(sys, "argv", ["fit", str(tmp_path / "sets"), "--write"])
    shipped = dict(WEIGHTS)
    for measured in (2, 0):
        fit_weights.main()
        printed = capsys.readouterr().out
        assert (printed.count("Measuring"), printed.count("top 1 100.0 -> 100.0")) == (measured, 2)
    written = json.loads((tmp_path / "weights.json").read_text())
    assert {name: set(weights) for name, weights in written.items()} == {name: set(x) for name, x in shipped.items()}
    assert written["score"] != shipped["score"]
