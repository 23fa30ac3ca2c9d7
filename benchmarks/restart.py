"""Times `Router.open` on a large catalog in a new process, with warm caches, against another version.

    python -m benchmarks.restart FOLDER [--tools N] [--against PYTHONPATH] [--random-vectors] [--rounds N]

FOLDER and the catalog are those of benchmarks/routing.py. Each version is opened once first, which fills its caches.
That takes long, so --random-vectors fills a separate cache with random vectors of the true sizes instead.
The timed runs load the real encoder either way, and fail if they encode any of the catalog.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.routing import LARGE, catalog_of, read_sets
from benchmarks.startup import SOURCE, report
from turnout.routing.encoder.cache import cache_folder

OPEN = """
import asyncio, json, resource, sys, time
import numpy as np
from turnout.routing.router import Router
try:
    from turnout.routing.encoder.inference import Encoder
except ImportError:
    from turnout.routing.encoder import Encoder

path, mode = sys.argv[1:]
really_encode, random = Encoder.encode, np.random.default_rng(0)

def encode(self, texts):
    if list(texts) == [""] or mode == "real":
        return really_encode(self, texts)
    assert mode == "random", "a restart encoded some of the catalog"
    return [random.random((len(self.tokenize(text)), self.width), np.float32) - 0.5 for text in texts]

async def main(tools):
    started, cpu = time.perf_counter(), time.process_time()
    async with Router.open(tools):
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
        print(json.dumps([time.perf_counter() - started, time.process_time() - cpu, megabytes]))

Encoder.encode = encode
asyncio.run(main(json.load(open(path))))
"""


def open_router(source, catalog, mode, cache):
    """Seconds on the clock, seconds of CPU, and the peak of memory in megabytes."""
    environment = os.environ | {"PYTHONPATH": source, "TURNOUT_CACHE_DIR": str(cache)}
    command = [sys.executable, "-c", OPEN, catalog, mode]
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def separate_cache():
    """It shares the prepared encoders with the usual one, and no vectors."""
    (encoders := cache_folder() / "random-vectors" / "encoders").mkdir(parents=True, exist_ok=True)
    for prepared in cache_folder().glob("encoders/*/"):
        if not (link := encoders / prepared.name).exists():
            link.symlink_to(prepared.absolute())
    return encoders.parent


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tools", type=int, default=LARGE)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--against", metavar="PYTHONPATH", help="The other version's src folder.")
    parser.add_argument("--random-vectors", action="store_true")
    given = parser.parse_args()
    if not (sets := read_sets(given.folder)):
        parser.error(f"{given.folder} has no folder with a tools.json")
    sources = [str(SOURCE), *filter(None, [given.against])]
    filling, cache = ("random", separate_cache()) if given.random_vectors else ("real", cache_folder())
    with tempfile.TemporaryDirectory() as folder:
        (catalog := Path(folder, "tools.json")).write_text(json.dumps(catalog_of(sets, given.tools)))
        modes = [filling, *["timed"] * given.rounds]
        rounds = [[open_router(source, catalog, mode, cache) for source in sources] for mode in modes][1:]
    report(sources, rounds)


if __name__ == "__main__":
    main()
