"""Migrations, and what a wrong configuration is told."""

import asyncio

import pytest

from tests.support.hosts import shared_servers
from tests.support.servers import free_port
from turnout import ConfigError, StorageError
from turnout.storage.database import FORMAT_VERSION
from turnout.storage.postgres import DEPLOYMENT, open_postgres
from turnout.storage.store import Store


async def settings_in(url):
    async with open_postgres(url) as database:
        return await Store(database).setting("format"), await Store(database).setting(DEPLOYMENT)


async def test_replicas_that_start_together_migrate_once(cluster_storage):
    [(version, deployment)] = set(await asyncio.gather(*(settings_in(cluster_storage["database"]) for _ in range(8))))
    assert (version, len(deployment)) == (FORMAT_VERSION, 12)


async def test_a_newer_format_is_refused(cluster_storage):
    async with open_postgres(cluster_storage["database"]) as database:
        await Store(database).set_setting("format", FORMAT_VERSION + 1)
    with pytest.raises(StorageError, match="upgrade Turnout"):
        await settings_in(cluster_storage["database"])


async def test_a_commit_is_all_or_nothing(cluster_storage):
    add = "INSERT INTO turnout_meta VALUES (?, 'why?')"
    async with open_postgres(cluster_storage["database"]) as database:
        assert not await database.commit([("DELETE FROM turnout_meta WHERE name = ?", ["none"]), (add, ["a"])])
        with pytest.raises(StorageError, match="duplicate key"):
            await database.commit([(add, ["b"]), (add, ["format"])])
        assert await database.commit([(add, ["c"]), (add, ["d"]), (add, ["e"])])
        rows = await database.fetch("SELECT name FROM turnout_meta WHERE value = 'why?' AND name < ? ORDER BY 1", "z")
    assert rows == [("c",), ("d",), ("e",)]


async def test_an_encoding_that_cannot_hold_arabic_is_refused():
    with pytest.raises(ConfigError, match="LATIN1"):
        await settings_in(shared_servers()[0].new_database("--encoding=LATIN1", "--template=template0"))


@pytest.mark.parametrize(
    ("url", "kind", "words"),
    [
        ("postgresql://turnout:hunter2@127.0.0.1:{closed}/turnout", StorageError, "Connect call failed"),
        ("postgresql://turnout:hunter2@127.0.0.1:{port}/absent", StorageError, '"absent" does not exist'),
        ("postgresql://127.0.0.1:hunter2/x@127.0.0.1:{port}/turnout", ConfigError, "percent-encode"),
        ("postgresql://turnout@127.0.0.1:{port}/turnout?password=x&hunter2", ConfigError, "URL is not valid"),
    ],
)
async def test_a_bad_url_is_explained_without_its_password(url, kind, words):
    with pytest.raises(kind, match=words) as refusal:
        await settings_in(url.format(port=shared_servers()[0].port, closed=free_port()))
    assert "hunter2" not in refusal.value.message


@pytest.mark.parametrize(
    ("half", "words"), [({"database": "turnout.db"}, "needs a postgresql://"), ({"temporal": None}, "needs Temporal")]
)
async def test_half_a_configuration_is_refused(replica, half, words):
    with pytest.raises(ConfigError, match=words):
        await replica(storage=half)


async def test_an_absent_temporal_is_named(replica):
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(StorageError, match=f"Temporal at {address}"):
        await replica(storage={"temporal": address})


async def test_the_namespace_comes_from_the_environment(replica, monkeypatch):
    monkeypatch.setenv("TEMPORAL_NAMESPACE", "absent")
    with pytest.raises(ConfigError, match=r"absent.*TEMPORAL_NAMESPACE"):
        await replica()


async def test_an_api_key_is_never_sent_in_the_clear_or_shown(replica, monkeypatch):
    monkeypatch.setenv("TEMPORAL_API_KEY", "hunter2")
    with pytest.raises(StorageError, match="cannot use Temporal") as refusal:  # This server speaks no TLS.
        await replica()
    assert "hunter2" not in refusal.value.message
