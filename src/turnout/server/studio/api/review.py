"""The routes for reviewing turns and teaching."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field

from turnout.server.shapes import Body, CurrentRuntime
from turnout.server.studio import review
from turnout.server.studio.api.parameters import CurrentDatabase, CurrentDesk, Session
from turnout.server.studio.index.reading import LONGEST_LESSON, Reason
from turnout.server.studio.teaching import Lesson
from turnout.storage.store import NO_LIMIT

_MOST = 2000  # Lessons or turns in one request.

router = APIRouter()


class LessonsBody(Body):
    lessons: Annotated[list[Lesson], Field(min_length=1, max_length=_MOST)]


class MarkBody(Body):
    turns: Annotated[list[tuple[Session, Annotated[int, Field(ge=0, le=NO_LIMIT)]]], Field(max_length=_MOST)]
    """Each is a session, and the id of the event that ended the turn."""
    reviewed: bool = True


@router.get("/review")
async def list_doubts(
    runtime: CurrentRuntime, desk: CurrentDesk, database: CurrentDatabase, reason: Reason | None = None
) -> dict[str, Any]:
    behind = await desk.indexer.catch_up()
    return await review.open_doubts(database, runtime.parts.router, reason) | {"behind": behind}


@router.post("/review/mark", status_code=204)
async def mark_doubts(database: CurrentDatabase, body: MarkBody) -> None:
    await review.mark(database, body.turns, reviewed=body.reviewed)


@router.get("/review/suggestions")
async def suggest_tools(runtime: CurrentRuntime, text: Annotated[str, Query(max_length=LONGEST_LESSON)]) -> list[str]:
    return await review.suggestions(runtime.parts.router, text)


@router.get("/lessons")
async def list_lessons(desk: CurrentDesk) -> dict[str, Any]:
    return {"lessons": await desk.teacher.known(), "obstacle": desk.teacher.obstacle()}


@router.post("/lessons/preview")
async def preview_lessons(desk: CurrentDesk, body: LessonsBody) -> dict[str, Any]:
    return await desk.teacher.preview(body.lessons) | {"obstacle": desk.teacher.obstacle()}


@router.post("/lessons")
async def apply_lessons(desk: CurrentDesk, body: LessonsBody) -> dict[str, Any]:
    return await desk.teacher.apply(body.lessons)
