"""The routes of the platform's queue policy. As over `/v1`, only the admin key changes it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Json

from turnout.conversation.policy import resolve
from turnout.errors import Code, RequestError
from turnout.server.access import ADMIN, SignedIn
from turnout.server.shapes import CurrentRuntime

router = APIRouter()


@router.get("/settings")
async def read_settings(runtime: CurrentRuntime) -> dict[str, Any]:
    catalog = runtime.parts.catalog
    agents = []
    for name in catalog.agents:
        policy, layers = await runtime.policies.in_force(name)
        agents.append({"name": name, "policy": policy, "layers": layers})
    inherited, _ = resolve({"file": catalog.config.queue.stated()})
    return {"overrides": await runtime.policies.overrides(), "inherited": inherited, "agents": agents}


@router.put("/settings", status_code=204)
async def change_settings(
    runtime: CurrentRuntime,
    operator: SignedIn,
    body: dict[str, Any],
    expected: Annotated[Json[Any] | None, Query()] = None,
) -> None:
    """`expected` is the overrides that the page was shown."""
    if operator is not ADMIN:
        raise RequestError("only the admin key changes the settings", Code.FORBIDDEN)
    await runtime.policies.set_platform(body, expected=expected)
