"""Picks arguments from other tools' results, for any decider."""
