"""OpenTelemetry spans and metrics, named after the GenAI conventions. With no provider configured they do nothing."""

import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

from opentelemetry import metrics, trace
from opentelemetry.trace import Span, StatusCode

from turnout.errors import TurnoutError

_tracer = trace.get_tracer("turnout")
_meter = metrics.get_meter("turnout")
_stage_duration = _meter.create_histogram("turnout.stage.duration", "s", "Time in each stage of a turn.")
messages = _meter.create_counter("turnout.messages", "{message}", "Stored messages, by verdict.")
turns = _meter.create_counter("turnout.turns", "{turn}", "Finished turns, by status.")
calls = _meter.create_counter("turnout.calls", "{call}", "Tool calls, by tool and outcome.")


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
