"""The parameters that Studio's routes share.

A session's id travels in the query, because a browser would resolve a path segment such as `..`.
"""

from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request
from pydantic import AfterValidator

from turnout.runtime.intake import check_name
from turnout.server.shapes import CurrentRuntime
from turnout.server.studio.catalog import CatalogView
from turnout.server.studio.desk import Desk
from turnout.storage.database import Database
from turnout.storage.store import NO_LIMIT


def desk_of(app: FastAPI) -> Desk:
    """Made as the server starts or, in a mounted app, which is not told of that, at Studio's first request."""
    if not hasattr(app.state, "desk"):
        app.state.desk = Desk(app.state.runtime)
    desk: Desk = app.state.desk
    return desk


async def _desk(request: Request) -> Any:
    return desk_of(request.app)


async def _catalog(request: Request) -> Any:
    return desk_of(request.app).catalog


async def _database(runtime: CurrentRuntime) -> Any:
    return runtime.parts.journal.store.database


def _checked(session: str) -> str:
    check_name(session, "the session's id")
    return session


Session = Annotated[str, AfterValidator(_checked)]
EventId = Annotated[int, Query(ge=0, le=NO_LIMIT)]
Offset = Annotated[int, Query(ge=0, le=2**31)]
Moment = Annotated[float, Query(allow_inf_nan=False)]
CurrentDesk = Annotated[Desk, Depends(_desk)]
CurrentCatalog = Annotated[CatalogView, Depends(_catalog)]
CurrentDatabase = Annotated[Database, Depends(_database)]
