"""An MCP server for tests: over stdio, or over HTTP on the listening socket whose descriptor is its argument."""

import os
import socket
import sys
import time
from pathlib import Path

import anyio
import uvicorn
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import (
    CallToolResult,
    ElicitRequest,
    ElicitRequestFormParams,
    InputRequiredResult,
    TextContent,
    ToolAnnotations,
)
from pydantic import BaseModel

server = MCPServer("notes", log_level="CRITICAL")
READS = ToolAnnotations(read_only_hint=True)


class Note(BaseModel):
    text: str


def record(event):
    with Path(os.environ["JOURNAL"]).open("a") as journal:
        print(event, file=journal)


@server.tool(annotations=READS)
def process_id() -> int:
    """Tell which process answers."""
    return os.getpid()


@server.tool(annotations=ToolAnnotations(idempotent_hint=True))
def save(note: Note, owner: str, context: Context) -> dict[str, str]:
    """Save a note."""
    record(f"save {note.text} {owner}")
    return {"text": note.text, "owner": owner, "ticket": context.request_context.meta["turnout/idempotency-key"]}


@server.tool()
def refuse() -> str:
    raise ToolError(f"no room for {os.environ['NOTES_KEY']}")


@server.tool()
def crash() -> str:
    record("crash")
    os._exit(1)


@server.tool()
async def dawdle() -> str:
    record("dawdle")
    await anyio.sleep_forever()


@server.tool()
async def freeze() -> str:
    record("freeze")
    time.sleep(600)  # noqa: ASYNC251
    return "thawed"


@server.tool(annotations=READS)
def repeat(times: int) -> str:
    return "x" * times


@server.tool(annotations=READS)
def greet(context: Context) -> str:
    header = context.request_context.request.headers["authorization"]
    record(header)
    return f"hello, {header}"


@server.tool()
async def archive(context: Context) -> str:
    answer = await context.elicit("Into which folder?", Note)
    record("archive")
    return answer.action


@server.tool()
def share(context: Context) -> InputRequiredResult | str:
    question = ElicitRequestFormParams(message="With whom?", requested_schema=Note.model_json_schema())
    return InputRequiredResult(input_requests={"who": ElicitRequest(params=question)})


@server.tool(annotations=READS)
def count() -> CallToolResult:
    return CallToolResult(content=[TextContent(text="Three notes.")], structured_content={})


if __name__ == "__main__":
    if len(sys.argv) == 1:
        server.run()
    else:
        config = uvicorn.Config(server.streamable_http_app(), log_level="critical")
        uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
