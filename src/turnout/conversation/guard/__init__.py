"""Whether a call is safe to make. Every call passes `judge`, whoever proposed it."""

from turnout.conversation.guard.form import screen
from turnout.conversation.guard.judging import Circumstances, Need, UnknownTwin, judge

__all__ = ["Circumstances", "Need", "UnknownTwin", "judge", "screen"]
