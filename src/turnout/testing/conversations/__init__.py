"""Whole conversations as tests: reading them, playing them, and saying where one went wrong."""
