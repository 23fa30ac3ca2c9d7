"""Turnout: the runtime between a person's chat messages and an application's tools."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from turnout.attachments import Attachment
    from turnout.channels.protocol import Button, Channel, DeliveryError, Reply
    from turnout.conversation.results import Receipt, Result
    from turnout.deciders.protocol import Context, Decision
    from turnout.errors import ConfigError, ModelError, RequestError, StorageError, ToolError, TurnoutError
    from turnout.records import Call, Option, Sender
    from turnout.routing.route import Route
    from turnout.routing.router import Router
    from turnout.runtime.runtime import Runtime
    from turnout.tools.calls import Caller
    from turnout.tools.functions import tool

__all__ = [
    "Attachment",
    "Button",
    "Call",
    "Caller",
    "Channel",
    "ConfigError",
    "Context",
    "Decision",
    "DeliveryError",
    "ModelError",
    "Option",
    "Receipt",
    "Reply",
    "RequestError",
    "Result",
    "Route",
    "Router",
    "Runtime",
    "Sender",
    "StorageError",
    "ToolError",
    "TurnoutError",
    "tool",
]

# Loaded on first use, so that `turnout --help` and Temporal's workflow sandbox import nothing that they do not need.
_HOMES = {
    "attachments": ("Attachment",),
    "channels.protocol": ("Button", "Channel", "DeliveryError", "Reply"),
    "records": ("Call", "Option", "Sender"),
    "conversation.results": ("Receipt", "Result"),
    "deciders.protocol": ("Context", "Decision"),
    "errors": ("ConfigError", "ModelError", "RequestError", "StorageError", "ToolError", "TurnoutError"),
    "routing.route": ("Route",),
    "routing.router": ("Router",),
    "runtime.runtime": ("Runtime",),
    "tools.calls": ("Caller",),
    "tools.functions": ("tool",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"turnout.{home}"), name)
    raise AttributeError(f"module 'turnout' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
