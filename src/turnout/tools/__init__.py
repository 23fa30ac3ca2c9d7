"""Calling HTTP, MCP and Python tools."""
