from pydantic_ai import Agent, Tool
from pydantic_ai.toolsets import FunctionToolset

from turnout.integrations.pydantic_ai import RoutedToolset, catalog_of
from turnout.routing.router import Router
from turnout.testing import Call, Say, ScriptedModel


def weather(city: str) -> str:
    """Tell the weather forecast for a city."""
    return "Sunny."


def invoice(number: int) -> str:
    """Find an invoice by its number, as in ${NUMBER}."""
    return "Paid."


def holiday(days: int) -> str:
    """Request a holiday."""
    return "Granted."


def report(number):
    def show() -> str:
        return "Empty."

    return Tool(show, name=f"report_{number}", description=f"Show sales report {number}.")


TOOLS = FunctionToolset([weather, invoice, holiday])
MANY = FunctionToolset([weather, invoice, holiday, *map(report, range(40))])


async def test_each_step_is_offered_only_the_routed_tools():
    model = ScriptedModel([Call("weather", city="Abha"), Say("Sunny."), Call("invoice", number=7), Say("Paid.")])
    async with Router.open(await catalog_of(TOOLS, encoder="none", candidates=1)) as router:
        agent = Agent(model, toolsets=[RoutedToolset(TOOLS, router)])
        first = await agent.run("What is the weather forecast in Abha?")
        second = await agent.run("Find the invoice with number 7", message_history=first.all_messages())

    assert (first.output, second.output) == ("Sunny.", "Paid.")
    assert [request.tools for request in model.requests] == [["weather"], ["weather"], ["invoice"], ["invoice"]]


async def test_permissions_come_from_the_run():
    model = ScriptedModel([Say("No."), Say("No.")])
    async with Router.open(await catalog_of(TOOLS, encoder="none")) as router:
        agent = Agent(model, deps_type=list, toolsets=[RoutedToolset(TOOLS, router, lambda ctx: ctx.deps)])
        await agent.run("Find invoice 7, and request a holiday", deps=["holiday"])
        await agent.run("Find invoice 7", deps=[])

    assert [request.tools for request in model.requests] == [["holiday"], []]


async def test_a_small_service_is_offered_whole_with_no_search():
    model = ScriptedModel([Say("Which?")])
    async with Router.open(await catalog_of(TOOLS, encoder="none")) as router:
        await Agent(model, toolsets=[RoutedToolset(TOOLS, router, whole_services=True)]).run("it is 4471")

    assert model.requests[0].tools == ["holiday", "invoice", "weather"]


async def test_what_a_search_finds_joins_the_offer_and_stays_for_the_next_run():
    steps = [
        Call("find_tools", query="weather forecast"),
        Say("Which city?"),
        Call("weather", city="Abha"),
        Say("Sun."),
    ]
    model = ScriptedModel(steps)
    async with Router.open(await catalog_of(MANY, encoder="none")) as router:
        agent = Agent(model, toolsets=[RoutedToolset(MANY, router, whole_services=True)])
        first = await agent.run("Show sales report 3")
        second = await agent.run("and sales report 4 in Abha", message_history=first.all_messages())

    before, after, later, _ = (request.tools for request in model.requests)
    assert before[0] == "find_tools" and "weather" not in before and "weather" in after
    assert after[: len(before)] == before and later[: len(after)] == after
    assert "Sunny." in str(second.new_messages())


async def test_a_search_finds_only_what_the_run_may_use():
    model = ScriptedModel([Call("find_tools", query="Request a holiday"), Say("No.")])
    reports = [f"report_{number}" for number in range(40)]
    async with Router.open(await catalog_of(MANY, encoder="none")) as router:
        toolset = RoutedToolset(MANY, router, lambda ctx: reports, whole_services=True)
        await Agent(model, toolsets=[toolset]).run("Show sales report 3")

    last = model.requests[-1]
    assert "holiday" not in last.tools and "holiday" not in str(last.messages[-1].parts[0].content)
