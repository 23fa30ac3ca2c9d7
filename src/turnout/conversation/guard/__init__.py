"""Whether a call is safe to make. Every call passes `judge`, whoever proposed it."""

from turnout.conversation.guard.form import screen
from turnout.conversation.guard.judging import Circumstances, Need, Stage, UnknownTwin, judge

__all__ = ["Circumstances", "Need", "Stage", "UnknownTwin", "judge", "screen"]
