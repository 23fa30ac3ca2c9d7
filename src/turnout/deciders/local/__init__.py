"""Decides without a language model."""

from turnout.deciders.local.decider import LocalDecider

__all__ = ["LocalDecider"]
