"""OpenAI's chat completions API, so that existing chat clients can talk to an agent."""

import json
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from sse_starlette import EventSourceResponse

from turnout.catalog.channels import CHAT_COMPLETIONS, ChannelConfig
from turnout.conversation.results import Result
from turnout.errors import Code, RequestError, TurnoutError
from turnout.runtime.runtime import Runtime
from turnout.server.access import needs_api_key
from turnout.server.completion_shapes import (
    AssistantMessage,
    Choice,
    Completion,
    CompletionRefusal,
    CompletionRequest,
    Model,
    Models,
    TokenDetails,
    TurnSummary,
    Usage,
)
from turnout.server.continuation import Chat, Continuation, Line
from turnout.server.errors import refusals, refuse
from turnout.server.shapes import CurrentRuntime, Id
from turnout.storage.chats import Exchange

_ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error", 503: "server_error"}
_MAX_QUOTED = 100


class _OpenAIRoute(APIRoute):
    """Refuses in OpenAI's shape, and with its 400 for a request that is not valid."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_refuse(request: Request) -> Response:
            try:
                return await handle(request)
            except RequestValidationError as invalid:
                mistake = invalid.errors()[0]
                path = () if mistake["type"] == "json_invalid" else mistake["loc"][1:]
                param = ".".join(str(key) for key in path if "[" not in str(key))  # Not a union's branch.
                return _refuse(RequestError(f"{param or 'the body'}: {mistake['msg']}"), param or None)
            except TurnoutError as error:
                return _refuse(error)

        return handle_or_refuse


def _refuse(error: TurnoutError, param: str | None = None) -> Response:
    usual = refuse(error)
    status = 400 if usual.status_code == 422 else usual.status_code
    problem = json.loads(bytes(usual.body))["error"]
    problem |= {"type": _ERROR_TYPES.get(status, "invalid_request_error"), "param": param}
    headers = {name: value for name, value in usual.headers.items() if name != "content-length"}
    return JSONResponse({"error": problem}, status, headers)


router = APIRouter(
    prefix="/v1",
    route_class=_OpenAIRoute,
    dependencies=[needs_api_key],
    responses={
        status: described | {"model": CompletionRefusal}
        for status, described in refusals(400, 401, 403, 404, 413, 429, 503).items()
    }
    | {"default": {"model": CompletionRefusal}},
)


@router.get("/models")
async def list_models(runtime: CurrentRuntime) -> Models:
    """The agents."""
    return Models(data=[Model(id=name) for name in _agents(runtime)])


@router.get("/models/{model}")
async def read_model(runtime: CurrentRuntime, model: Id) -> Model:
    return Model(id=_known_agent(runtime, model))


@router.post(
    "/chat/completions",
    response_model=Completion,
    responses={200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
)
async def complete_chat(
    runtime: CurrentRuntime,
    body: CompletionRequest,
    x_session_id: Annotated[str | None, Header()] = None,
    x_openwebui_user_id: Annotated[str | None, Header(description="The sender, if `user` is not given.")] = None,
    x_openwebui_chat_id: Annotated[str | None, Header(description="Keeps equal transcripts apart.")] = None,
    x_stainless_retry_count: Annotated[str, Header(include_in_schema=False)] = "0",
) -> Response:
    """Runs the last message as a turn. Without `X-Session-Id`, the earlier messages say which session it continues."""
    chat = Chat(
        lines=_lines(body),
        agent=_known_agent(runtime, body.model),
        user=body.user or x_openwebui_user_id or None,
        roles=_settings(runtime).roles,
        # Headers are read as Latin-1, and written as UTF-8 by clients that allow more than ASCII.
        session=x_session_id.encode("latin-1").decode(errors="backslashreplace") if x_session_id else None,
        retried=x_stainless_retry_count != "0",
        thread=x_openwebui_chat_id or None,
    )
    continuation = Continuation(runtime, chat)
    exchange = await continuation.send()
    headers = {"X-Session-Id": x_session_id or exchange.session.encode().decode("latin-1")}
    head: dict[str, Any] = {"id": f"chatcmpl-{exchange.message_id}", "created": int(exchange.at), "model": body.model}
    if body.stream:
        with_usage = bool(body.stream_options and body.stream_options.include_usage)
        return EventSourceResponse(_chunks(continuation, exchange, head, with_usage), headers=headers, sep="\n")
    result = await continuation.result(exchange)
    choice = Choice(message=AssistantMessage(content=result.reply or ""))
    completion = Completion(**head, choices=[choice], usage=_usage(result), turnout=_turn(result))
    return JSONResponse(completion.model_dump(mode="json"), headers=headers)


async def _chunks(
    continuation: Continuation, exchange: Exchange, head: dict[str, Any], with_usage: bool
) -> AsyncIterator[str]:
    """The reply comes in one piece: until it is recorded, a later message may still replace it."""
    head = head | {"object": "chat.completion.chunk"} | ({"usage": None} if with_usage else {})

    def chunk(finish_reason: str | None = None, **delta: str) -> str:
        return json.dumps(head | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})

    yield chunk(role="assistant", content="")
    try:
        result = await continuation.result(exchange)
    except TurnoutError as error:
        yield bytes(_refuse(error).body).decode()
        return
    yield chunk(content=result.reply or "")
    head["turnout"] = _turn(result).model_dump(mode="json")
    yield chunk("stop")
    del head["turnout"]
    if with_usage:
        yield json.dumps(head | {"choices": [], "usage": _usage(result).model_dump()})
    yield "[DONE]"


def _lines(body: CompletionRequest) -> list[Line]:
    """A client's own system messages are left out: an agent's instructions come from the configuration."""
    spoken = [message for message in body.messages if message.role in ("user", "assistant")]
    if not spoken or spoken[-1].role != "user":
        raise RequestError("the last message must be the user's")
    if not spoken[-1].text.strip():
        raise RequestError("the last message has no text, and only text is read", Code.MESSAGE_EMPTY)
    return [Line(message.role == "user", message.text) for message in spoken]


def _settings(runtime: Runtime) -> ChannelConfig:
    return runtime.parts.catalog.config.channels.get(CHAT_COMPLETIONS, ChannelConfig())


def _agents(runtime: Runtime) -> list[str]:
    settings = _settings(runtime)
    return [settings.agent] if "agent" in settings.model_fields_set else list(runtime.parts.catalog.agents)


def _known_agent(runtime: Runtime, model: str) -> str:
    if model not in (agents := _agents(runtime)):
        message = f"there is no model {model[:_MAX_QUOTED]!r}; name one of the agents: {', '.join(agents)}"
        raise RequestError(message, Code.NOT_FOUND)
    return model


def _turn(result: Result) -> TurnSummary:
    return TurnSummary.model_validate(result, from_attributes=True)


def _usage(result: Result) -> Usage:
    read, written = result.meta.input_tokens, result.meta.output_tokens
    return Usage(
        prompt_tokens=read,
        completion_tokens=written,
        total_tokens=read + written,
        prompt_tokens_details=TokenDetails(cached_tokens=result.meta.cached_tokens),
    )
