import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from tests.support.routing import shop
from turnout.evaluation.judging import same_value
from turnout.evaluation.report import Rate, read_report

TRACK = {"message": "Where is order K-5?", "tools": ["track_order"], "arguments": {"order": ["K-5"]}}
RETURN = {"message": "Send back order K-5", "tools": ["return_order"], "arguments": {"order": ["K-5"]}}
STOCK = {"message": "How many lamps are left?", "tools": ["count_stock"]}
THANKS = {"message": "شكرًا", "tools": []}


@pytest.fixture
def backend():
    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.server.requests.append(f"{self.command} {self.path}")
            self.send_response(200 if self.path.startswith("/orders/") else 404)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(b"{}")

        do_GET = do_DELETE = answer

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def config(backend):
    config = shop()
    orders = config["services"]["orders"]
    config |= {"services": {"orders": orders}, "roles": {"buyer": ["orders"]}}
    orders["base_url"] = f"http://127.0.0.1:{backend.server_port}"
    orders["tools"]["track_order"]["http"] = {"path": "/orders/{order}"}
    orders["tools"]["return_order"]["http"] = {"method": "DELETE", "path": "/orders/{order}"}
    return config


def leave_sound(orders):
    pass


def hide_the_service(orders):
    orders["opt_in"] = True


def give_the_examples_to_another_tool(orders):
    track, back = orders["tools"]["track_order"], orders["tools"]["return_order"]
    back["examples"], track["examples"] = track["examples"], []


def break_the_pattern(orders):
    orders["tools"]["track_order"]["input"] = {"properties": {"order": {"type": "string", "pattern": "^Z[0-9]{6}$"}}}


def break_the_path(orders):
    orders["tools"]["track_order"]["http"] = {"path": "/ordres/{order}"}


@pytest.mark.parametrize(
    ("change", "stage", "cause"),
    [
        (leave_sound, None, ""),
        (hide_the_service, "retrieval", "orders, was not active"),
        (give_the_examples_to_another_tool, "selection", "chose return_order"),
        (break_the_pattern, "extraction", "order: expected 'K-5', got nothing"),
        (break_the_path, "execution", "404"),
    ],
)
def test_a_catalog_broken_at_one_stage_is_classed_by_it(turnout, config, change, stage, cause):
    change(config["services"]["orders"])
    report = turnout("eval", config, [TRACK, THANKS], "--run", "reads", "--json").json()
    assert [case["stage"] for case in report["cases"]] == [stage, None]
    assert cause in (report["cases"][0]["cause"] or "")
    assert {name for name, found in report["stages"].items() if found["misses"]} == {stage} - {None}


@pytest.mark.parametrize(
    ("flags", "requests"),
    [
        ([], []),
        (["--run", "reads"], ["GET /orders/K-5"]),
        (["--run", "all"], ["GET /orders/K-5", "DELETE /orders/K-5"]),
    ],
)
def test_a_write_is_made_only_when_asked_for(turnout, config, backend, flags, requests):
    report = turnout("eval", config, [TRACK, RETURN], "--json", *flags).json()
    assert (backend.requests, report["executed_calls"]) == (requests, len(requests))
    assert report["rates"]["passed"]["value"] == 1


def test_the_figures_count_what_they_say(turnout):
    wrong_value = TRACK | {"arguments": {"order": ["K-6"]}}
    optional = TRACK | {"arguments": {}, "optional_arguments": {"order": ["k-5"]}}
    wrong_tool = STOCK | {"tools": ["export_all"]}
    needs_both = STOCK | {"tools": ["count_stock", "export_all"], "all": True}
    report = turnout("eval", shop(), [TRACK, wrong_value, optional, wrong_tool, needs_both, THANKS], "--json").json()
    assert {name: (round(rate["value"] * rate["cases"]), rate["cases"]) for name, rate in report["rates"].items()} == {
        "accuracy": (5, 6),
        "top1": (4, 5),
        "candidate_recall": (3, 5),
        "no_tool_recall": (1, 1),
        "full_call": (2, 3),
        "passed": (3, 6),
    }
    assert report["argument_f1"] == 0.5
    assert {name: rates["accuracy"]["value"] for name, rates in report["languages"].items()} == {"ar": 1, "en": 0.8}
    assert report["confusions"] == [{"expected": "export_all", "chosen": "count_stock", "cases": 1}]
    assert json.loads(Path("turnout-eval/report.json").read_text()) == report


def test_the_interval_is_wilsons():
    rate = Rate.of([True] * 8 + [False] * 2)
    assert (rate.low, rate.high) == (0.4902, 0.9433)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("New  York", "new york", True), (18, "18.0", True), ("018", "18", False), (True, 1, False), ([1], [1, 2], False)],
)
def test_values_are_compared_by_meaning(one, other, same):
    assert same_value(one, other) is same


def test_a_baseline_shows_what_changed_and_can_fail_the_run(turnout):
    baseline = ("--baseline", "turnout-eval/report.json", "--fail-if-worse")
    assert turnout("eval", shop(), [TRACK, STOCK]).code == 0
    saved = Path("turnout-eval/report.json").read_text()
    assert turnout("eval", shop(), [STOCK | {"message": "a new, hard case"}, TRACK, STOCK], *baseline).code == 0

    broken = shop()
    hide_the_service(broken["services"]["orders"])
    ran = turnout("eval", broken, [TRACK, STOCK], *baseline)
    assert (ran.code, "accuracy fell" in ran.err) == (1, True)
    assert TRACK["message"] in ran.out.partition("Got worse")[2]
    assert Path("turnout-eval/report.json").read_text() == saved

    mended = turnout("eval", shop(), [TRACK], "--baseline", "turnout-eval/report.new.json", "--json").json()["baseline"]
    assert (mended["accuracy"], len(mended["better"]), mended["worse"]) == ({"before": 0, "after": 1}, 1, [])


def test_more_recall_calls_are_a_regression(turnout):
    cases = [{"message": "did we come out ahead lately", "tools": []}]
    turnout("eval", shop(), cases, "--out", "before")
    ran = turnout("eval", shop(model="test"), cases, "--baseline", "before/report.json", "--fail-if-worse")
    assert (ran.code, "recall_calls rose" in ran.err) == (1, True)
    assert read_report(Path("turnout-eval/report.json")).recall_calls == 1


@pytest.mark.parametrize(
    ("flags", "problem"), [(["--fail-if-worse"], "needs --baseline"), (["--baseline", "turnout.json"], "not a report")]
)
def test_a_bad_baseline_exits_2(turnout, flags, problem):
    ran = turnout("eval", shop(), [TRACK], *flags)
    assert (ran.code, problem in ran.err) == (2, True)


def test_messages_stay_text(turnout):
    message = "<script>alert(1)</script> [/bold] $title \x1b[2J"
    ran = turnout("eval", shop(), [{"id": "<i>", "message": message, "lang": "<u>", "tools": ["export_all"]}])
    page = Path("turnout-eval/report.html").read_text()
    assert "&lt;script&gt;alert(1)&lt;/script&gt; [/bold] $title" in page
    assert not any(tag in page for tag in ("<script", "<i>", "<u>"))
    assert "[/bold]" in ran.out
    assert "\x1b[2J" not in ran.out
