"""A company with more tools than a model is offered at once."""

import turnout
from turnout.testing import ManualClock

SERVICES = {
    "travel": {
        "change_flight": "Change a flight to another day",
        "get_profile": "Read a member's profile",
        "list_airports": "List airports",
        "add_bags": "Add checked baggage",
        "calculate": "Work out a sum",
        "get_ticket": "Read one ticket",
        "pick_seat": "Choose a seat",
        "order_meal": "Order a special meal",
        "get_miles": "Read the balance of miles",
        "get_lounge": "Locate a lounge",
    },
    "weather": {"forecast": "Tell the weather forecast", "pollen": "Tell the pollen count"},
    "reports": {f"report_{number}": f"Show sales report {number}" for number in range(40)},
    "payroll": {"salaries": "List staff salaries"},
    "lab": {"experiment": "Start a chemistry experiment"},
}


class Company:
    def __init__(self, **config):
        self.ran, self.results = [], {}
        self.services = {name: {"tools": {tool: {} for tool in tools}} for name, tools in SERVICES.items()}
        self.services["lab"]["opt_in"] = True
        self.config = config
        self.extra = []

    def function(self, name, description):
        def run(value: str = ""):
            self.ran.append((name, value))
            return self.results.get(name, "done")

        run.__name__, run.__doc__ = name, description
        return turnout.tool(effect="read")(run)

    def open(self, **options):
        routing = {"encoder": "none", "classifier": "local", "recall": {"enabled": False}}
        routing |= self.config.get("routing", {})
        tools = [self.function(*tool) for tools in SERVICES.values() for tool in tools.items()]
        config = {"version": 1, "services": self.services, **self.config, "routing": routing}
        return turnout.Runtime.open(config, tools=[*tools, *self.extra], clock=ManualClock(), **options)
