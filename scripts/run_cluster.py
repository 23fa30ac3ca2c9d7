"""Runs two replicas of the demo on a throwaway PostgreSQL and Temporal, until Ctrl-C.

python -m scripts.run_cluster [--ports 8001 8002]
"""

import argparse
import asyncio
import json
import signal
import sys
import tempfile
from pathlib import Path

from tests.support.servers import MissingProgram, PostgresServer, TemporalServer
from turnout.demo.assistant import open_demo

HINT = """PostgreSQL: {database}
Temporal:   {temporal}

Once the replicas are serving, begin on one and go on with another:

  curl 'http://127.0.0.1:{first}/v1/sessions/me/messages?wait=true' --json '{{"text": "Book a haircut Monday at 5pm"}}'
  curl 'http://127.0.0.1:{last}/v1/sessions/me/messages?wait=true' --json '{{"text": "yes"}}'

Kill either, and the other carries on. Ctrl-C stops everything and deletes its data.
"""


async def run(ports, database, temporal, folder):
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_demo() as config:
        (folder / "demo.json").write_text(json.dumps(config))
        print(HINT.format(database=database, temporal=temporal, first=ports[0], last=ports[-1]), flush=True)
        command = ["-m", "turnout", "serve", folder / "demo.json", "--database", database, "--temporal", temporal]
        replicas = []
        for port in ports:
            replicas.append(await asyncio.create_subprocess_exec(sys.executable, *command, "--port", str(port)))
            print(f"The replica on port {port} is process {replicas[-1].pid}.", flush=True)
        all_ended = asyncio.gather(*(replica.wait() for replica in replicas))
        await asyncio.wait([all_ended, asyncio.create_task(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
        for replica in replicas:
            if replica.returncode is None:
                replica.terminate()
        await all_ended
    return stop.is_set()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ports", type=int, nargs="+", default=[8001, 8002])
    ports = parser.parse_args().ports
    try:
        with PostgresServer() as postgres, TemporalServer() as temporal, tempfile.TemporaryDirectory() as folder:
            if not asyncio.run(run(ports, postgres.new_database(), temporal.address, Path(folder))):
                sys.exit("Every replica has stopped.")
    except MissingProgram as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
