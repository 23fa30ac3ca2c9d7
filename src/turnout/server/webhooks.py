"""Where Telegram and WhatsApp post. A signature takes the place of the bearer keys."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Query, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.security import APIKeyHeader

from turnout.channels.platform import Platform
from turnout.channels.telegram import SECRET_HEADER, Telegram
from turnout.channels.whatsapp import SIGNATURE_HEADER, WhatsApp
from turnout.errors import Code, RequestError
from turnout.runtime.runtime import Runtime
from turnout.server.errors import Refusal, refusals
from turnout.server.shapes import CurrentRuntime, Id

log = logging.getLogger(__name__)

# These only describe the headers in the OpenAPI document. Each platform checks its own.
_SCHEMES = [
    Depends(APIKeyHeader(name=SECRET_HEADER, scheme_name="TelegramSecretToken", auto_error=False)),
    Depends(APIKeyHeader(name=SIGNATURE_HEADER, scheme_name="WhatsAppSignature", auto_error=False)),
]
_BODY = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


@asynccontextmanager
async def _polling(app: FastAPI) -> AsyncIterator[None]:
    """Only a server polls: a script that opens the same configuration must not take its updates."""
    runtime: Runtime = app.state.runtime
    tasks = []
    for name, channel in runtime.parts.channels.items():
        if isinstance(channel, Telegram) and channel.config.polling:
            tasks.append(asyncio.create_task(channel.poll(partial(runtime.channel_intake.take, name))))
        elif isinstance(channel, Telegram) and not channel.config.secret_token:
            log.warning("channels.%s receives nothing: set secret_token for a webhook, or polling: true", name)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


router = APIRouter(
    prefix="/v1/channels",
    lifespan=_polling,
    responses={403: {"model": Refusal, "description": "The signature or token is wrong."}, **refusals(404, 413, 422)},
)


@router.post(
    "/{name}",
    dependencies=_SCHEMES,
    response_class=Response,
    responses=refusals(503),
    openapi_extra={"requestBody": _BODY},
)
async def receive_webhook(runtime: CurrentRuntime, name: Id, request: Request) -> None:
    """Takes a Telegram update or a WhatsApp notification, and answers once all of it is stored."""
    channel, body = runtime.parts.channels.get(name), await request.body()
    if not isinstance(channel, Platform):
        raise RequestError(f"there is no Telegram or WhatsApp channel {name!r}", Code.NOT_FOUND)
    if not channel.is_authentic(request.headers, body):
        raise RequestError("the webhook's signature or secret token is missing or wrong", Code.FORBIDDEN)
    try:
        posted = json.loads(body)
    except (ValueError, RecursionError):
        raise RequestError("the body is not JSON") from None
    readers = [channel]
    if isinstance(channel, WhatsApp):  # An app has one webhook for all of its numbers, and each reads its own part.
        numbers = [other for other in runtime.parts.channels.values() if isinstance(other, WhatsApp)]
        readers = [number for number in numbers if number.config.app_secret == channel.config.app_secret]
    for reader in readers:
        await reader.read(posted, partial(runtime.channel_intake.take, reader.name))


@router.get("/{name}", response_class=PlainTextResponse)
async def confirm_subscription(
    runtime: CurrentRuntime,
    name: Id,
    mode: Annotated[str, Query(alias="hub.mode")] = "",
    token: Annotated[str, Query(alias="hub.verify_token")] = "",
    challenge: Annotated[str, Query(alias="hub.challenge")] = "",
) -> str:
    """Answers Meta's check of a WhatsApp webhook's address."""
    channel = runtime.parts.channels.get(name)
    if not isinstance(channel, WhatsApp):
        raise RequestError(f"there is no WhatsApp channel {name!r}", Code.NOT_FOUND)
    if not channel.accepts_subscription(mode, token):
        raise RequestError("hub.mode must be 'subscribe', and hub.verify_token the channel's", Code.FORBIDDEN)
    return challenge
