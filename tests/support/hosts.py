"""Fixtures that give what `Runtime.open` needs to run on each host. Import `storage` or `cluster_storage`."""

import atexit
import os
from contextlib import ExitStack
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


def new_deployment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("TEMPORAL_")]:
        monkeypatch.delenv(name)
    postgres, temporal = shared_servers()
    return {"database": postgres.new_database(), "temporal": temporal.address}


def _for_one_test(monkeypatch):
    deployment = new_deployment(monkeypatch)
    yield deployment
    # A database's hundreds of files are slow to delete once they have reached the disk.
    shared_servers()[0].drop_database(deployment["database"])


@pytest.fixture
def cluster_storage(monkeypatch):
    """An empty database. Runtimes that are opened on it together are replicas."""
    yield from _for_one_test(monkeypatch)


@pytest.fixture(params=["embedded", "cluster"])
def storage(request, tmp_path, monkeypatch):
    if request.param == "cluster":
        yield from _for_one_test(monkeypatch)
    else:
        yield {"database": tmp_path / "turnout.db"}
