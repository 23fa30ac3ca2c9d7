import pytest
from opentelemetry import metrics, trace
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from tests.support.providers import KEY, Refusal, provider
from turnout.catalog import Config
from turnout.errors import ModelError
from turnout.models.client import open_models


@pytest.fixture
def collected(monkeypatch):
    """OpenTelemetry's global providers can be set only once, so these stand in for them."""
    spans, reader, tracers = InMemorySpanExporter(), InMemoryMetricReader(), TracerProvider()
    tracers.add_span_processor(SimpleSpanProcessor(spans))
    meters = MeterProvider([reader])
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: tracers)
    monkeypatch.setattr(metrics, "get_meter_provider", lambda: meters)
    return spans, reader


async def ask(reply, content):
    with provider(reply) as server:
        async with open_models(Config(version=1, model=server.settings, telemetry={"content": content})) as models:
            await models.main.ask_json("our-instructions", "their-words", {"type": "object"})


@pytest.mark.parametrize("content", [False, True])
async def test_a_request_has_a_span_and_metrics_with_text_only_if_asked(collected, content):
    spans, reader = collected
    await ask('{"answer": "its-words"}', content)

    [span] = spans.get_finished_spans()
    assert (span.name, span.attributes["gen_ai.usage.input_tokens"]) == ("chat local", 10)
    assert [text in span.to_json() for text in ("our-instructions", "their-words", "its-words")] == [content] * 3
    scopes = reader.get_metrics_data().resource_metrics[0].scope_metrics
    names = {metric.name for scope in scopes for metric in scope.metrics}
    assert names >= {"gen_ai.client.token.usage", "gen_ai.client.operation.duration"}


@pytest.mark.parametrize("content", [False, True])
async def test_a_key_that_the_provider_echoes_stays_out_of_the_span(collected, content):
    with pytest.raises(ModelError):
        await ask(Refusal(500, f"bad key {KEY}"), content)

    [span] = collected[0].get_finished_spans()
    assert not span.status.is_ok
    assert KEY not in span.to_json()
