"""Reads documents, and cuts them into passages that can be quoted."""
