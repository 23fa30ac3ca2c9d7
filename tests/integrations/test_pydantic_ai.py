from pydantic_ai import Agent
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


TOOLS = FunctionToolset([weather, invoice, holiday])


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
