"""What Studio's page calls. It changes with the page, and is no part of the public API."""

from fastapi import APIRouter, Depends, Response

from turnout.server.access import needs_operator
from turnout.server.studio.api import catalog, overview, playground, queue, review, sessions, settings


async def _never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


router = APIRouter(prefix="/api", dependencies=[needs_operator, Depends(_never_cached)])
ROUTERS = [page.router for page in (catalog, overview, playground, queue, review, sessions, settings)]
for included in ROUTERS:
    router.include_router(included)
