"""OpenTelemetry spans and metrics, named after the GenAI conventions. With no provider configured they do nothing."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext

from opentelemetry import metrics, trace
from opentelemetry.trace import Span, StatusCode

from turnout.errors import TurnoutError

_tracer = trace.get_tracer("turnout")
_meter = metrics.get_meter("turnout")
_stage_duration = _meter.create_histogram("turnout.stage.duration", "s", "Time in each stage of a turn.")
messages = _meter.create_counter("turnout.messages", "{message}", "Stored messages, by verdict.")
turns = _meter.create_counter("turnout.turns", "{turn}", "Finished turns, by status.")
calls = _meter.create_counter("turnout.calls", "{call}", "Tool calls, by tool and outcome.")


@contextmanager
def stage(
    name: str, subject: str = "", attributes: Mapping[str, str] | None = None, timings: dict[str, float] | None = None
) -> Iterator[Span]:
    """A span called `name subject`. The milliseconds that it took are added to `timings`."""
    started = time.perf_counter()
    # An exception's message may quote what a person wrote, so only its kind is recorded.
    current = (
        nullcontext(trace.INVALID_SPAN)
        if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)
        else _tracer.start_as_current_span(
            f"{name} {subject}".strip(), attributes=attributes, record_exception=False, set_status_on_exception=False
        )
    )
    with current as span:
        try:
            yield span
        except Exception as error:
            mark_failed(span, error.code if isinstance(error, TurnoutError) else type(error).__qualname__)
            raise
        finally:
            seconds = time.perf_counter() - started
            _stage_duration.record(seconds, {"turnout.stage": name})
            if timings is not None:
                timings[name] = round(timings.get(name, 0) + seconds * 1000, 3)


def mark_failed(span: Span, kind: str) -> None:
    span.set_attribute("error.type", str(kind))
    span.set_status(StatusCode.ERROR)
