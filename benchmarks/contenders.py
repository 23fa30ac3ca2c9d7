"""The same turn in each framework: an instant model step, one Python tool call, and a second instant step.

Each contender is a context manager that yields `turn(session)`, keeps the session's history, and returns the reply.
"""

# ruff: noqa: SIM905
import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import cycle, product
from uuid import uuid4

REPLY = "It is sunny."
ARGUMENTS = {"city": "Riyadh"}
MANY_TOOLS = 300
tool_calls = []
_QUESTIONS = cycle(
    product(
        "old new north south east west upper lower inner outer central main grand little royal public".split(),
        "market harbour airport stadium museum station school garden library bridge tower clinic mall park".split(),
        "Riyadh Jeddah Dammam Abha Tabuk Dubai Sharjah Doha Muscat Amman Cairo Tunis Rabat Beirut Kuwait".split(),
        ["near", "at", "by", "around", "behind", "outside", "beside", "above"],
        ["What is", "How is", "Tell me", "Check", "Show me", "I need", "Give me", "Look up"],
    )
)


def question():
    """Over 200,000 differ in their words, and not just in a number, so that no cache can answer for one."""
    kind, place, city, where, opening = next(_QUESTIONS)
    return f"{opening} the weather {where} the {kind} {place} in {city}?"


async def weather(city: str) -> str:
    """Tell the weather in a city."""
    tool_calls.append(city)
    return "sunny"


def tools(many):
    """The weather alone, or among 299 back-office tools that no turn calls."""

    def other(verb, kind, thing):
        async def tool(reference: str) -> str:
            raise NotImplementedError

        tool.__name__ = tool.__qualname__ = f"{verb}_{kind}_{thing}"
        tool.__doc__ = f"{verb.title()} a {kind} {thing}, given its reference."
        return tool

    verbs = ["show", "cancel", "renew", "approve", "archive", "print"]
    kinds = ["supplier", "customer", "staff", "warehouse", "branch"]
    things = "invoice contract order receipt quote permit schedule budget shipment report".split()
    return [weather, *(other(*words) for words in product(verbs, kinds, things))][: MANY_TOOLS if many else 1]


def instant_model():
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart
    from pydantic_ai.models.function import FunctionModel
    from pydantic_ai.usage import RequestUsage

    async def answer(messages, _):
        has_result = isinstance(messages[-1].parts[-1], ToolReturnPart)
        part = TextPart(REPLY) if has_result else ToolCallPart("weather", ARGUMENTS)
        # Given no usage, FunctionModel would count the words of the whole history, which is no framework's cost.
        return ModelResponse([part], usage=RequestUsage(input_tokens=1, output_tokens=1))

    return FunctionModel(answer)


def open_turnout(database, *, many=False):
    import turnout

    routing = {"classifier": "local", "recall": {"enabled": False}} | ({} if many else {"encoder": "none"})
    reads = [turnout.tool(effect="read")(function) for function in tools(many)]
    return turnout.Runtime.open(
        {"version": 1, "routing": routing}, database=database, model=instant_model(), tools=reads
    )


@asynccontextmanager
async def turnout_on_sqlite(database, *, many=False):
    async with open_turnout(database, many=many) as runtime:

        async def turn(session):
            return (await runtime.chat(session, question())).reply

        yield turn


@asynccontextmanager
async def pydantic_ai_agent(_):
    from pydantic_ai import Agent

    agent, history = Agent(instant_model(), tools=[weather]), defaultdict(list)

    async def turn(session):
        result = await agent.run(question(), message_history=history[session])
        history[session] = result.all_messages()
        return result.output

    yield turn


@asynccontextmanager
async def openai_agents(database, *, durable, many=False):
    import agents
    from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

    class Instant(agents.Model):
        async def get_response(self, system_instructions, input, *_, **__):
            if input[-1].get("type") == "function_call_output":
                text = ResponseOutputText(text=REPLY, type="output_text", annotations=[])
                item = ResponseOutputMessage(
                    id=uuid4().hex, content=[text], role="assistant", status="completed", type="message"
                )
            else:
                item = ResponseFunctionToolCall(
                    name="weather", arguments='{"city": "Riyadh"}', call_id=uuid4().hex, type="function_call"
                )
            return agents.ModelResponse(output=[item], usage=agents.Usage(), response_id=None)

        def stream_response(self, *_, **__):
            raise NotImplementedError

    agents.set_tracing_disabled(True)
    agent = agents.Agent(name="assistant", model=Instant(), tools=[*map(agents.function_tool, tools(many))])
    sessions, history = {}, defaultdict(list)

    async def turn(session):
        if durable:
            if session not in sessions:
                sessions[session] = agents.SQLiteSession(session, database)
            return (await agents.Runner.run(agent, question(), session=sessions[session])).final_output
        result = await agents.Runner.run(agent, [*history[session], {"role": "user", "content": question()}])
        history[session] = result.to_input_list()
        return result.final_output

    yield turn
    for session in sessions.values():
        await asyncio.to_thread(session.close)


@asynccontextmanager
async def langgraph(database, *, durable, many=False):
    from langchain_core.messages import AIMessage, ToolMessage
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    async def model(state):
        if isinstance(state["messages"][-1], ToolMessage):
            return {"messages": [AIMessage(REPLY)]}
        return {"messages": [AIMessage("", tool_calls=[{"name": "weather", "args": ARGUMENTS, "id": uuid4().hex}])]}

    async def where_next(state):  # A plain function would be sent to a thread.
        return tools_condition(state)

    builder = StateGraph(MessagesState).add_node("model", model).add_node("tools", ToolNode(tools(many)))
    builder.add_edge(START, "model").add_conditional_edges("model", where_next).add_edge("tools", "model")
    async with AsyncExitStack() as stack:
        saver = await stack.enter_async_context(AsyncSqliteSaver.from_conn_string(database)) if durable else None
        graph = builder.compile(checkpointer=saver or InMemorySaver())

        async def turn(session):
            state = await graph.ainvoke({"messages": [("user", question())]}, {"configurable": {"thread_id": session}})
            return state["messages"][-1].content

        yield turn


TURNOUT = "Turnout, SQLite"
DURABLE_PEERS = {
    "OpenAI Agents, SQLite": partial(openai_agents, durable=True),
    "LangGraph, SQLite": partial(langgraph, durable=True),
}
MEMORY_PEERS = {
    "OpenAI Agents, memory": partial(openai_agents, durable=False),
    "LangGraph, memory": partial(langgraph, durable=False),
    "Pydantic AI Agent, memory": pydantic_ai_agent,
}
WITH_ENCODER = f"Turnout, SQLite, encoder, {MANY_TOOLS} tools"
PEERS_WITH_MANY = {f"{name}, {MANY_TOOLS} tools": partial(peer, many=True) for name, peer in DURABLE_PEERS.items()}
CONTENDERS = {
    TURNOUT: turnout_on_sqlite,
    **DURABLE_PEERS,
    **MEMORY_PEERS,
    WITH_ENCODER: partial(turnout_on_sqlite, many=True),
    **PEERS_WITH_MANY,
}
