"""The routes that list sessions, show one and act on it. `epoch` is the one that the page was shown."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response

from turnout.conversation.events import TurnEnded
from turnout.runtime.intake import check_name
from turnout.server.access import SignedIn
from turnout.server.api import event_stream
from turnout.server.outreach import attachment_response
from turnout.server.shapes import Body, CurrentRuntime, SessionBody
from turnout.server.studio import sessions
from turnout.server.studio.api.parameters import CurrentDatabase, CurrentDesk, EventId, Session
from turnout.server.studio.cases import case_of_turn
from turnout.server.studio.forking import PLAYGROUND, fork_to_playground
from turnout.server.studio.script import script_of
from turnout.server.studio.takeover import Takeover, holder_of, require_same
from turnout.server.studio.turns import RecordedTurn, ending_at
from turnout.server.studio.why import explain

router = APIRouter()


class CaseBody(Body):
    tools: list[str]


class SayBody(Body):
    text: str
    key: str | None = None
    """Makes the request safe to repeat."""


@router.get("/sessions")
async def list_sessions(
    desk: CurrentDesk,
    database: CurrentDatabase,
    search: str = "",
    before_at: float = float("inf"),
    before_id: Session = "-",
) -> sessions.Listing:
    if not (search := search.strip()):
        return await sessions.recent(database, before_at, before_id)
    check_name(search, "the search")
    behind = await desk.indexer.catch_up()
    return replace(await sessions.search(database, search), behind=behind)


@router.get("/session")
async def read_session(runtime: CurrentRuntime, session: Session, events: bool = True) -> dict[str, Any]:
    """Its state and its last events. A session that does not exist has no epoch and no events."""
    store, state = runtime.parts.journal.store, await runtime.parts.journal.state(session)
    opened = await store.event(session, state.handoff.seq) if state.handoff else None
    return {
        "epoch": state.epoch if state.seq else None,
        "seq": state.seq,
        "settings": state.settings,
        "channel": state.address and state.address.channel,
        "holder": await holder_of(store, session, state),
        "handoff": opened.handoff if isinstance(opened, TurnEnded) else None,
        "speaker": await sessions.speaker(store, session),
        "events": await sessions.events_before(runtime, session, state.seq + 1) if events else [],
    }


@router.get("/session/events")
async def earlier_events(runtime: CurrentRuntime, session: Session, before: EventId) -> list[dict[str, Any]]:
    return await sessions.events_before(runtime, session, before)


@router.get("/session/stream")
async def follow_session(runtime: CurrentRuntime, session: Session, after: EventId) -> Response:
    return event_stream(runtime, session, after)


@router.get("/session/attachment")
async def read_attachment(runtime: CurrentRuntime, session: Session, id: str) -> Response:
    return await attachment_response(runtime, session, id)


@router.patch("/session", status_code=204)
async def update_session(
    runtime: CurrentRuntime, operator: SignedIn, session: Session, body: SessionBody, epoch: str | None = None
) -> None:
    if epoch or not session.startswith(PLAYGROUND):  # A new chat's mode can be pinned before its first message.
        require_same(await runtime.parts.journal.state(session), epoch)
    if "paused" in body.model_fields_set:
        takeover = Takeover(runtime, session, epoch, operator.id)
        await (takeover.claim() if body.paused else takeover.hand_back())
    if changes := body.model_dump(exclude_unset=True, exclude={"paused", "by"}):
        await runtime.update_session(session, by=operator.id, **changes)


@router.post("/session/claim", status_code=204)
async def claim(
    runtime: CurrentRuntime,
    operator: SignedIn,
    session: Session,
    epoch: str,
    taken_from: str | None = None,
    handoff: bool = False,
) -> None:
    await Takeover(runtime, session, epoch, operator.id).claim(taken_from=taken_from, handoff=handoff)


@router.post("/session/say", status_code=204)
async def say(
    runtime: CurrentRuntime, operator: SignedIn, session: Session, body: SayBody, epoch: str | None = None
) -> None:
    await Takeover(runtime, session, epoch, operator.id).say(body.text, body.key)


@router.get("/session/forks")
async def list_forks(runtime: CurrentRuntime, session: Session) -> list[str]:
    return await runtime.parts.journal.store.forks_of(session)


@router.delete("/session", status_code=204)
async def erase_session(
    runtime: CurrentRuntime, operator: SignedIn, session: Session, epoch: str | None = None, forks: bool = False
) -> None:
    journal = runtime.parts.journal
    if epoch:
        require_same(await journal.state(session), epoch)
    # The forks go first: if this is cut short, the next attempt still finds those that are left.
    for fork in reversed(await journal.store.forks_of(session)) if forks else ():
        await journal.erase(fork, by=operator.id, scrub=False)
    await runtime.erase(session, by=operator.id)


@router.post("/session/fork", status_code=201)
async def fork(runtime: CurrentRuntime, session: Session) -> dict[str, str]:
    return {"session": await fork_to_playground(runtime, session)}


@router.get("/session/why")
async def why(runtime: CurrentRuntime, session: Session, ended: EventId) -> dict[str, Any]:
    earlier, turn = await ending_at(runtime.parts.journal.store, session, ended)
    previous = next((past for past in reversed(earlier) if isinstance(past, RecordedTurn)), None)
    return await explain(runtime.parts.router, previous, turn)


@router.post("/session/case")
async def make_case(runtime: CurrentRuntime, session: Session, ended: EventId, body: CaseBody) -> dict[str, Any]:
    return await case_of_turn(runtime, session, ended, body.tools)


@router.get("/session/script")
async def make_script(runtime: CurrentRuntime, session: Session) -> dict[str, str]:
    return {"text": await script_of(runtime.parts.journal.store, runtime.parts.catalog, session)}
