"""OpenTelemetry spans and metrics, named after the GenAI conventions. With no provider configured they do nothing.

The metrics are also tallied here, for the whole process, so that the server can report them with no provider.
"""

import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from opentelemetry import metrics, trace
from opentelemetry.trace import Span, StatusCode

from turnout.errors import TurnoutError

_tracer = trace.get_tracer("turnout")
_meter = metrics.get_meter("turnout")
STAGE_DESCRIPTION = "Time in each stage of a turn."
# Seconds, from routing by words to the default `turn_timeout`.
STAGE_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 120.0)
_stage_duration = _meter.create_histogram(
    "turnout.stage.duration", "s", STAGE_DESCRIPTION, explicit_bucket_boundaries_advisory=STAGE_BOUNDS
)


class Counter:
    def __init__(self, name: str, unit: str, description: str, labels: Mapping[str, str]) -> None:
        """`labels` gives each attribute's name in Prometheus."""
        self.name, self.description, self.labels = name, description, list(labels.values())
        self.counts: defaultdict[tuple[str, ...], int] = defaultdict(int)
        self._attributes, self._counter = list(labels), _meter.create_counter(name, unit, description)

    def add(self, amount: int, attributes: Mapping[str, str]) -> None:
        self._counter.add(amount, attributes)
        self.counts[tuple(attributes[name] for name in self._attributes)] += amount


@dataclass(slots=True)
class Durations:
    counts: list[int] = field(default_factory=lambda: [0] * (len(STAGE_BOUNDS) + 1))
    total: float = 0


stage_durations: defaultdict[str, Durations] = defaultdict(Durations)
messages = Counter("turnout.messages", "{message}", "Stored messages, by verdict.", {"turnout.verdict": "verdict"})
turns = Counter("turnout.turns", "{turn}", "Finished turns, by status.", {"turnout.status": "status"})
calls = Counter(
    "turnout.calls",
    "{call}",
    "Tool calls, by tool and outcome.",
    {"gen_ai.tool.name": "tool", "turnout.outcome": "outcome"},
)


def stage(
    name: str, subject: str = "", attributes: Mapping[str, str] | None = None, timings: dict[str, float] | None = None
) -> AbstractContextManager[Span]:
    """A span called `name subject`. The milliseconds that it took are added to `timings`."""
    timed = _Timed(name, timings)
    # The API hands out this stand-in until an SDK is set up.
    if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        return timed
    return _traced(timed, f"{name} {subject}".strip(), attributes)


class _Timed:
    def __init__(self, name: str, timings: dict[str, float] | None) -> None:
        self._name, self._timings = name, timings

    def __enter__(self) -> Span:
        self._started = time.perf_counter()
        return trace.INVALID_SPAN

    def __exit__(self, *_: object) -> None:
        seconds = time.perf_counter() - self._started
        _stage_duration.record(seconds, {"turnout.stage": self._name})
        durations = stage_durations[self._name]
        durations.counts[bisect_left(STAGE_BOUNDS, seconds)] += 1
        durations.total += seconds
        if self._timings is not None:
            self._timings[self._name] = round(self._timings.get(self._name, 0) + seconds * 1000, 3)


@contextmanager
def _traced(timed: _Timed, name: str, attributes: Mapping[str, str] | None) -> Iterator[Span]:
    # An exception's message may quote what a person wrote, so only its kind is recorded.
    current = _tracer.start_as_current_span(
        name, attributes=attributes, record_exception=False, set_status_on_exception=False
    )
    with current as span, timed:
        try:
            yield span
        except Exception as error:
            mark_failed(span, error.code if isinstance(error, TurnoutError) else type(error).__qualname__)
            raise


def mark_failed(span: Span, kind: str) -> None:
    span.set_attribute("error.type", str(kind))
    span.set_status(StatusCode.ERROR)
