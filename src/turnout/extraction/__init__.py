"""Finds a tool's arguments in what a person wrote, with no language model."""

from turnout.extraction.reading import Extraction, extract

__all__ = ["Extraction", "extract"]
