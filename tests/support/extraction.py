"""Small tools and messages for the tests of extraction."""

from datetime import datetime
from zoneinfo import ZoneInfo

from turnout.catalog import Tool
from turnout.catalog.services import Example
from turnout.extraction import extract
from turnout.records import Message

NOW = datetime(2027, 1, 11, 10, tzinfo=ZoneInfo("Asia/Riyadh"))  # A Monday.

TEXT = {"type": "string"}
COUNT = {"type": "integer"}
DATE = {"type": "string", "format": "date"}
TIME = {"type": "string", "pattern": r"^\d{2}:\d{2}$"}
TICKET = {"type": "string", "pattern": "^T-[0-9]+$"}


def make_tool(description, properties, *, required=(), examples=None, id="tool", effect="write", **schema):
    shown = tuple(Example(text=text, arguments=arguments) for text, arguments in (examples or {}).items())
    schema = {"type": "object", "properties": properties, "required": list(required), **schema}
    return Tool(id, "service", description, schema, examples=shown, effect=effect)


def read(tool, *texts, **context):
    return extract(tool, [Message(text, NOW) for text in texts], **context)


VISIT = make_tool(
    "Arrange a visit to the garage.",
    {
        "date": DATE,
        "time": {**TIME, "description": "Start time"},
        "job": {
            "enum": ["oil_change", "inspection", "polish"],
            "x-labels": {
                "oil_change": {"ar": ["تغيير زيت"]},
                "inspection": {"en": ["inspection", "checkup"], "ar": ["فحص"]},
                "polish": {"ar": ["تلميع"]},
            },
        },
        "name": {**TEXT, "description": "The customer's name"},
    },
    required=["date", "time", "job"],
    id="visit",
)
CLOSE = make_tool("Close a ticket.", {"ticket_id": TICKET}, required=["ticket_id"], id="close")
