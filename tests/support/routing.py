"""Catalogs and a scripted routing model for the tests of routing and evaluation."""

import json

from pydantic_ai.messages import ModelResponse, TextPart
from pydantic_ai.models.function import FunctionModel


def office(**routing):
    """Services with no tools, so that only the steps under test place a message."""
    return {
        "version": 1,
        "routing": {"encoder": "none", **routing},
        "services": {
            "wiki": {"description": "Search handbook pages.", "stateful": True},
            "help_desk": {"description": "Printer faults.", "aliases": ["it", "Service Desk", "دعم", "دعم فني"]},
            "payroll": {"description": "Salary slips.", "requires": ["people"]},
            "people": {"description": "Staff directory.", "requires": ["calendar"]},
            "calendar": {"description": "Meeting rooms.", "requires": ["people"]},
            "decks": {"description": "Slide presentations.", "aliases": ["slides", "slides.app"], "opt_in": True},
        },
    }


def shop(**routing):
    def tool(description, *examples, **more):
        return {"description": description, "examples": list(examples), "effect": "read", **more}

    order = {"properties": {"order": {"type": "string", "pattern": "^K-[0-9]+$"}}, "required": ["order"]}
    return {
        "version": 1,
        "routing": {"encoder": "none", **routing},
        "roles": {"buyer": ["orders", "stock"], "clerk": ["stock", "track_order"], "owner": ["ledger", "exports"]},
        "services": {
            "orders": {
                "description": "Purchases.",
                "base_url": "http://127.0.0.1:9/private-path",
                "tools": {
                    "track_order": tool("Track an order.", "Where is order K-1?", "أين طلبي K-1؟", input=order),
                    "return_order": tool("Return an order.", "Send back order K-1", input=order, effect="write"),
                },
            },
            "stock": {
                "description": "The warehouse.",
                "tools": {"count_stock": tool("Count warehouse stock.", "How many lamps are left?")},
            },
            "ledger": {
                "description": "The accounts.",
                "tools": {"show_profit": tool("Show quarterly profit.", "What profit did we make?")},
            },
            "exports": {
                "description": "Bulk downloads.",
                "opt_in": True,
                "tools": {"export_all": tool("Export a spreadsheet.", "Export everything")},
            },
        },
    }


class FixedClassifier:
    def __init__(self, *names):
        self.names = names
        self.offered = None

    async def classify(self, text, services, history):
        self.offered = set(services)
        return self.names


class RoutingModel:
    """Answers each request with `answer`, or raises it, and keeps all that it was sent."""

    def __init__(self, answer):
        self.answer = answer
        self.requests = []
        self.model = FunctionModel(self._reply)

    async def _reply(self, messages, info):
        self.requests.append(f"{messages!r} {info!r}")
        if isinstance(self.answer, Exception):
            raise self.answer
        return ModelResponse([TextPart(self.answer if isinstance(self.answer, str) else json.dumps(self.answer))])
