"""Studio's page and its files. They hold no data, so they are served without a key."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.security import HTTPBearer

from turnout import language
from turnout.errors import Code, RequestError
from turnout.server.access import ADMIN_KEY, OPERATOR_KEY
from turnout.server.errors import refuse
from turnout.server.studio import api
from turnout.server.studio.api.parameters import desk_of

_STATIC = Path(__file__).with_name("static")
# Stated here because some systems register .js as plain text, which a browser refuses to run as a module.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".json": "application/json"}
_FILES = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES} | {
    f"labels/{path.parent.name}.json": path for path in Path(language.__file__).parent.glob("*/studio.json")
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@asynccontextmanager
async def _indexing_from_the_start(app: FastAPI) -> AsyncIterator[None]:
    desk_of(app)
    yield


router = APIRouter(prefix="/studio", include_in_schema=False, lifespan=_indexing_from_the_start)
router.include_router(api.router)


@router.get("")
async def page(request: Request) -> Response:
    """Without the key it has a refusal's status, and is the same page, which then asks for the key."""
    bearer = await HTTPBearer(auto_error=False)(request)
    response = FileResponse(_STATIC / "index.html", media_type="text/html", headers=_HEADERS)
    try:
        request.app.state.keys.check(bearer.credentials if bearer else None, ADMIN_KEY, OPERATOR_KEY)
    except RequestError as error:
        refusal = refuse(error)
        response.status_code = refusal.status_code
        if challenge := refusal.headers.get("WWW-Authenticate"):
            response.headers["WWW-Authenticate"] = challenge
    return response


@router.get("/")
async def page_with_slash() -> Response:
    return RedirectResponse("../studio")  # Relative, like the page's own links, so that a proxy may add a prefix.


@router.get("/static/{name:path}")
async def static_file(name: str) -> Response:
    if name not in _FILES:
        raise RequestError("Studio has no such file", Code.NOT_FOUND)
    return FileResponse(_FILES[name], media_type=_MEDIA_TYPES[_FILES[name].suffix], headers=_HEADERS)
