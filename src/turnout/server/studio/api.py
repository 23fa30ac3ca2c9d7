"""What Studio's page calls. It changes with the page, and is no part of the public API.

A session's id travels in the query, because a browser would resolve a path segment such as `..`.
"""

import secrets
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import AfterValidator

from turnout.conversation.policy import resolve
from turnout.conversation.results import Receipt
from turnout.errors import RequestError
from turnout.language import Language
from turnout.language.phrases import phrase
from turnout.records import Sender
from turnout.routing.handles import Handle
from turnout.runtime.intake import Incoming, check_name
from turnout.server.access import needs_admin_key
from turnout.server.api import event_stream
from turnout.server.shapes import Body, CurrentRuntime, MessageBody, SayBody, SessionBody, SettleBody
from turnout.server.studio import sessions
from turnout.server.studio.cases import case_of_turn
from turnout.server.studio.catalog import CatalogView
from turnout.storage.store import NO_LIMIT

PLAYGROUND = "playground:"
_MOST_HANDLES = 12
_MOST_WAITING = 100


def _checked(session: str) -> str:
    check_name(session, "the session's id")
    return session


async def _catalog_view(request: Request, runtime: CurrentRuntime) -> Any:
    if not hasattr(request.app.state, "catalog_view"):
        request.app.state.catalog_view = CatalogView(runtime.parts.catalog, runtime.parts.router)
    return request.app.state.catalog_view


async def _never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


Session = Annotated[str, AfterValidator(_checked)]
EventId = Annotated[int, Query(ge=0, le=NO_LIMIT)]
Roles = Annotated[tuple[str, ...], Query()]
CurrentCatalog = Annotated[CatalogView, Depends(_catalog_view)]


class CaseBody(Body):
    tools: list[str]


router = APIRouter(prefix="/api", dependencies=[needs_admin_key, Depends(_never_cached)])


@router.get("/overview")
async def overview(runtime: CurrentRuntime) -> dict[str, Any]:
    catalog = runtime.parts.catalog
    answers = {language: [phrase("yes", language), phrase("no", language)] for language in get_args(Language)}
    return {"agents": list(catalog.agents), "roles": list(catalog.config.roles or ()), "answers": answers}


@router.get("/playground/examples")
def examples(runtime: CurrentRuntime, view: CurrentCatalog, agent: str, role: Roles = ()) -> list[str]:
    return view.examples(runtime.parts.catalog.permissions(role, agent))


@router.get("/playground/handles")
async def handles(runtime: CurrentRuntime, agent: str, prefix: str = "", role: Roles = ()) -> list[Handle]:
    return runtime.complete(prefix, sender=Sender("", role), agent=agent)[:_MOST_HANDLES]


@router.post("/playground/messages", status_code=202)
async def send_message(runtime: CurrentRuntime, session: Session, body: MessageBody) -> Receipt:
    if not session.startswith(PLAYGROUND):
        raise RequestError(f"the playground writes only to sessions whose id starts with {PLAYGROUND!r}")
    message = Incoming(sender=body.as_sender(), debug=True, **body.model_dump(exclude={"sender"}))
    return await runtime.intake.accept(session, message)


@router.get("/sessions")
async def list_sessions(
    runtime: CurrentRuntime, search: str = "", before_at: float = float("inf"), before_id: Session = "-"
) -> sessions.Listing:
    database = runtime.parts.journal.store.database
    if search := search.strip():
        check_name(search, "the search")
        return await sessions.search(database, search)
    return await sessions.recent(database, before_at, before_id)


@router.get("/session")
async def read_session(runtime: CurrentRuntime, session: Session) -> dict[str, Any]:
    """Its state and its last events. A session that does not exist has no epoch and no events."""
    state = await runtime.parts.journal.state(session)
    return {
        "epoch": state.epoch if state.seq else None,
        "settings": state.settings,
        "channel": state.address and state.address.channel,
        "events": await sessions.events_before(runtime, session, state.seq + 1),
    }


@router.get("/session/events")
async def earlier_events(runtime: CurrentRuntime, session: Session, before: EventId) -> list[dict[str, Any]]:
    return await sessions.events_before(runtime, session, before)


@router.get("/session/stream")
async def follow_session(runtime: CurrentRuntime, session: Session, after: EventId) -> Response:
    return event_stream(runtime, session, after)


@router.patch("/session", status_code=204)
async def update_session(runtime: CurrentRuntime, session: Session, body: SessionBody) -> None:
    await runtime.update_session(session, **body.model_dump(exclude_unset=True))


@router.delete("/session", status_code=204)
async def erase_session(runtime: CurrentRuntime, session: Session) -> None:
    await runtime.erase(session)


@router.post("/session/say", status_code=204)
async def say(runtime: CurrentRuntime, session: Session, body: SayBody) -> None:
    await runtime.say(session, body.text, by="operator")


@router.post("/session/fork", status_code=201)
async def fork_to_playground(runtime: CurrentRuntime, session: Session) -> dict[str, str]:
    return {"session": await runtime.fork(session, PLAYGROUND + secrets.token_hex(6))}


@router.post("/session/case")
async def make_case(runtime: CurrentRuntime, session: Session, ended: EventId, body: CaseBody) -> dict[str, Any]:
    return await case_of_turn(runtime, session, ended, body.tools)


# The catalog's routes are plain functions, which FastAPI runs in a thread: it may hold 20,000 tools.
@router.get("/catalog/services")
def list_services(view: CurrentCatalog) -> list[dict[str, Any]]:
    return view.services()


@router.get("/catalog/tools")
def list_tools(
    view: CurrentCatalog, search: str = "", service: str | None = None, offset: Annotated[int, Query(ge=0)] = 0
) -> dict[str, Any]:
    return view.tools(search, service, offset)


@router.get("/catalog/warnings")
def list_warnings(view: CurrentCatalog) -> list[str]:
    return view.warnings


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
async def change_settings(runtime: CurrentRuntime, body: dict[str, Any]) -> None:
    await runtime.policies.set_platform(body)


@router.get("/attention")
async def needs_attention(runtime: CurrentRuntime) -> dict[str, Any]:
    return {
        "limit": _MOST_WAITING,
        "writes": await runtime.unknown_writes(limit=_MOST_WAITING),
        "replies": await runtime.parts.outbox.refused(_MOST_WAITING),
    }


@router.post("/attention/settle", status_code=204)
async def settle_write(runtime: CurrentRuntime, write: str, body: SettleBody) -> None:
    await runtime.settle(write, body.outcome)


@router.post("/attention/retry", status_code=204)
async def retry_reply(runtime: CurrentRuntime, session: Session, reply: EventId) -> None:
    await runtime.parts.outbox.retry(session, reply)
