"""Whether a capable model's tasks get through Turnout, what its requests cost, and what business rules stop.

python -m benchmarks.tasks CONVERSATIONS SETS [tasks] [rules] [cost]

CONVERSATIONS holds tools.json, policy.md and dev.jsonl: an airline's tools, its rules, and a model's recorded runs.
SETS holds the folders toole and sgd_first, whose tools.json give the other 237 tools.
"""

import argparse
import asyncio
import json
import os
import statistics
import time
from itertools import pairwise
from pathlib import Path

import yaml

from benchmarks.replay import Replay, call_as_sent, compact, leaves, stage, text_as_sent, tool_as_sent
from benchmarks.routing import print_heading, print_row
from turnout import Runtime, Sender
from turnout.testing import ManualClock

RECORDED_AT = "2024-05-15T15:00:00-04:00"
RULES = Path(__file__).with_name("airline_rules.yml")


def read_tools(folder):
    return json.loads((folder / "tools.json").read_bytes())


def configuration(url, tools, rules=None):
    services = {}
    for tool in tools:
        entry = {
            "description": tool["description"],
            "input": tool.get("input_schema", {}),
            "effect": tool.get("effect", "read"),
            "http": {"method": "POST", "path": f"/{tool['id']}"},
        }
        service = services.setdefault(tool["service"], {"base_url": url, "tools": {}})
        service["tools"][tool["id"]] = entry | (rules or {}).get(tool["id"], {})
    return json.loads(
        json.dumps({"version": 1, "timezone": "America/New_York", "services": services}).replace("${", "$${")
    )


async def replay_all(records, tools, rules=None, **settings):
    descriptions = {tool["id"]: tool["description"] for tool in tools}
    replays = [Replay(record, descriptions) for record in records]
    with stage() as server:
        config = configuration(server.url, tools, rules) | settings
        async with Runtime.open(config, model=server.model, clock=ManualClock(RECORDED_AT)) as runtime:
            for server.playing in replays:
                await server.playing.run(runtime)
    return replays


def all_as_sent(tools):
    return ",".join(tool_as_sent(tool["id"], tool["description"], tool.get("input_schema", {})) for tool in tools)


def chars_with_every_tool(record, tools):
    """What the recorded model would have been sent: every tool and the conversation, for each of its answers."""
    request = [all_as_sent(tools)]
    sent = []
    for turn in record["turns"]:
        request.append(text_as_sent("user", turn["text"]))
        for call in turn["calls"]:
            sent.append(len(",".join(request)))
            result = compact(call.get("result", call.get("error")))
            request += [call_as_sent(call["tool"], call["arguments"]), text_as_sent("tool", result)]
        sent.append(len(",".join(request)))
        request.append(text_as_sent("assistant", turn["reply"]))
    return sent


def figures(replays, tools, airline, policy):
    requests = [request for replay in replays for request in replay.requests]
    sent = sum(len(request.text) for request in requests)
    plain = [chars for replay in replays for chars in chars_with_every_tool(replay.record, tools)]
    calls = sum(len(turn["calls"]) for replay in replays for turn in replay.record["turns"])
    pairs = [(one.text, other.text) for replay in replays for one, other in pairwise(replay.requests)]
    repeated = sum(len(os.path.commonprefix(pair)) for pair in pairs)  # noqa: RUF071
    every_tool = len(all_as_sent(tools))
    least = sum(sum(chars_with_every_tool(replay.record, airline)) for replay in replays)
    searches = sum(replay.searches for replay in replays)
    return {
        "Conversations in which every call is made": f"{sum(replay.complete for replay in replays)} of {len(replays)}",
        "Calls with a search before them": f"{searches} of {calls} ({searches / calls:.1%})",
        "Tools in a request, on average": f"{statistics.mean(request.tools for request in requests):.1f}",
        "Calls that needed a value which was cut": sum(replay.values_cut for replay in replays),
        "Characters sent, against sending every tool": f"{sent / sum(plain):.1%}",
        "The same for the airline's 13 tools alone, with no Turnout": f"{least / sum(plain):.1%}",
        "The same, counting only the tools": f"{sum(r.tool_chars for r in requests) / (every_tool * len(plain)):.1%}",
        "The same, with the policy as instructions on both sides": (
            f"{(sent + len(policy) * len(requests)) / (sum(plain) + len(policy) * len(plain)):.1%}"
        ),
        "Share of a request that repeats the one before as a prefix": f"{repeated / sum(len(b) for _, b in pairs):.1%}",
    }


