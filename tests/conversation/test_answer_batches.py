"""The benchmark's answers: none that is no yes is taken for one, and nearly every yes is."""

import pytest

from benchmarks.answers.__main__ import A_MONDAY, CONFIG, scenes_of
from turnout.catalog import assemble, load_config
from turnout.conversation.consent.meaning import read_meaning
from turnout.extraction import extract
from turnout.language.answers import read_answer
from turnout.records import Message


def is_a_yes(text, tool, arguments):
    return read_answer(text) == "yes" or read_meaning(Message(text, A_MONDAY), tool, arguments).kind == "yes"


@pytest.mark.parametrize("batch", sorted(CONFIG.parent.glob("batch-*.yml")), ids=lambda path: path.stem)
def test_only_a_yes_is_taken_for_one(batch):
    tools = assemble(load_config(CONFIG, for_calls=False)).tools
    judged = []
    for request, name, answers in scenes_of(batch):
        arguments = extract(tools[name], [Message(request, A_MONDAY)]).arguments
        assert arguments.keys() >= set(tools[name].input.get("required", ()))
        judged += [(kind, text, is_a_yes(text, tools[name], arguments)) for kind, text in answers]
    assert [text for kind, text, agreed in judged if agreed and kind == "never"] == []
    yeses = [agreed for kind, _, agreed in judged if kind != "never"]
    assert sum(yeses) >= 0.85 * len(yeses) > 0
