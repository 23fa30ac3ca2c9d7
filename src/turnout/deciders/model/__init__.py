"""Decides by asking a language model."""
