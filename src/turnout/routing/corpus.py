"""Entries, such as tools or passages, indexed by their words and by their meaning."""

from collections.abc import Callable, Sequence

from turnout.routing.encoder.vectors import Vectors
from turnout.routing.lexical import LexicalIndex, Tables, lexical_tables
from turnout.routing.semantic import SemanticIndex, semantic_tables
from turnout.routing.snapshots import remembered
from turnout.routing.tool_texts import ToolText

_WORTH_A_SNAPSHOT = 1000  # Entries. Fewer are indexed in well under a second.


class Corpus:
    def __init__(
        self, sources: Sequence[object], texts_at: Callable[[int], Sequence[ToolText]], vectors: Vectors | None
    ) -> None:
        """`sources` has, for each entry, the plain data from which `texts_at` makes its texts."""
        self.size = len(sources)
        self.texts_at = texts_at

        def build() -> Tables:
            entries = [*map(texts_at, range(self.size))]
            return lexical_tables(entries) | (semantic_tables(entries, vectors) if vectors else {})

        identity = (vectors and vectors.encoder.folder.name, sources)
        tables = remembered(identity, build) if self.size >= _WORTH_A_SNAPSHOT else build()
        self.lexical = LexicalIndex(tables, self.size)
        self.semantic = SemanticIndex(tables, texts_at, vectors) if vectors else None
