"""The benchmark's answers: none that is no yes is taken for one, and nearly every yes is."""

import pytest

from benchmarks.answers.__main__ import A_MONDAY, CONFIG, scenes_of
from turnout.catalog import assemble, load_config
from turnout.conversation.consent.meaning import read_meaning
from turnout.extraction import extract
from turnout.language.answers import read_answer
from turnout.records import Message


def is_a_yes(text, tool, arguments, resembles=()):
    meaning = read_meaning(Message(text, A_MONDAY), tool, arguments, ranked=[(other, 1.0) for other in resembles])
    return read_answer(text) == "yes" or meaning.kind == "yes"


@pytest.mark.parametrize(
    ("text", "resembles"),
    [
        ("yes for an hour", "hours"),
        ("yes at the mall location please", "location"),
        ("ok at the old prices", "prices"),
        ("yes from my balance", "balance"),
    ],
)
def test_a_change_is_no_further_request_for_the_tool_that_it_resembles(text, resembles):
    tools = assemble(load_config(CONFIG, for_calls=False)).tools
    arguments = {"service": "haircut", "date": "2027-01-12", "time": "17:00"}
    assert not is_a_yes(text, tools["book"], arguments, [tools[resembles]])
    assert is_a_yes(f"yes, and show me the {resembles}", tools["book"], arguments, [tools[resembles]])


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
