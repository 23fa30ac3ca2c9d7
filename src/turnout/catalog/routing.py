"""The `routing` section of the configuration."""

from typing import Literal

from pydantic import PositiveInt

from turnout.catalog.base import Name, Section, Share
from turnout.catalog.model import ModelSetting

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class LexicalConfig(Section):
    min_score: Share = 0.8
    """A lexical match this strong skips the routing model."""


class RecallConfig(Section):
    enabled: bool = True
    max_tools: PositiveInt = 500
    max_chars: PositiveInt = 150_000


class Rule(Section):
    match: Name
    """A regular expression, searched for in any letter case."""
    unless: Name | None = None
    services: list[str]


class RoutingConfig(Section):
    model: ModelSetting | None = None
    """A cheaper model for classification and recall. Left out, `model`."""
    classifier: Literal["auto", "model", "local"] = "auto"
    encoder: Name | None = DEFAULT_ENCODER
    """Embedding model, by hub name or folder; `none` for lexical retrieval only."""
    lexical: LexicalConfig = LexicalConfig()
    recall: RecallConfig = RecallConfig()
    candidates: PositiveInt = 8
    """The most tools that the decider sees."""
    min_confidence: Share = 0.4
    """Below it, the local decider chooses no tool."""
    no_tool: list[Name] = []
    """Messages that nothing here serves. They, and messages like them, reach no tool."""
    lessons: Name | None = None
    """A file of more `examples` and `no_tool` messages, from the configuration's folder. Studio writes it."""
    rules: list[Rule] = []
    fallback: str | None = None
    """The service for a message that nothing else placed."""