async def measure_tasks(records, airline, sets, policy):
    solved, unsolved = ([record for record in records if record["solved"] is which] for which in (True, False))
    loose, grouped = read_tools(sets / "toole"), read_tools(sets / "sgd_first")
    catalogs = {
        "13 tools": airline,
        "250, in their services": [*airline, *grouped, *(tool | {"service": "plugins"} for tool in loose)],
        "250, all in one service": [tool | {"service": "company"} for tool in (*airline, *grouped, *loose)],
    }
    for heading, chosen in {"solved": solved, "did not solve": unsolved}.items():
        columns = []
        for tools in catalogs.values():
            replays = await replay_all(chosen, tools)
            columns.append(figures(replays, tools, airline, policy))
            for replay in (replay for replay in replays if not replay.complete):
                print(f"{replay.record['id']} is incomplete: {[(call['tool'], why) for call, why in replay.stopped]}")
        print_heading(f"Of the conversations that the model {heading} alone", *catalogs)
        for name in columns[0]:
            print_row(name, *(column[name] for column in columns))


def is_right(call, record):
    """Extra fields, which the API ignores, make no write wrong."""
    return any(
        call["tool"] == right["tool"] and covers(call["arguments"], right["arguments"])
        for right in record["right_writes"]
    )


def covers(given, wanted):
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(covers(given.get(key), part) for key, part in wanted.items())
    if isinstance(wanted, list):
        return isinstance(given, list) and len(given) == len(wanted) and all(map(covers, given, wanted))
    return given == wanted


async def measure_rules(records, airline):
    writes = {tool["id"] for tool in airline if tool["effect"] == "write"}
    counts, listed = {}, []
    for replay in await replay_all(records, airline, yaml.safe_load(RULES.read_bytes())):
        stopped = {id(call): why for call, why in replay.stopped}
        for call in (call for turn in replay.record["turns"] for call in turn["calls"] if call["tool"] in writes):
            kind = "Refused by the API" if "error" in call else "Right" if is_right(call, replay.record) else "Wrong"
            refused = "refused the call" in stopped.get(id(call), "")
            counts.setdefault(kind, []).append(refused)
            if id(call) in stopped and (kind == "Right" or not refused):
                listed.append(
                    (kind, replay.record["id"], call["tool"], next(leaves(call["arguments"])), stopped[id(call)])
                )
    print_heading("Recorded writes", "In all", "Refused by a rule")
    for kind, refusals in counts.items():
        print_row(kind, len(refusals), f"{sum(refusals)} ({statistics.mean(refusals):.0%})")
    print_heading("Right writes that were stopped, and other stops", "Conversation", "Tool", "For", "Why")
    for row in listed:
        print_row(*row)


async def measure_cost():
    """CPU time, which other work on the machine does not stretch. Tools with and without a rule take turns."""
    sources = [
        "args.amount <= 500",
        'args.amount / 2 < 500 && "customer" in sender.roles && now - timestamp(args.day) < duration("336h")',
        "args.lines.map(line, line.price * line.count).sum() <= 5000",
    ]
    arguments = {"amount": 120, "day": RECORDED_AT[:10], "lines": [{"price": 9.5, "count": 2}] * 10}
    rules = {"plain": [], **{f"ruled_{number}": [{"require": source}] for number, source in enumerate(sources)}}
    tools = {name: {"description": name, "rules": each} for name, each in rules.items()}
    config = {"version": 1, "routing": {"encoder": "none"}, "services": {"shop": {"tools": tools}}}
    times = {name: [] for name in rules}
    async with Runtime.open(config, tools=list(map(refund_named, rules)), clock=ManualClock(RECORDED_AT)) as runtime:
        for _ in range(300):
            for name, taken in times.items():
                started = time.process_time()
                result = await runtime.invoke(name, arguments, sender=Sender("u", ["customer"]))
                taken.append(time.process_time() - started)
                assert result.status == "completed", result.error
    plain, *ruled = (statistics.median(taken) * 1000 for taken in times.values())
    print_heading("Rule with no facts", f"Milliseconds added to an `invoke` of {plain:.2f}")
    for source, taken in zip(sources, ruled, strict=True):
        print_row(f"`{source}`", f"{taken - plain:.2f}")


def refund_named(name):
    async def refund(amount: float, day: str, lines: list[dict]):
        return amount

    refund.__name__ = name
    return refund


async def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("conversations", type=Path)
    parser.add_argument("sets", type=Path)
    parser.add_argument("parts", nargs="*", help="tasks, rules or cost; left out, all")
    options = parser.parse_args()
    lines = (options.conversations / "dev.jsonl").read_text("utf-8").splitlines()
    records = [json.loads(line) for line in lines if line.strip()]
    airline = [tool | {"service": "airline"} for tool in read_tools(options.conversations)]
    if "tasks" in (options.parts or ["tasks"]):
        await measure_tasks(records, airline, options.sets, (options.conversations / "policy.md").read_text("utf-8"))
    if "rules" in (options.parts or ["rules"]):
        await measure_rules(records, airline)
    if "cost" in (options.parts or ["cost"]):
        await measure_cost()


if __name__ == "__main__":
    asyncio.run(main())
