"""A process can set its OpenTelemetry providers only once, so each case runs in one of its own."""

import json
import subprocess
import sys

import pytest

PROGRAM = """
import asyncio, json, sys, turnout
from opentelemetry import metrics, trace
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from turnout.testing import Call, Say, ScriptedModel

@turnout.tool(effect="read")
def find(animal: str):
    "Finds an animal."
    raise ValueError(f"no {animal} here")

async def main():
    config = {"version": 1, "routing": {"encoder": "none"}, "telemetry": {"content": sys.argv[1] == "True"}}
    model = ScriptedModel([Call("find", animal="zebra"), Say("No zebra.")])
    async with turnout.Runtime.open(config, model=model, tools=[find]) as runtime:
        await runtime.chat("s", "Find my zebra")

spans, reader = InMemorySpanExporter(), InMemoryMetricReader()
trace.set_tracer_provider(provider := TracerProvider())
provider.add_span_processor(SimpleSpanProcessor(spans))
metrics.set_meter_provider(MeterProvider([reader]))
asyncio.run(main())
print(json.dumps([[json.loads(s.to_json()) for s in spans.get_finished_spans()], reader.get_metrics_data().to_json()]))
"""


@pytest.mark.parametrize("content", [False, True])
def test_each_stage_has_a_span_and_text_is_left_out_unless_asked_for(content):
    printed = subprocess.run([sys.executable, "-c", PROGRAM, str(content)], capture_output=True, check=True).stdout
    spans, metrics = json.loads(printed)
    by_name = {span["name"]: span for span in spans}
    turn, tool = by_name["invoke_agent default"], by_name["execute_tool find"]
    assert by_name.keys() >= {"receive", "route", "decide", "chat scripted", "guard"}
    assert {by_name[name]["parent_id"] for name in ("route", "decide", "guard", tool["name"])} == {
        turn["context"]["span_id"]
    }
    assert (turn["attributes"]["gen_ai.conversation.id"], tool["attributes"]["error.type"]) == ("s", "TOOL_FAILED")
    assert all(name in metrics for name in ("turnout.stage.duration", "turnout.turns", "gen_ai.client.token.usage"))
    assert (b"zebra" in printed) == content
