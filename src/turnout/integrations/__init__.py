"""Turnout's router inside other agent frameworks."""
