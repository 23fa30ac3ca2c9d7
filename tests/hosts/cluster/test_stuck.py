"""A replica that stands still says so, and does no harm when it goes on."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from tests.support.cluster import eventually
from turnout.hosts.cluster import host, temporal, watchdog
from turnout.hosts.health import troubles
from turnout.testing import Say


async def test_a_worker_that_takes_no_tasks_fails_the_health_check_and_is_replaced(replica, monkeypatch):
    working, stuck = temporal.Temporal._run_worker, True

    async def run_worker(self, steps):
        if stuck:
            await asyncio.Event().wait()
        monkeypatch.setattr(temporal, "_TRIAL_SECONDS", 30)
        await working(self, steps)

    monkeypatch.setattr(temporal.Temporal, "_run_worker", run_worker)
    monkeypatch.setattr(temporal, "_TRIAL_SECONDS", 0.3)
    monkeypatch.setattr(host, "_SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(host, "_QUIET_WORKER_SECONDS", 0)
    world = await replica(Say("at last"))
    receipt = await world.send("hello")

    async def trouble():
        return (await troubles(world.runtime.parts.journal, world.runtime.parts.host)).get("worker")

    async def healthy():
        return not await trouble()

    await eventually(trouble)
    assert "no worker ran a trial workflow" in await trouble()
    stuck = False
    assert (await world.result(receipt)).reply == "at last"
    await eventually(healthy)


async def test_the_sweeper_repeats_a_start_at_once_only_if_it_failed(monkeypatch):
    monkeypatch.setattr(host, "_SWEEP_SECONDS", 0)
    looks, starts = 0, []

    async def progress_of_busy():
        nonlocal looks
        if (looks := looks + 1) > 15:
            raise EOFError
        return {("slow", 1), ("moving", looks)} if looks > 1 else set()

    async def start(epoch, signal):
        starts.append((epoch, looks))
        return len(starts) > 1

    server = SimpleNamespace(up=True, probe=lambda: asyncio.sleep(0, True), start=start)
    with pytest.raises(EOFError):
        await host.ClusterHost(
            SimpleNamespace(store=SimpleNamespace(progress_of_busy=progress_of_busy)), server
        ).sweep()
    assert starts == [("slow", 3), ("slow", 4), ("slow", 14)]


async def test_a_blocked_event_loop_is_logged_with_the_line_that_blocks_it(monkeypatch, caplog):
    def blocking_tool():
        while "is stuck" not in caplog.text:
            time.sleep(0.01)

    monkeypatch.setattr(watchdog, "_TICK_SECONDS", 0.01)
    watching = asyncio.create_task(watchdog.watch_the_loop())
    await asyncio.sleep(0)
    blocking_tool()
    watching.cancel()
    assert "in blocking_tool" in caplog.text
