"""Chooses the calls that a turn makes."""
