"""`GET /metrics`, in Prometheus's format."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from turnout import telemetry
from turnout.errors import StorageError
from turnout.server.access import needs_either_key
from turnout.server.errors import refusals
from turnout.server.shapes import CurrentRuntime
from turnout.storage.backlog import Backlog, backlogs

router = APIRouter(dependencies=[needs_either_key], responses=refusals(401, 403))


@router.get(
    "/metrics", response_class=Response, responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}
)
async def metrics(runtime: CurrentRuntime) -> Response:
    """The counters are this process's own. The queues are the database's, so every replica reports the same."""
    journal = runtime.parts.journal
    try:
        waiting = await backlogs(journal.store.database)
    except StorageError:
        waiting = {}  # The counters matter most during an outage.
    return Response(generate_latest(_Snapshot(waiting, journal.clock.now())), media_type=CONTENT_TYPE_LATEST)


@dataclass
class _Snapshot(Collector):
    waiting: dict[str, Backlog]
    now: float

    def collect(self) -> Iterator[Metric]:
        for counter in (telemetry.messages, telemetry.turns, telemetry.calls):
            counts = CounterMetricFamily(counter.name.replace(".", "_"), counter.description, labels=counter.labels)
            for labels, count in list(counter.counts.items()):
                counts.add_metric(labels, count)
            yield counts

        stages = HistogramMetricFamily("turnout_stage_duration_seconds", telemetry.STAGE_DESCRIPTION, labels=["stage"])
        bounds = [*map(str, telemetry.STAGE_BOUNDS), "+Inf"]
        for stage, durations in list(telemetry.stage_durations.items()):
            stages.add_metric([stage], list(zip(bounds, accumulate(durations.counts), strict=True)), durations.total)
        yield stages

        yield GaugeMetricFamily("turnout_database_up", "Whether the queues could be read.", int(bool(self.waiting)))
        sizes = GaugeMetricFamily("turnout_queue_size", "Items that wait.", labels=["queue"])
        ages = GaugeMetricFamily("turnout_queue_age_seconds", "How long the oldest has waited.", labels=["queue"])
        for name, (size, since) in self.waiting.items():
            sizes.add_metric([name], size)
            ages.add_metric([name], 0 if since is None else max(self.now - since, 0))
        yield from (sizes, ages)
