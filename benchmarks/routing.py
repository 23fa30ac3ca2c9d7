"""Routing accuracy and speed beside bm25s and semantic-router, and the cost of a very large catalog.

python -m benchmarks.routing FOLDER [sets] [speed] [scale] [--peers PYTHON]

FOLDER holds score.py, and a folder for each set with tools.json and dev.jsonl.
PYTHON is an interpreter that has benchmarks/routing-peers.txt installed. Without it, only Turnout is measured.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import resource
import runpy
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from pathlib import Path

from turnout.catalog.routing import DEFAULT_ENCODER
from turnout.routing.router import Router

SMALL, LARGE = 300, 20_000
MESSAGES, WARM_UP = 300, 20
RANKING = ("top1", "recall_at_5", "recall_at_8")
CHOOSING = ("accuracy", "no_tool_recall")
FILLING = ("argument_f1", "full_call")


def read_sets(folder):
    sets = {}
    for path in sorted(folder.glob("*/tools.json")):
        lines = path.with_name("dev.jsonl").read_text("utf-8").splitlines()
        sets[path.parent.name] = json.loads(path.read_bytes()), [json.loads(line) for line in lines if line.strip()]
    return sets


def output_of(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


def ask_peers(python, **job):
    script = Path(__file__).with_name("routing_peers.py")
    return json.loads(output_of(python, script, given=json.dumps({"encoder": DEFAULT_ENCODER, **job})))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*names):
    print()
    print_row(*names)
    print_row(*["---"] * len(names))


def predict(folder, *options):
    command = [sys.executable, "-m", "turnout", "route", folder / "tools.json", "--batch", folder / "dev.jsonl"]
    return [json.loads(line) for line in output_of(*command, *options).splitlines()]


def at_best_threshold(score, cases, predictions):
    """A peer's figures with the threshold that suits these very cases best."""

    def figures(threshold):
        chosen = [p | {"tool": p["candidates"][0] if p["score"] >= threshold else None} for p in predictions]
        return score(cases, chosen)

    thresholds = sorted({prediction["score"] for prediction in predictions})
    return max(map(figures, thresholds[::3]), key=lambda found: found["accuracy"])


def measure_sets(folder, sets, peers):
    score = runpy.run_path(str(folder / "score.py"))["score"]
    theirs = ask_peers(peers, sets=sets) if peers else {}
    measures = (*RANKING, *CHOOSING, *FILLING)

    def report(name, router, figures, declined=""):
        cells = ["" if figures.get(measure) is None else f"{100 * figures[measure]:.1f}" for measure in measures]
        print_row(name, router, *cells, declined)

    print_heading("set", "router", *measures, "cases given no tool")
    for name, (_, cases) in sets.items():
        runs = {"Turnout": []}
        if any(not case["tools"] for case in cases):
            runs["Turnout, calibrated"] = ["--calibrate", folder / name / "dev.jsonl"]
        for router, options in runs.items():
            predictions = predict(folder / name, *options)
            report(name, router, score(cases, predictions), sum(p["tool"] is None for p in predictions))
        for peer, settings in theirs.get(name, {}).items():
            tried = [at_best_threshold(score, cases, predictions) for predictions in settings]
            best = {measure: max(figures[measure] for figures in tried) for measure in RANKING}
            most_accurate = max(tried, key=lambda figures: figures["accuracy"])
            report(name, peer, best | {measure: most_accurate[measure] for measure in CHOOSING})
    print("\nA peer's row has the best of several settings for each measure, and a threshold fitted on these cases.")


def catalog_of(sets, size):
    """The sets' tools in a fixed random order, repeated for other regions once they run out."""
    distinct = list({tool["description"]: tool for tools, _ in sets.values() for tool in tools}.values())
    random.Random(0).shuffle(distinct)
    copies = (
        tool | {"id": f"{tool['id']}_{region}_{place}", "description": f"{tool['description']} (region {region})"}
        for region in count(1)
        for place, tool in enumerate(distinct)
    )
    return list(islice(copies, size))


def messages_of(sets):
    """Each only once, so that no router can answer from memory."""
    distinct = sorted({case["message"] for _, cases in sets.values() for case in cases})
    return random.Random(0).sample(distinct, min(len(distinct), WARM_UP + 2 * MESSAGES))


async def time_turnout(tools, messages):
    started = time.perf_counter()
    async with Router.open(tools) as router:
        opening = time.perf_counter() - started
        seconds = []
        for message in messages[: WARM_UP + MESSAGES]:
            started = time.perf_counter()
            await router.route(message)
            seconds.append(time.perf_counter() - started)
        together = messages[WARM_UP + MESSAGES :]
        started = time.perf_counter()
        await asyncio.gather(*map(router.route, together))
        rate = len(together) / (time.perf_counter() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {"opening": opening, "seconds": seconds, "rate": rate, "peak": peak}


def run_turnout(tools, messages):
    return asyncio.run(time_turnout(tools, messages))


def in_new_process(tools, messages):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(run_turnout, tools, messages).result()


def milliseconds(seconds):
    """The median and the 95th percentile, after the warm-up."""
    cuts = statistics.quantiles(seconds[WARM_UP:], n=20)
    return round(1000 * cuts[9], 2), round(1000 * cuts[18], 2)


def measure_speed(sets, peers):
    tools, messages = catalog_of(sets, SMALL), messages_of(sets)
    timings = {"Turnout": in_new_process(tools, messages)["seconds"]}
    if peers:
        timings |= ask_peers(peers, tools=tools, messages=messages[: WARM_UP + MESSAGES])
    print_heading(f"router, {SMALL} tools", "median ms", "95th percentile ms", "median against Turnout's")
    for router, seconds in timings.items():
        median, tail = milliseconds(seconds)
        print_row(router, median, tail, f"{median / milliseconds(timings['Turnout'])[0]:.2f}")


def measure_scale(sets):
    messages = messages_of(sets)
    print_heading("tools", "restart s", "median ms", "95th percentile ms", "messages/s at once", "peak MB")
    medians = []
    for size in (SMALL, LARGE):
        tools = catalog_of(sets, size)
        in_new_process(tools, messages[:1])  # Fills the cache, which takes minutes the first time.
        run = in_new_process(tools, messages)
        median, tail = milliseconds(run["seconds"])
        medians.append(median)
        print_row(size, f"{run['opening']:.1f}", median, tail, round(run["rate"]), round(run["peak"]))
    print(f"\nA message costs {medians[1] / medians[0]:.1f} times as much at {LARGE:,} tools as at {SMALL}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", metavar="sets|speed|scale")
    parser.add_argument("--peers", metavar="PYTHON")
    given = parser.parse_args()
    sets = read_sets(given.folder)
    parts = {
        "sets": lambda: measure_sets(given.folder, sets, given.peers),
        "speed": lambda: measure_speed(sets, given.peers),
        "scale": lambda: measure_scale(sets),
    }
    if not sets:
        parser.error(f"{given.folder} has no folder with a tools.json")
    if unknown := set(given.parts) - parts.keys():
        parser.error(f"unknown part: {', '.join(sorted(unknown))}")
    for part in given.parts or parts:
        parts[part]()


if __name__ == "__main__":
    main()
