"""Times `turnout check` on an OpenAPI file against parsing it with libyaml, and the loading of 20,000 tools.

    python benchmarks/loading.py SPECIFICATION.yaml

The check runs in a process of its own, with routing by words, so its time includes starting Python and every import.
The parse is `yaml.load` with `CSafeLoader`, timed around that call alone. All times are CPU time.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from turnout.catalog import assemble, load_config

ROUNDS, TOOLS = 3, 20_000
PARSE = (
    "import sys, time, yaml; data = open(sys.argv[1], 'rb').read(); started = time.process_time();"
    "yaml.load(data, yaml.CSafeLoader); print(time.process_time() - started)"
)


def parse_seconds(path):
    return float(subprocess.run([sys.executable, "-c", PARSE, path], capture_output=True, check=True).stdout)


def check_seconds(config):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "turnout", "check", config], capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def large_catalog():
    def tool(number):
        return {
            "description": f"Look up the records of kind {number} for one customer, between two days.",
            "examples": [f"Show me record {number} for week {week}" for week in range(3)],
            "input": {"properties": {name: {"type": "string"} for name in ("customer", "since", "until")}},
            "http": {"path": f"/records/{number}"},
        }

    services = {f"s{s}": {"tools": {f"t{n}": tool(n) for n in range(s, TOOLS, 100)}} for s in range(100)}
    return {"version": 1, "services": services}


def load_seconds(path):
    started = time.process_time()
    assert len(assemble(load_config(path)).tools) == TOOLS
    return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("specification", type=Path)
    specification = parser.parse_args().specification.absolute()
    with tempfile.TemporaryDirectory() as name:
        config = Path(name, "check.json")
        services = {"api": {"openapi": str(specification)}}
        config.write_text(json.dumps({"version": 1, "routing": {"encoder": "none"}, "services": services}))
        rounds = [(parse_seconds(specification), check_seconds(config)) for _ in range(ROUNDS)]
        parsing, checking = map(statistics.median, zip(*rounds, strict=True))
        print(f"parse {parsing:.2f} s, check {checking:.2f} s, ratio {checking / parsing:.2f}")
        catalog = large_catalog()
        for suffix, text in {"json": json.dumps(catalog), "yml": yaml.dump(catalog, Dumper=yaml.CSafeDumper)}.items():
            (path := Path(name, f"large.{suffix}")).write_text(text)
            seconds = statistics.median(load_seconds(path) for _ in range(3))
            print(f"loading {TOOLS:,} tools from {path.name}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
