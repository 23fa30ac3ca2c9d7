"""Fixtures that give what `Runtime.open` needs to run on each host. Import `storage` or `cluster_storage`."""

import atexit
import os
import subprocess
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

from tests.support.servers import MissingProgram, PostgresServer, TemporalServer


@cache
def shared_servers():
    """Started once for the whole run, whichever folders use them."""
    stack = ExitStack()
    atexit.register(stack.close)
    try:
        return stack.enter_context(PostgresServer(fsync="off")), stack.enter_context(TemporalServer())
    except MissingProgram as error:
        stack.close()
        pytest.skip(str(error))


@contextmanager
def new_deployment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("TEMPORAL_")]:
        monkeypatch.delenv(name)
    postgres, temporal = shared_servers()
    database = postgres.new_database()
    yield {"database": database, "temporal": temporal.address}
    postgres.drop_database(database)  # Its hundreds of files are slow to delete once they have reached the disk.


@pytest.fixture
def cluster_storage(monkeypatch):
    """An empty database. Runtimes that are opened on it together are replicas."""
    with new_deployment(monkeypatch) as deployment:
        yield deployment


@pytest.fixture(params=["embedded", "cluster"])
def storage(request, tmp_path, monkeypatch):
    if request.param == "embedded":
        yield {"database": tmp_path / "turnout.db"}
    else:
        with new_deployment(monkeypatch) as deployment:
            yield deployment


def everything_stored(storage):
    """The bytes of SQLite's files, or all of PostgreSQL's rows, as text."""
    if "temporal" in storage:
        return shared_servers()[0].client("pg_dump", storage["database"], "--data-only")
    # Through another process: closing a file here would drop this process's locks on it.
    files = storage["database"].parent.glob(f"{storage['database'].name}*")
    return subprocess.run(["cat", *files], capture_output=True, check=True).stdout.decode(errors="ignore")
