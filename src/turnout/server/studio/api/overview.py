"""What every page must know, and the overview's figures."""

from typing import Annotated, Any, get_args

from fastapi import APIRouter, Query, Request

from turnout.language import Language
from turnout.language.phrases import phrase
from turnout.server.access import ADMIN, SignedIn
from turnout.server.shapes import CurrentRuntime
from turnout.server.studio import figures
from turnout.server.studio.api.parameters import CurrentDatabase, CurrentDesk, Moment, Session

router = APIRouter()


@router.get("/overview")
async def about(request: Request, runtime: CurrentRuntime, operator: SignedIn) -> dict[str, Any]:
    catalog = runtime.parts.catalog
    return {
        "agents": list(catalog.agents),
        "roles": list(catalog.config.roles or ()),
        "answers": {language: [phrase("yes", language), phrase("no", language)] for language in get_args(Language)},
        "operator": {"name": operator.id, "roles": operator.roles, "is_admin": operator is ADMIN},
        "open": request.app.state.keys.open,
    }


@router.get("/figures")
async def read_figures(
    runtime: CurrentRuntime, desk: CurrentDesk, database: CurrentDatabase, period: figures.Period = "week"
) -> dict[str, Any]:
    behind, zone = await desk.indexer.catch_up(), runtime.parts.catalog.config.timezone
    edges = figures.edges_of(period, runtime.parts.journal.clock.now(), zone)
    return await figures.overview(database, edges) | {"timezone": zone, "behind": behind}


@router.get("/figures/sessions")
async def sessions_behind(
    database: CurrentDatabase,
    figure: figures.Figure,
    since: Moment,
    before_at: Moment,
    before_id: Session | None = None,
    name: Annotated[str | None, Query(max_length=1000, pattern=r"^[^\x00]*$")] = None,
) -> dict[str, Any]:
    return await figures.behind(database, figure, name, since, (before_at, before_id or ""))
