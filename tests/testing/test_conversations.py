import json
from xml.etree import ElementTree

import pytest
import typer
import yaml

import turnout
from turnout import ConfigError
from turnout.cli.test import play_command
from turnout.testing import conversation_player, read_conversations

ORDER = {"properties": {"order": {"type": "integer"}}, "required": ["order"]}
TOOLS = {
    "cancel_order": {
        "description": "Cancel an order",
        "examples": ["Cancel order 12"],
        "http": {"method": "POST", "path": "/orders/{order}/cancel"},
        "input": ORDER,
    },
    "track_order": {
        "description": "Track where an order is",
        "examples": ["Where is order 12?"],
        "http": {"method": "GET", "path": "/orders/{order}"},
        "input": ORDER,
    },
}
SHOP = {"version": 1, "routing": {"encoder": "none"}, "services": {"shop": {"base_url": "${SHOP_URL}", "tools": TOOLS}}}


@pytest.fixture(scope="module")
def player():
    with conversation_player(SHOP) as player:
        yield player


@pytest.fixture
def written(tmp_path):
    def write(text, name="conversations.yml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_conversations_that_hold_pass_and_leave_nothing_for_the_next(player, written):
    file = written("""
        defaults: {now: "2027-01-10T09:00+03:00", results: {track_order: {city: Jeddah}}}
        conversations:
          - name: an answer is lost
            stubs: [{tool: cancel_order, lost: true}]
            turns: [cancel order 9, {say: yes, expect: {error: TOOL_OUTCOME_UNKNOWN}}]
          - name: the same write is not blocked by it
            turns:
              - {say: cancel my order, expect: {status: needs_input, missing: order}}
              - {say: 9, expect: {status: needs_confirmation, tool: cancel_order, arguments: {order: "9"}}}
              - {say: yes, expect: {status: completed, error: null}}
            writes: [{tool: cancel_order, arguments: {order: 9}}]
          - name: answers follow the arguments and the turn
            stubs: [{tool: track_order, arguments: {order: 2}, result: {city: Abha}}]
            turns:
              - {say: where is order 1, expect: {reply: JEDDAH, reply_lacks: Abha}}
              - {say: where is order 2, expect: {reply: Abha}}
              - {say: where is order 3, results: {track_order: {city: Tabuk}}, expect: {reply: Tabuk}}
          - name: a yes from someone else, or too late, does nothing
            turns: [cancel order 9, {say: yes, sender: omar}, {wait: 3600}, yes]
            writes: []
    """)
    conversations = read_conversations(file)
    assert len(conversations) == 4
    for conversation in conversations:
        player.check(conversation)


@pytest.mark.parametrize(
    ("expect", "more", "difference"),
    [
        ("status: completed", "", 'turn 1: status: expected "completed", got "needs_confirmation"'),
        ("tool: null", "", 'turn 1: tool: expected nothing, got "cancel_order"'),
        ("arguments: {order: 7}", "", "turn 1: arguments.order: expected 7, got 9"),
        ("reply: refund", "", 'turn 1: reply: expected it to contain "refund"'),
        ("reply_lacks: 9", "", 'turn 1: reply: expected it not to contain "9"'),
        ("missing: order", "", 'turn 1: missing: expected ["order"], got []'),
        ("options: [a]", "", 'turn 1: options: expected ["a"], got []'),
        ("error: TOOL_FAILED", "", 'turn 1: error: expected "TOOL_FAILED", got nothing'),
        ("", "writes: []", "write 1: expected none, got cancel_order(order=9)"),
        ("", "writes: [cancel_order, cancel_order]", "write 2: expected cancel_order(), got none"),
        ("", "writes: [{tool: cancel_order, arguments: {}}]", "expected cancel_order(), got cancel_order(order=9)"),
    ],
)
def test_a_failure_shows_the_transcript_and_the_first_difference(player, written, expect, more, difference):
    file = written(f"- name: one\n  turns: [{{say: cancel order 9, expect: {{{expect}}}}}, yes]\n  {more}")
    with pytest.raises(AssertionError) as failure:
        player.check(read_conversations(file)[0])
    assert str(failure.value).endswith(difference)
    assert "customer> cancel order 9" in str(failure.value)


def test_a_misspelt_tool_is_named(player, written):
    with pytest.raises(AssertionError, match="there is no tool 'track_ordr'; did you mean 'track_order'"):
        player.check(read_conversations(written("- {name: one, results: {track_ordr: 1}, turns: [hi]}"))[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a list of conversations"),
        ("version: 1", "not a configuration"),
        ("- {name: a, turns: []}", r"conversation 1 \(a\): turns: "),
        ("- {name: a, turns: [hi, {say: hi, expect: {staus: x}}]}", "turn 2: expect.staus: .* did you mean 'status'"),
        ("- name: a\n  turns:\n    - say: #1042", "turn 1: say is empty"),
        ("- {name: a, now: 2027.5, turns: [hi]}", "now: expected a time such as"),
        ("- {name: a, turns: [{expect: {}}]}", "turn 1: a turn needs exactly one of"),
        ("- name: a\n turns: [hi]", "line 2: not valid YAML"),
    ],
)
def test_a_mistake_in_a_file_is_named(written, text, message):
    with pytest.raises(ConfigError, match=message):
        read_conversations(written(text))


def test_a_message_is_taken_as_it_was_typed(written):
    [conversation] = read_conversations(written("- {name: a, turns: [{say: 0555}, {say: 1.50}, true, +966, 5.30]}"))
    assert [turn.say for turn in conversation.turns] == ["0555", "1.50", "true", "+966", "5.30"]


@pytest.mark.parametrize("live", [False, True])
def test_a_tool_is_really_called_only_when_live(written, live):
    notes = []

    @turnout.tool(confirm=False, examples=["Ring the bell"])
    def ring_bell():
        """Ring the bell."""
        notes.append("rung")

    [conversation] = read_conversations(written("- {name: a, turns: [ring the bell], writes: [ring_bell]}"))
    with conversation_player({"version": 1, "routing": {"encoder": "none"}}, tools=[ring_bell], live=live) as player:
        player.check(conversation)
    assert notes == ["rung"] * live


def test_the_command_reports_as_json_and_junit_and_exits_1(written, tmp_path, capsys):
    file = written('- {name: good, turns: [hi]}\n- {name: "<bad>", turns: [{say: "\\e[2J hi", expect: {reply: zzz}}]}')
    with pytest.raises(typer.Exit) as exited:
        play_command(written(yaml.dump(SHOP), "turnout.yml"), [file], junit=tmp_path / "out/j.xml", as_json=True)
    report, suite = json.loads(capsys.readouterr().out), ElementTree.parse(tmp_path / "out/j.xml").getroot()
    assert (exited.value.exit_code, report["passed"], report["failed"]) == (1, 1, 1)
    assert [(case.get("name"), len(case)) for case in suite.iter("testcase")] == [("good", 0), ("<bad>", 1)]
    assert "customer> \\x1b[2J hi" in next(suite.iter("failure")).text


def test_rules_approvals_answers_and_the_handoff_are_played(written):
    ruled = {
        "facts": {"order": {"tool": "track_order", "arguments": {"order": "args.order"}}},
        "rules": [
            {"require": "!facts.order.shipped", "reason": "It has shipped."},
            {"when": "facts.order.total > 500", "approval": "manager"},
        ],
    }
    answers = {"address": {"examples": ["Where is your shop?"], "reply": "On King Road."}}
    shop = {"tools": TOOLS | {"cancel_order": TOOLS["cancel_order"] | ruled}, "answers": answers}
    file = written("""
        defaults: {results: {track_order: {shipped: false, total: 900}}}
        conversations:
          - name: refused
            results: {track_order: {shipped: true, total: 9}}
            turns: [{say: cancel order 9, expect: {error: RULE_REFUSED, reply: It has shipped}}]
            writes: []
          - name: approved
            turns:
              - cancel order 9
              - {say: yes, expect: {status: needs_approval, arguments: {order: 9}, approvals: manager}}
              - {approve: huda, expect: {status: completed, approvals: []}}
            writes: [{tool: cancel_order, arguments: {order: 9}}]
          - name: rejected
            turns: [cancel order 9, yes, {reject: huda, reason: Too late, expect: {reply: Too late}}]
            writes: []
          - name: expired
            turns: [cancel order 9, yes, {wait: 86400, expect: {approvals: []}}]
            writes: []
          - name: a voucher is offered, and the yes is to that
            turns: [cancel order 9, {application: "A voucher instead?"}, {say: yes, expect: {approvals: []}}]
          - name: handed off and back
            turns:
              - {say: I want to talk to a human, expect: {status: handed_off}}
              - {operator: Hello}
              - {say: where is your shop?, expect: {reply_lacks: King Road}}
              - {hand_back: true}
              - {say: where is your shop?, expect: {reply: King Road, sources: []}}
          - name: nobody comes
            turns:
              - I want to talk to a human
              - {wait: 600}
              - {say: where is your shop?, expect: {reply: King Road}}
          - name: the wrong role
            turns: [cancel order 9, yes, {approve: {id: omar, roles: [cook]}}]
    """)
    *passing, failing = read_conversations(file)
    with conversation_player(SHOP | {"handoff": {"timeout": 600}, "services": {"shop": shop}}) as player:
        for conversation in passing:
            player.check(conversation)
        with pytest.raises(AssertionError, match=r"turn 3: .*manager"):
            player.check(failing)
