"""The routes for what waits for a person: handoffs, approvals and unknown writes."""

from typing import Annotated

from fastapi import APIRouter

from turnout.conversation.results import Approval, Handoff, UnknownWrite
from turnout.errors import Code, RequestError
from turnout.records import Sender
from turnout.server.access import Holder, needs_any_key, needs_approver
from turnout.server.errors import ANY_ROUTE, refusals
from turnout.server.shapes import ApprovalBody, CurrentRuntime, Id, Limit, SettleBody

router = APIRouter(prefix="/v1", responses=ANY_ROUTE)


@router.get("/handoffs", dependencies=[needs_any_key])
async def list_handoffs(runtime: CurrentRuntime, limit: Limit = 100) -> list[Handoff]:
    """Oldest first. Unpausing a session ends its handoff."""
    return await runtime.handoffs(limit=limit)


@router.get("/approvals", dependencies=[needs_any_key])
async def list_approvals(runtime: CurrentRuntime, limit: Limit = 100) -> list[Approval]:
    """Oldest first, once for each role that has yet to answer."""
    return await runtime.approvals(limit=limit)


@router.post("/approvals/{approval_id}", status_code=204, responses=refusals(409))
async def answer_approval(
    runtime: CurrentRuntime, approval_id: Id, body: ApprovalBody, operator: Annotated[Sender | None, needs_approver]
) -> None:
    """The application's key vouches for `by`. With an operator's key, the answer is that operator's."""
    if operator and body.by and body.by.id != operator.id:
        raise RequestError(f"this key is {operator.id}'s, and cannot answer for anyone else", Code.FORBIDDEN)
    by = operator or (body.by and body.by.as_sender())
    if not by:
        raise RequestError('body.by: say who answers, such as {"id": "m1", "roles": ["manager"]}')
    if body.decision == "approve":
        await runtime.approve(approval_id, by=by)
    else:
        await runtime.reject(approval_id, by=by, reason=body.reason)


@router.get("/unknown-writes", dependencies=[needs_any_key])
async def list_unknown_writes(runtime: CurrentRuntime, limit: Limit = 100) -> list[UnknownWrite]:
    return await runtime.unknown_writes(limit=limit)


@router.post("/unknown-writes/{write_id}/settle", status_code=204)
async def settle_write(runtime: CurrentRuntime, write_id: Id, body: SettleBody, holder: Holder) -> None:
    await runtime.settle(write_id, body.outcome, by=holder.id if holder else body.by)
