"""What a model answers to a request for one JSON object."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class StructuredAnswer:
    value: dict[str, Any]
    """A JSON object. Not every provider enforces the schema, so the caller checks what it reads."""
    input_tokens: int = 0
    output_tokens: int = 0
