"""What labelling 100 messages in Studio does to `turnout eval` on the others, and whether the assistant agrees.

python -m benchmarks.studio_teaching FOLDER

The folder holds `tools.json` and `dev.jsonl`. The labels are the data set's own, given through Studio's routes.
"""

import asyncio
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from tests.support.serving import serving
from turnout import Runtime

LABELLED, AT_ONCE = 100, 10


def evaluate(folder):
    command = [sys.executable, "-m", "turnout", "eval", "turnout.yml", "rest.jsonl", "--json"]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout)


async def tools_chosen(runtime, cases, prefix):
    results = await asyncio.gather(*(runtime.chat(f"{prefix}:{case['id']}", case["message"]) for case in cases))
    return [first_tool(result) for result in results]


def first_tool(result):
    """`turnout eval` judges the first call, and `result.tool` is the last when a message is read as two requests."""
    return next(iter([call.tool for call in result.calls] or [option.id for option in result.options]), result.tool)


def accuracy(cases, tools):
    return sum(tool in (case["tools"] or [None]) for case, tool in zip(cases, tools, strict=True)) / len(cases)


async def main(source, folder):
    tools = json.loads((source / "tools.json").read_bytes())
    cases = [json.loads(line) for line in (source / "dev.jsonl").read_text("utf-8").splitlines()]
    random.Random(1).shuffle(cases)
    labelled, rest = cases[:LABELLED], cases[LABELLED:]
    answers = {
        tool["id"]: {"title": tool["description"], "examples": tool["examples"], "reply": "..."} for tool in tools
    }
    config = {"version": 1, "routing": {"lessons": "lessons.yml"}, "services": {"shop": {"answers": answers}}}
    (folder / "turnout.yml").write_text(yaml.safe_dump(config))
    (folder / "rest.jsonl").write_text("\n".join(map(json.dumps, rest)))

    async def measure(runtime, name):
        report = await asyncio.to_thread(evaluate, folder)
        measured, predicted = report["rates"]["accuracy"]["value"], [case["tool"] for case in report["cases"]]
        live = await tools_chosen(runtime, rest, name)
        same = sum(one == other for one, other in zip(live, predicted, strict=True))
        print(f"| {name} | {measured:.1%} | {accuracy(rest, live):.1%} | {same} of {len(rest)} |")

    async with Runtime.open(folder / "turnout.yml") as runtime, serving(runtime) as client:
        chosen = await tools_chosen(runtime, labelled, "customer")
        while (review := (await client.get("/studio/api/review")).json())["behind"]:
            pass
        listed = {turn["session"] for group in review["groups"] for turn in group}
        wrong = {
            f"customer:{case['id']}"
            for case, tool in zip(labelled, chosen, strict=True)
            if not accuracy([case], [tool])
        }
        print(f"Of {LABELLED} first messages, {len(wrong)} went wrong.")
        print(f"Review lists {len(listed)} messages, and {len(listed & wrong)} of them went wrong.")
        print("\n| | `turnout eval` | the running assistant | the same tool in both |\n|---|---|---|---|")
        await measure(runtime, "before")
        lessons = [{"text": case["message"], "tool": next(iter(case["tools"]), None)} for case in labelled]
        for start in range(0, LABELLED, AT_ONCE):
            (
                await client.post("/studio/api/lessons", json={"lessons": lessons[start : start + AT_ONCE]})
            ).raise_for_status()
        await measure(runtime, "after")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(sys.argv[1]), Path(temporary)))
