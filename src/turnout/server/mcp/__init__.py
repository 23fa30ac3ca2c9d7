"""Turnout as an MCP server: the router and the guard before any MCP client."""
