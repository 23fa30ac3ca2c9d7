"""The catalog's routes. They are plain functions, which FastAPI runs in a thread: it may hold 20,000 tools."""

from typing import Any

from fastapi import APIRouter

from turnout.server.studio.api.parameters import CurrentCatalog, Offset

router = APIRouter(prefix="/catalog")


@router.get("/services")
def list_services(view: CurrentCatalog) -> list[dict[str, Any]]:
    return view.services()


@router.get("/tools")
def list_tools(
    view: CurrentCatalog, search: str = "", service: str | None = None, role: str | None = None, offset: Offset = 0
) -> dict[str, Any]:
    return view.tools(search, service, role, offset)


@router.get("/warnings")
def list_warnings(view: CurrentCatalog) -> list[str]:
    return view.warnings
