"""For testing an assistant with no key and no waiting: whole conversations, a scripted model and a manual clock."""

import os
from typing import TYPE_CHECKING

from turnout.errors import needs_extra
from turnout.testing.clock import ManualClock
from turnout.testing.conversations.player import conversation_player
from turnout.testing.conversations.script import read_conversations

if TYPE_CHECKING:
    from turnout.testing.model import Call, Say, ScriptedModel

__all__ = ["Call", "ManualClock", "Say", "ScriptedModel", "conversation_player", "read_conversations"]


def __getattr__(name: str) -> object:
    """The scripted model needs Pydantic AI, and the rest does not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
    with needs_extra("models", "The scripted model"):
        from turnout.testing import model
    return getattr(model, name)
