"""A real llama.cpp server with a very small model. This proves the protocol, and says nothing of accuracy."""

import json
import os
import shutil
import socket
import subprocess
import time

import httpx2
import pytest
from pydantic_ai.models.wrapper import WrapperModel

from tests.support.assistants import Salon
from tests.support.company import Company
from turnout.catalog import Config
from turnout.catalog.model import ModelConfig
from turnout.models.client import open_models
from turnout.models.providers import build_model


@pytest.fixture(scope="module")
def llama():
    program, weights = shutil.which("llama-server"), os.environ.get("TURNOUT_TEST_GGUF")
    if not (program and weights):
        pytest.skip("needs llama-server on PATH, and TURNOUT_TEST_GGUF from scripts/prepare_test_model.py")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    options = ["--ctx-size", "4096", "--parallel", "1", "--n-predict", "128", "--temp", "0", "--threads", "1"]
    command = [program, "--model", weights, "--host", "127.0.0.1", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not is_ready(url):
                assert server.poll() is None, "llama-server exited"
                time.sleep(0.1)
            yield {"name": "smollm2", "base_url": f"{url}/v1", "timeout": 120}
        finally:
            server.terminate()


def is_ready(url):
    try:
        return httpx2.get(f"{url}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


async def test_json_mode_gives_answers_that_turnout_can_read(llama):
    salon = Salon()
    salon.tools["slots"]["input"]["properties"]["branch"] = {"type": "string", "pattern": r"\d+"}
    routing = {"encoder": "none", "classifier": "local", "recall": {"enabled": False}, "candidates": 1}
    agents = {"default": {"max_batch": 1, "max_steps": 2}}
    config = {"model": llama | {"tool_mode": "json"}, "routing": routing, "agents": agents}
    async with salon.open(config) as runtime:
        result = await runtime.chat("s", "What times are free on 2030-05-02?")

    # The model may well choose badly or repeat itself. But the server must have understood every request.
    assert result.error is None or not result.error.code.startswith("MODEL_")
    assert result.reply and result.meta.input_tokens > 0 and result.meta.output_tokens > 0


async def test_a_task_of_several_steps(llama):
    """So small a model cannot plan, so the server's grammar is narrowed to each step's tool. It writes the rest."""
    company, requests = Company(), []
    company.config["model"] = llama | {"tool_mode": "json", "settings": {"max_tokens": 100}}
    steps = ["find_tools", "forecast", "pollen", None]

    class Led(WrapperModel):
        async def request(self, messages, settings, parameters):
            step, schema = steps[len(requests)], parameters.output_object.json_schema
            calls = schema["properties"]["calls"]
            shapes = [shape for shape in calls["items"]["anyOf"] if shape["properties"]["tool"]["enum"] == [step]]
            assert shapes or step is None, f"{step} is not on offer"
            narrowed = calls | ({"items": {"anyOf": shapes}, "minItems": 1, "maxItems": 1} if step else {"maxItems": 0})
            reply = {"type": "string", "minLength": int(step is None), "maxLength": 40}
            schema["properties"] = json.loads(json.dumps({"calls": narrowed, "reply": reply}))
            for shape in schema["properties"]["calls"]["items"]["anyOf"] if step else ():
                for name, argument in shape["properties"]["arguments"]["properties"].items():
                    argument |= {"enum": ["weather forecast"]} if name == "query" else {"maxLength": 20}
            requests.append(step)
            return await super().request(messages, settings, parameters)

    model = Led(build_model(ModelConfig(**llama), "model"))
    async with company.open(model=model) as runtime:
        result = await runtime.chat("s", "Pick a seat for my trip to Abha")

    assert (result.status, [call.tool for call in result.calls]) == ("completed", ["forecast", "pollen"])
    assert (requests, result.meta.model_calls) == (steps, 4)
    assert result.reply and 0 < result.meta.cached_tokens < result.meta.input_tokens


async def test_native_tools_are_accepted(llama):
    async with Salon().open({"model": llama}) as runtime:
        result = await runtime.chat("s", "Hello")

    assert result.status == "completed" and result.reply


async def test_the_server_enforces_a_routing_schema(llama):
    schema = {"type": "object", "properties": {"service": {"enum": ["salon", "bank"]}}, "required": ["service"]}
    async with open_models(Config(version=1, model=llama)) as models:
        answer = await models.routing.ask_json("Name the service.", "I need a haircut", schema)

    assert answer.value["service"] in ("salon", "bank")
