"""The routes that an application's back end calls."""

import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import JSONResponse
from sse_starlette import EventSourceResponse

from turnout.catalog.queue import QueueConfig
from turnout.conversation.events import Settings
from turnout.conversation.results import Receipt, Result
from turnout.errors import StorageError
from turnout.hosts.health import troubles
from turnout.records import Sender
from turnout.routing.handles import Handle
from turnout.runtime.runtime import Runtime
from turnout.server.access import Holder, needs_admin_key, needs_api_key
from turnout.server.errors import ANY_ROUTE, refusals
from turnout.server.shapes import (
    CurrentRuntime,
    Eraser,
    Fork,
    ForkBody,
    Health,
    Id,
    Limit,
    MessageBody,
    Reloaded,
    ServedEvent,
    SessionBody,
)
from turnout.storage.store import NO_LIMIT

_STALLED_READER_SECONDS = 60

sessions = APIRouter(prefix="/v1", dependencies=[needs_api_key], responses=ANY_ROUTE)
administration = APIRouter(prefix="/v1", dependencies=[needs_admin_key], responses=ANY_ROUTE)
people = APIRouter(prefix="/v1", responses=ANY_ROUTE)
probes = APIRouter()


@sessions.post(
    "/sessions/{session_id}/messages",
    status_code=202,
    response_model=None,
    responses={200: {"model": Result, "description": "With `wait`."}, 202: {"model": Receipt}, **refusals(429)},
)
async def send_message(
    runtime: CurrentRuntime, session_id: Id, body: MessageBody, response: Response, wait: bool = False
) -> Receipt | Result:
    """Answers once the message is stored or, with `wait`, once its turn has ended."""
    fields = body.model_dump(exclude={"sender", "attachments"}, exclude_none=True)
    attachments = [attachment.as_attachment() for attachment in body.attachments or ()]
    receipt = await runtime.send(session_id, sender=body.as_sender(), attachments=attachments, **fields)
    if not wait:
        return receipt
    response.status_code = 200
    return await runtime.result(session_id, receipt.message_id)


@sessions.get(
    "/sessions/{session_id}/messages/{message_id}",
    response_model=Result,
    responses={202: {"description": "Its turn has not ended yet."}},
)
async def read_result(runtime: CurrentRuntime, session_id: Id, message_id: Id, wait: bool = False) -> Result | Response:
    """The result of the turn that took this message."""
    return await runtime.result(session_id, message_id, wait=wait) or Response(status_code=202)


@sessions.get(
    "/sessions/{session_id}/events",
    response_model=list[ServedEvent],
    responses={200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
)
async def read_events(
    runtime: CurrentRuntime,
    session_id: Id,
    after: Annotated[int, Query(ge=0, le=NO_LIMIT)] = 0,
    limit: Limit = 1000,
    accept: Annotated[str, Header(include_in_schema=False)] = "",
    last_event_id: Annotated[int, Header(ge=0, le=NO_LIMIT)] = 0,
) -> Response:
    """A page of the events after `after`. With `Accept: text/event-stream`, all of them and then each new one."""
    after = max(after, last_event_id)
    if "text/event-stream" in accept:
        return event_stream(runtime, session_id, after)
    return JSONResponse(await runtime.events(session_id, after=after, limit=limit))


def event_stream(runtime: Runtime, session_id: str, after: int) -> Response:
    events = runtime.follow(session_id, after=after)

    async def frames() -> AsyncIterator[dict[str, Any]]:
        try:
            async for event in events:
                yield {"id": str(event["id"]), "data": json.dumps(event, ensure_ascii=False)}
        except StorageError:
            return  # The reader reconnects, and resumes from its last id.

    return EventSourceResponse(frames(), sep="\n", send_timeout=_STALLED_READER_SECONDS)


@sessions.patch("/sessions/{session_id}")
async def update_session(runtime: CurrentRuntime, session_id: Id, body: SessionBody) -> Settings:
    """Creates the session if it is new."""
    return await runtime.update_session(session_id, **body.model_dump(exclude_unset=True))


@sessions.post("/sessions/{session_id}/fork", status_code=201, responses=refusals(409))
async def fork_session(runtime: CurrentRuntime, session_id: Id, body: ForkBody | None = None) -> Fork:
    return Fork(session_id=await runtime.fork(session_id, body.session_id if body else None))


@sessions.delete("/sessions/{session_id}", status_code=204)
async def erase_session(runtime: CurrentRuntime, session_id: Id, by: Eraser = None) -> None:
    await runtime.erase(session_id, by=by)


@people.delete("/senders/{sender_id}", status_code=204)
async def erase_sender(runtime: CurrentRuntime, sender_id: Id, holder: Holder, by: Eraser = None) -> None:
    """Erases each session that this sender wrote in, and its forks."""
    await runtime.erase_sender(sender_id, by=holder.id if holder else by)


@sessions.get("/handles")
async def complete_handle(
    runtime: CurrentRuntime,
    prefix: str = "",
    role: Annotated[list[str] | None, Query()] = None,
    agent: str | None = None,
) -> list[Handle]:
    """The handles that complete a typed `@prefix` for a sender with these roles."""
    return runtime.complete(prefix, sender=Sender("", role or ()), agent=agent)


@administration.get("/settings/queue", response_model=QueueConfig, response_model_exclude_unset=True)
async def read_queue_policy(runtime: CurrentRuntime) -> dict[str, Any]:
    """The platform's policy: the keys that were set here, over the file's `queue`."""
    return await runtime.policies.platform()


@administration.put("/settings/queue", response_model=QueueConfig, response_model_exclude_unset=True)
async def set_queue_policy(runtime: CurrentRuntime, body: QueueConfig) -> dict[str, Any]:
    """Replaces what was set here before; `{}` returns to the file's policy."""
    await runtime.policies.set_platform(body.stated())
    return await runtime.policies.platform()


@administration.post("/reload")
async def reload_configuration(runtime: CurrentRuntime) -> Reloaded:
    """Reads the configuration again, in this process. A file that is refused changes nothing."""
    return Reloaded(config_hash=await runtime.reload())


@probes.get(
    "/healthz",
    response_model_exclude_none=True,
    responses={503: {"model": Health, "description": "A part is down."}, **refusals(403)},
)
async def health(runtime: CurrentRuntime, response: Response) -> Health:
    found = await troubles(runtime.parts.journal, runtime.parts.host)
    reasons = {name: reason for name, reason in found.items() if reason}
    response.status_code = 503 if reasons else 200
    return Health(
        ready=not reasons,
        parts={name: "down" if name in reasons else "up" for name in found},
        reasons=reasons or None,
        config_hash=await runtime.parts.assistants.hash(),
    )
