"""An approver's answer to a call that waits."""

from turnout.conversation import approvals
from turnout.conversation.events import ApprovalAnswered, Event
from turnout.conversation.state import State
from turnout.errors import Code, RequestError
from turnout.runtime.wiring import Parts
from turnout.storage import waiting


async def answer_approval(parts: Parts, answer: ApprovalAnswered) -> None:
    # Race: two approvers can answer at once. The session's commits are in order, so the second finds nothing to answer.
    async def if_it_waits(state: State) -> Event | None:
        approval = approvals.waiting_for(state, answer.approval_id, parts.journal.clock.now())
        if approval and (objection := approvals.objection_to(approval, answer)):
            raise RequestError(objection, Code.FORBIDDEN)
        return answer if approval else None

    session = await waiting.session_of_approval(parts.journal.store, answer.approval_id)
    stored = await parts.journal.update(session, if_it_waits) if session else []
    if session and stored:
        await parts.host.wake(session)
    if not any(isinstance(event, ApprovalAnswered) for event in stored):
        raise RequestError(f"no approval with the id {answer.approval_id!r} is waiting", Code.NOT_FOUND)
