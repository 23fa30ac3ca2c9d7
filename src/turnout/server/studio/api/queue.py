"""The queue's routes."""

from typing import Any, Literal

from fastapi import APIRouter, Request

from turnout.records import Sender
from turnout.server.access import SignedIn
from turnout.server.shapes import Body, CurrentRuntime, SettleBody
from turnout.server.studio import waiting
from turnout.server.studio.api.parameters import CurrentDatabase, EventId, Moment, Offset, Session

_MOST_LISTED = 100

router = APIRouter()


class AnswerBody(Body):
    decision: Literal["approve", "reject"]
    role: str
    reason: str | None = None


@router.get("/queue/counts")
async def count_waiting(runtime: CurrentRuntime, database: CurrentDatabase) -> dict[str, Any]:
    return await waiting.counts(database, runtime.parts.journal.clock.now())


@router.get("/queue")
async def read_queue(
    runtime: CurrentRuntime, database: CurrentDatabase, kind: waiting.Kind | None = None, offset: Offset = 0
) -> dict[str, Any]:
    now, items = runtime.parts.journal.clock.now(), await waiting.page(database, kind, offset)
    return await waiting.counts(database, now) | {"items": items, "page": waiting.PAGE, "now": now}


@router.post("/queue/answer", status_code=204)
async def answer_approval(
    request: Request, runtime: CurrentRuntime, operator: SignedIn, approval: str, body: AnswerBody
) -> None:
    """A server with no key is one person's own, and that person stands in for any role."""
    by = Sender(operator.id, [body.role]) if request.app.state.keys.open else operator
    if body.decision == "approve":
        await runtime.approve(approval, by=by)
    else:
        await runtime.reject(approval, by=by, reason=body.reason or None)


@router.post("/queue/dismiss", status_code=204)
async def dismiss_reply(database: CurrentDatabase, session: Session, reply: EventId) -> None:
    await waiting.dismiss_reply(database, session, reply)


@router.post("/queue/dismiss-all", status_code=204)
async def dismiss_replies(database: CurrentDatabase, until: Moment) -> None:
    await waiting.dismiss_replies(database, until)


@router.get("/attention")
async def needs_attention(runtime: CurrentRuntime) -> dict[str, Any]:
    """The page reads `/queue`. This stays for programs that were written against the first release."""
    return {
        "limit": _MOST_LISTED,
        "writes": await runtime.unknown_writes(limit=_MOST_LISTED),
        "replies": await runtime.parts.outbox.refused(_MOST_LISTED),
    }


@router.post("/attention/settle", status_code=204)
async def settle_write(runtime: CurrentRuntime, operator: SignedIn, write: str, body: SettleBody) -> None:
    await runtime.settle(write, body.outcome, by=operator.id)


@router.post("/attention/retry", status_code=204)
async def retry_reply(runtime: CurrentRuntime, session: Session, reply: EventId) -> None:
    await runtime.parts.outbox.retry(session, reply)
