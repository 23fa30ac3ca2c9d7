"""The playground's routes."""

from typing import Annotated

from fastapi import APIRouter, Query

from turnout.conversation.results import Receipt
from turnout.errors import RequestError
from turnout.records import Sender
from turnout.routing.handles import Handle
from turnout.runtime.intake import Incoming
from turnout.server.shapes import CurrentRuntime, MessageBody
from turnout.server.studio.api.parameters import CurrentCatalog, Session
from turnout.server.studio.forking import PLAYGROUND
from turnout.server.studio.takeover import require_same

_MOST_HANDLES = 12
Roles = Annotated[tuple[str, ...], Query()]

router = APIRouter(prefix="/playground")


@router.get("/examples")
async def examples(view: CurrentCatalog, agent: str, role: Roles = ()) -> list[str]:
    return await view.examples(view.router.catalog.permissions(role, agent))


@router.get("/handles")
async def handles(runtime: CurrentRuntime, agent: str, prefix: str = "", role: Roles = ()) -> list[Handle]:
    return runtime.complete(prefix, sender=Sender("", role), agent=agent)[:_MOST_HANDLES]


@router.post("/messages", status_code=202)
async def send_message(
    runtime: CurrentRuntime, session: Session, body: MessageBody, epoch: str | None = None
) -> Receipt:
    if not session.startswith(PLAYGROUND):
        raise RequestError(f"the playground writes only to sessions whose id starts with {PLAYGROUND!r}")
    if epoch:
        require_same(await runtime.parts.journal.state(session), epoch)
    fields = body.model_dump(exclude={"sender", "attachments"}, exclude_none=True)
    attachments = [attachment.as_attachment() for attachment in body.attachments or ()]
    message = Incoming(sender=body.as_sender(), debug=True, attachments=attachments, **fields)
    return await runtime.intake.accept(session, message)
