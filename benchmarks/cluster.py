"""Turns a second on one Temporal server, beside Pydantic AI's Temporal integration, and what one turn costs.

python -m benchmarks.cluster
"""

import asyncio
import statistics
import time
from contextlib import asynccontextmanager
from uuid import uuid4

import asyncpg
from pydantic_ai import Agent
from pydantic_ai.durable_exec.temporal import PydanticAIPlugin, TemporalDurability
from temporalio import workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

import turnout
from benchmarks.contenders import REPLY, instant_model, question, tool_calls, weather
from tests.support.servers import PostgresServer, TemporalServer

SESSIONS, TURNS, RUNS, ALONE = 50, 2, 5, 15
TURNOUT, PEER = "Turnout", "Pydantic AI"

agent = Agent(instant_model(), name="assistant", tools=[weather], capabilities=[TemporalDurability()])


@workflow.defn
class AgentRun:
    __pydantic_ai_agents__ = (agent,)

    @workflow.run
    async def run(self, text: str) -> str:
        return (await agent.run(text)).output


@asynccontextmanager
async def pydantic_ai(address):
    """At its quickest: with no workflow sandbox, as Turnout runs, and with no history to load or store."""
    client = await Client.connect(address, plugins=[PydanticAIPlugin()])

    async def turn(_session):
        return await client.execute_workflow(AgentRun.run, question(), id=uuid4().hex, task_queue="peer")

    async with Worker(client, task_queue="peer", workflows=[AgentRun], workflow_runner=UnsandboxedWorkflowRunner()):
        yield turn


@asynccontextmanager
async def turnout_cluster(address, database):
    config = {"version": 1, "routing": {"encoder": "none", "classifier": "local", "recall": {"enabled": False}}}
    tools = [turnout.tool(effect="read")(weather)]
    opening = turnout.Runtime.open(config, database=database, temporal=address, model=instant_model(), tools=tools)
    async with opening as runtime:

        async def turn(session):
            return (await runtime.chat(session, question(), message_id=uuid4().hex)).reply

        yield turn


async def converse(turn, turns):
    """The seconds that each turn of one new session took."""
    session, seconds = uuid4().hex, []
    for _ in range(turns):
        started = time.perf_counter()
        reply = await turn(session)
        assert reply == REPLY, reply
        seconds.append(time.perf_counter() - started)
    return seconds


async def turns_a_second(turn):
    tool_calls.clear()
    started = time.perf_counter()
    await asyncio.gather(*(converse(turn, TURNS) for _ in range(SESSIONS)))
    assert len(tool_calls) == SESSIONS * TURNS
    return SESSIONS * TURNS / (time.perf_counter() - started)


async def temporal_costs(client, workflow_type):
    """State transitions and history events, over all of this type's runs."""
    transitions = events = 0
    async for run in client.list_workflows(f"WorkflowType = '{workflow_type}'"):
        described = await client.get_workflow_handle(run.id, run_id=run.run_id).describe()
        transitions += described.raw_info.state_transition_count
        events += described.history_length
    return transitions, events


async def postgres_costs(connection):
    """Statements (BEGIN and COMMIT too), commits, and the bytes of tables and indexes."""
    return await connection.fetchrow("""
        SELECT sum(calls)::float, sum(calls) FILTER (WHERE query = 'COMMIT')::float,
            (SELECT sum(pg_total_relation_size(relid))::float FROM pg_stat_user_tables)
        FROM pg_stat_statements""")


async def compare(address, database):
    connection = await asyncpg.connect(database)
    await connection.execute("CREATE EXTENSION pg_stat_statements")
    rates, alone = {TURNOUT: [], PEER: []}, {}
    async with turnout_cluster(address, database) as ours, pydantic_ai(address) as theirs:
        contenders = {TURNOUT: ours, PEER: theirs}
        for name, turn in contenders.items():
            alone[name] = statistics.median(await converse(turn, ALONE))
        for _ in range(RUNS):  # They alternate, so that both meet the same noise.
            for name, turn in contenders.items():
                rates[name].append(await turns_a_second(turn))
    turns = ALONE + RUNS * SESSIONS * TURNS
    statements, commits, size = (total / turns for total in await postgres_costs(connection))
    await connection.close()

    client = await Client.connect(address)
    print(f"{'':14}{'turns/s':>9}{'ms alone':>10}{'transitions':>13}{'history events':>16}   each run")
    for name, workflow_type in ((TURNOUT, "turnout.session"), (PEER, "AgentRun")):
        transitions, events = (total / turns for total in await temporal_costs(client, workflow_type))
        runs = ", ".join(f"{rate:.1f}" for rate in rates[name])
        speed = f"{statistics.median(rates[name]):9.1f}{alone[name] * 1000:10.0f}"
        print(f"{name:14}{speed}{transitions:13.1f}{events:16.1f}   {runs}")
    ratio = statistics.median(rates[TURNOUT]) / statistics.median(rates[PEER])
    print(f"{ratio:.2f} times the peer's turns a second")
    print(f"PostgreSQL, for one turn: {statements:.1f} statements, {commits:.1f} commits, {size / 1000:.1f} kB")


def main():
    with PostgresServer(shared_preload_libraries="pg_stat_statements") as postgres, TemporalServer() as temporal:
        asyncio.run(compare(temporal.address, postgres.new_database()))


if __name__ == "__main__":
    main()
