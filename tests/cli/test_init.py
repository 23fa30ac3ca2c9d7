import asyncio
import json
import socket
from typing import Annotated, Literal

import pytest
import uvicorn
import yaml
from fastapi import Depends, FastAPI, Header
from fastapi.security import OAuth2
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from tests.support.api import CALLER, Api
from tests.support.specs import operation, write_spec
from turnout import Runtime, Sender
from turnout.catalog import load_config
from turnout.cli.init import init_command
from turnout.errors import ConfigError
from turnout.tools.toolbox import open_toolbox

PATHS = {"/pets": {"get": operation("listPets")}}


async def test_the_starter_fits_its_schema_and_calls_an_api(tmp_path, monkeypatch):
    init_command(tmp_path / "new")
    config = tmp_path / "new" / "turnout.yml"
    schema = json.loads(config.with_name("turnout.schema.json").read_text())
    Draft202012Validator(schema).validate(yaml.safe_load(config.read_bytes()))
    async with Api() as api:
        monkeypatch.setenv("API_URL", api.url)
        async with open_toolbox(load_config(config)) as toolbox:
            await toolbox.call("order_status", {"order_id": 5}, CALLER)
    assert api.requests[0].target == "/orders/5?customer=customer-7"


def test_nothing_is_overwritten(tmp_path):
    for name in ("turnout.yml", "turnout.schema.json"):
        (tmp_path / name).write_text("mine")
    with pytest.raises(ConfigError, match="already exists"):
        init_command(tmp_path)
    init_command(tmp_path / "other.yml")
    assert {(tmp_path / name).read_text() for name in ("turnout.yml", "turnout.schema.json")} == {"mine"}


async def test_a_specification_gives_a_working_file_in_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    title = 'Pets: "${UNSET}" #1\nمتجر'
    components = {"securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}}}
    async with Api() as api:
        write_spec(tmp_path, PATHS, servers=[{"url": f"{api.url}/v1"}], info={"title": title}, components=components)
        init_command(tmp_path / "bot", openapi=tmp_path.joinpath("spec.json").relative_to(tmp_path))
        config = tmp_path / "bot" / "turnout.yml"
        assert load_config(config).config.services["pets_unset"].description == title.replace("\n", " ")
        config.write_text(config.read_text("utf-8").replace("# auth", "auth"), "utf-8")
        monkeypatch.setenv("API_KEY", "k")
        async with open_toolbox(load_config(config)) as toolbox:
            await toolbox.call("pets_unset.listPets", {}, CALLER)
    assert (api.requests[0].target, api.requests[0].headers["x-key"]) == ("/v1/pets", "k")


async def test_a_specification_with_no_server_still_loads(tmp_path, capsys):
    write_spec(tmp_path, PATHS)
    init_command(tmp_path, openapi=tmp_path / "spec.json")
    assert "set API_URL" in capsys.readouterr().err
    async with open_toolbox(load_config(tmp_path / "turnout.yml")) as toolbox:
        assert list(toolbox.catalog.tools) == ["shop.listPets"]


def test_a_bad_specification_writes_nothing(tmp_path):
    (tmp_path / "old.yml").write_text("swagger: '2.0'")
    with pytest.raises(ConfigError, match="Swagger 2"):
        init_command(tmp_path, openapi=tmp_path / "old.yml")
    assert [path.name for path in tmp_path.iterdir()] == ["old.yml"]


async def test_a_fastapi_service_works_from_the_written_file_alone(tmp_path, monkeypatch):
    app, cancelled = FastAPI(title="Garage API"), []
    signed_in = Depends(OAuth2(flows={"clientCredentials": {"tokenUrl": "/token", "scopes": {}}}))

    class Job(BaseModel):
        id: str
        title: str
        status: Literal["booked", "finished"]

    @app.post("/token")
    def token():
        return {"access_token": "a-token"}

    @app.get("/jobs", dependencies=[signed_in])
    def list_jobs(x_customer_id: Annotated[str, Header()]) -> list[Job]:
        """List the customer's repair jobs."""
        return [Job(id="J-1", title="Brakes", status="finished"), Job(id="J-2", title="Tyres", status="booked")]

    @app.post("/jobs/{job_id}/cancel", dependencies=[signed_in])
    def cancel_job(job_id: str, x_customer_id: Annotated[str, Header()]):
        """Cancel a booked job."""
        cancelled.append((job_id, x_customer_id))

    (tmp_path / "openapi.json").write_text(json.dumps(app.openapi()))
    init_command(tmp_path, openapi=tmp_path / "openapi.json")
    config = tmp_path / "turnout.yml"
    config.write_text(config.read_text("utf-8") + "routing: {encoder: none}\n", "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        serving = asyncio.create_task(server.serve([listener]))
        monkeypatch.setenv("API_URL", f"http://127.0.0.1:{listener.getsockname()[1]}")
        monkeypatch.setenv("API_CLIENT_SECRET", "a-secret")
        async with Runtime.open(config) as runtime:
            question = await runtime.chat("s", "cancel the tyres job", sender=Sender("c-7"))
            await runtime.chat("s", "yes", sender=Sender("c-7"))
        server.should_exit = True
        await serving
    assert "Cancel a booked job" in question.reply
    assert cancelled == [("J-2", "c-7")]
