"""Turnout: the runtime between a person's chat messages and an application's tools."""
