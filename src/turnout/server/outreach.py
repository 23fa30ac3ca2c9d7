"""The routes for what the application says unasked, and for the files that people send."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import AwareDatetime

from turnout.attachments import UNKNOWN_TYPE, is_picture
from turnout.errors import Code, RequestError
from turnout.runtime.runtime import Runtime
from turnout.server.access import needs_api_key, needs_either_key
from turnout.server.errors import refusals
from turnout.server.shapes import Body, CurrentRuntime, Id

router = APIRouter(prefix="/v1", responses=refusals(400, 401, 403, 404, 413, 422, 503))

_SOUNDS = {f"audio/{name}" for name in ("ogg", "mpeg", "mp4", "aac", "wav", "webm")}
# Whatever the file holds, a browser that opens it neither guesses another type nor runs anything.
_INERT = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-store",
}


class TemplateBody(Body):
    name: str
    language: str
    parameters: list[str | int | float] | dict[str, str | int | float] | None = None


class SayBody(Body):
    text: str
    by: str = "application"
    """`application`, `operator`, or an operator's name."""
    operator: str | None = None
    at: AwareDatetime | None = None
    """Left out, now."""
    key: str | None = None
    """Makes the request safe to repeat, and lets the message be withdrawn."""
    expires_at: AwareDatetime | None = None
    template: TemplateBody | None = None
    """On WhatsApp, sent in place of the text."""


@router.post("/sessions/{session_id}/say", status_code=204, dependencies=[needs_api_key])
async def say(runtime: CurrentRuntime, session_id: Id, body: SayBody) -> None:
    """Records the application's or an operator's message, now or at `at`, and delivers it on the session's channel."""
    operator = body.operator if body.by in ("application", "operator") else body.by
    by: Literal["application", "operator"] = "operator" if operator or body.by == "operator" else "application"
    await runtime.say(session_id, by=by, operator=operator, **body.model_dump(exclude={"by", "operator"}))


@router.delete("/reminders/{key}", status_code=204, dependencies=[needs_api_key])
async def unsay(runtime: CurrentRuntime, key: Id, session_id: str | None = None) -> None:
    """Withdraws what was queued under this key, in one session or in all. 404 if none is still waiting."""
    if not await runtime.unsay(key, session_id=session_id):
        raise RequestError(f"no message with the key {key!r} is waiting", Code.NOT_FOUND)


@router.get(
    "/sessions/{session_id}/attachments/{attachment_id}",
    dependencies=[needs_either_key],
    response_class=Response,
    responses={200: {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}},
)
async def read_attachment(runtime: CurrentRuntime, session_id: Id, attachment_id: Id) -> Response:
    """A picture, a voice note or a file that a message of this session carried."""
    return await attachment_response(runtime, session_id, attachment_id)


async def attachment_response(runtime: Runtime, session_id: str, attachment_id: str) -> Response:
    """Only a picture or a sound is shown under its own type. All else, HTML and SVG too, is a download."""
    file = await runtime.attachment(session_id, attachment_id)
    shown = is_picture(file.media_type) or file.media_type in _SOUNDS
    disposition = f"{'inline' if shown else 'attachment'}; filename*=UTF-8''{quote(file.name or file.id, safe='')}"
    headers = {**_INERT, "Content-Disposition": disposition}
    return Response(file.data, media_type=file.media_type if shown else UNKNOWN_TYPE, headers=headers)
