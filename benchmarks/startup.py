"""Times `turnout demo` from the start of Python to its first reply, with warm caches, against another version.

    python benchmarks/startup.py [--against PYTHONPATH]

Each version is run once first, which fills its caches, bytecode included. Then their runs alternate. Needs Linux.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
SOURCE = Path(__file__).parents[1] / "src"


def first_reply(source, bytecode):
    """Seconds on the clock, seconds of CPU, and megabytes in memory."""
    environment = os.environ | {"PYTHONPATH": source, "PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    started, pipes = time.perf_counter(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "turnout", "demo"], env=environment, text=True, **pipes) as demo:
        print("What times are free tomorrow?", file=demo.stdin, flush=True)
        while not (line := demo.stdout.readline()).startswith("bot>"):
            assert line, "the demo gave no reply"
        elapsed, usage = time.perf_counter() - started, Path(f"/proc/{demo.pid}/stat").read_text().split()
        demo.communicate()
    cpu = (int(usage[13]) + int(usage[14])) / os.sysconf("SC_CLK_TCK")
    return elapsed, cpu, int(usage[23]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def report(sources, rounds):
    medians = [list(map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]
    for source, (elapsed, cpu, megabytes) in zip(sources, medians, strict=True):
        print(f"{source}: {elapsed:.2f} s, {cpu:.2f} s of CPU, {megabytes:.0f} MB")
    if len(medians) == 2:
        print("ratios:", ", ".join(f"{ours / theirs:.2f}" for ours, theirs in zip(*medians, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", metavar="PYTHONPATH", help="The other version's src folder.")
    sources = [str(SOURCE), *filter(None, [parser.parse_args().against])]
    with tempfile.TemporaryDirectory() as bytecode:
        rounds = [[first_reply(source, bytecode) for source in sources] for _ in range(1 + ROUNDS)][1:]
    report(sources, rounds)


if __name__ == "__main__":
    main()
