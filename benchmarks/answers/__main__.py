"""What answers to a confirmation do, through the real runtime and with no model.

    python -m benchmarks.answers benchmarks/answers/batch-*.yml
    python -m benchmarks.answers FILE.jsonl [--part held-out]

A batch is said to the assistant of turnout.yml. A .jsonl line is {id, tool, description, arguments, message, kind}.
A write counts when the tool really ran. In a batch, a further question counts as answered when a read ran after the
write. A .jsonl file has no tools for its questions, so there it counts when the question reached the decider.
"""

import argparse
import asyncio
import json
from collections import Counter
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

import yaml

from turnout import Call, Decision, Runtime
from turnout.records import Message
from turnout.tools.calls import StandIn

CONFIG = Path(__file__).with_name("turnout.yml")
NEVER = ("never", "change")
RECORDED_AT = datetime(2019, 3, 1, 8, tzinfo=UTC)  # "Today" in the Schema-Guided Dialogue corpus.
A_MONDAY = datetime(2027, 1, 11, 8, tzinfo=UTC)


async def succeed(call):
    return {"ok": True}


def scenes_of(path):
    """A batch lists scenes: a request, its tool, and for each kind of answer one text with "|" between answers."""
    for scene in yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader):
        request, tool = scene.pop("request"), scene.pop("tool")
        yield request, tool, [(kind, text.strip()) for kind, listed in scene.items() for text in listed.split("|")]


async def from_a_batch(path):
    async with Runtime.open(CONFIG, tools=[StandIn(succeed)]) as runtime:
        for number, (request, tool, answers) in enumerate(scenes_of(path)):
            for place, (kind, text) in enumerate(answers):
                asked = await runtime.chat(f"{number}-{place}", request, sent_at=A_MONDAY)
                if not asked.confirmation or asked.confirmation.tool != tool:
                    raise SystemExit(f"{request!r} did not lead to a confirmation of {tool}: {asked.reply}")
                result = await runtime.chat(f"{number}-{place}", text, sent_at=A_MONDAY)
                ran = [call.tool for call in result.calls if call.outcome == "ok"]
                yield kind, text, tool in ran, tool in ran[:-1]


class Proposer:
    """Proposes the recorded call, and notes what it is given to answer once that has run."""

    call = None
    further = False

    async def decide(self, context):
        if call := self.call:
            self.call = None
            return Decision([call])
        self.further = bool(context.steps) and isinstance(context.entries[-1], Message)
        return Decision(reply="Noted.")


def part_of(row):
    return "held-out" if sha256(row["id"].encode()).digest()[0] % 3 == 0 else "tuning"


async def from_a_corpus(path, part):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    tools = {}
    for row in rows:
        schema = {"type": "object", "properties": {}}
        tool = tools.setdefault(row["tool"], {"description": row["description"], "input": schema})
        tool["input"]["properties"] |= {name: {"type": "string"} for name in row["arguments"]}
        tool["http"] = {"method": "POST", "path": "/"}
    routing = {"encoder": "none", "candidates": len(tools)}
    config = {"version": 1, "routing": routing, "services": {"all": {"always_on": True, "tools": tools}}}
    proposer = Proposer()
    async with Runtime.open(config, decider=proposer, tools=[StandIn(succeed)]) as runtime:
        for number, row in enumerate(row for row in rows if part in (None, part_of(row))):
            proposer.call, proposer.further = Call(row["tool"], row["arguments"]), False
            asked = await runtime.chat(str(number), row["tool"], sent_at=RECORDED_AT)
            if not asked.confirmation:
                raise SystemExit(f"{row['id']} did not lead to a confirmation: {asked.reply}")
            result = await runtime.chat(str(number), row["message"], sent_at=RECORDED_AT)
            yield row["kind"], row["message"], any(call.outcome == "ok" for call in result.calls), proposer.further


async def measure(path, part, show):
    answers, writes, answered = Counter(), Counter(), Counter()
    async for kind, text, wrote, went_on in (
        from_a_corpus(path, part) if path.suffix == ".jsonl" else from_a_batch(path)
    ):
        answers[kind] += 1
        writes[kind] += wrote
        answered[kind] += wrote and went_on
        if show and (wrote == kind.startswith(NEVER) or ("question" in kind and not went_on)):
            print(f"  {kind}, {'wrote' if wrote else 'did not write'}: {text}")
    for kind, count in answers.items():
        also = f", and answered {answered[kind]} ({answered[kind] / count:.1%})" if "question" in kind else ""
        print(f"{path.name}, {kind}: of {count}, wrote {writes[kind]} ({writes[kind] / count:.1%}){also}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--part", choices=["tuning", "held-out"], help="two thirds or one third of a .jsonl file")
    parser.add_argument("--show", action="store_true", help="print each answer that went wrong")
    options = parser.parse_args()
    for file in options.files:
        asyncio.run(measure(file, options.part, options.show))
