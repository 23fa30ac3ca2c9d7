"""Performs what the state machine asks for: deciding, calling tools and replying."""
