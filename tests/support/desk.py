"""A shop's help desk with every key that a running deployment has. It is a plugin too."""

import json
from contextlib import asynccontextmanager

import turnout
from turnout import Runtime

HELP = "# Warranty\n\nEvery kettle has a warranty of two years, which covers the heating element.\n"
REFUND = {"order": "A-1", "amount": 600}


def make_tools():
    orders = [{"id": "A-1", "total": 900, "status": "open"}, {"id": "A-2", "total": 40, "status": "shipped"}]
    orders.append({"id": "A-3", "total": 70, "status": "open"})
    made = []

    @turnout.tool(effect="read", examples=["Show my orders"], bind={"customer": "sender.id"})
    def my_orders(customer: str):
        """List the customer's orders."""
        return {"orders": orders, "writes": made, "greeting": f"Hello {customer.upper()}"}

    @turnout.tool(examples=["Cancel order A-1"])
    def cancel_order(order: str):
        """Cancel an order."""
        print("A stray line on standard output")
        made.append(f"cancel {order}")
        return {"cancelled": order}

    @turnout.tool(examples=["Refund 20 of order A-1"])
    def refund(order: str, amount: float):
        """Refund an amount of an order."""
        made.append(f"refund {order} {amount:g}")
        return {"refunded": amount}

    @turnout.tool(effect="read", examples=["Show the sales report"])
    def sales_report():
        """Report on all sales."""
        return {"sales": 940}

    @turnout.tool(effect="read", examples=["Tell me a joke"])
    def joke():
        """Tell a joke."""
        return "Knock, knock."

    return [my_orders, cancel_order, refund, sales_report, joke], made


tools, _ = make_tools()


def desk_config(**more):
    rules = [
        {"require": "args.amount <= facts.all.orders[0].total", "reason": "That is more than you paid."},
        {"when": "args.amount > 500", "approval": "manager"},
    ]
    shop = {
        "my_orders": {},
        "cancel_order": {"depends": {"order": {"tool": "my_orders", "items": "orders", "where": {"status": "open"}}}},
        "refund": {"facts": {"all": {"tool": "my_orders"}}, "rules": rules},
    }
    return {
        "version": 1,
        "routing": {"encoder": "none"},
        "handoff": {},
        "roles": {"customer": ["shop", "help", "fun"], "staff": ["office"]},
        "channels": {"chat_completions": {"roles": ["customer"]}},
        "services": {
            "shop": {"description": "Orders", "tools": shop},
            "help": {"description": "Help pages", "documents": "help.md"},
            "office": {"description": "Reports", "tools": {"sales_report": {}}},
            "fun": {"description": "Jokes", "opt_in": True, "tools": {"joke": {}}},
        },
    } | more


def write_desk(folder, **more):
    (folder / "help.md").write_text(HELP)
    (path := folder / "turnout.json").write_text(json.dumps(desk_config(**more)))
    return path


@asynccontextmanager
async def open_desk(folder, storage=None, **more):
    """Yields the runtime, and the list of the writes that were made."""
    functions, made = make_tools()
    async with Runtime.open(write_desk(folder, **more), tools=functions, **(storage or {})) as runtime:
        yield runtime, made


async def told(runtime, session):
    """The reply of the first turn that no message started."""
    async for event in runtime.follow(session):
        if event["type"] == "turn_ended" and not event["message_ids"]:
            return event["result"]["reply"]
