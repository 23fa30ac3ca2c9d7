"""What every kind of document is read into."""

from dataclasses import dataclass
from typing import Literal

LOWEST_HEADING = 7  # Below HTML's six: a line that only looks like a heading, such as a question in a FAQ.


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal["heading", "paragraph", "item"]
    """An item is an entry of a list, or a row of a table."""
    text: str
    level: int = LOWEST_HEADING
    """Of a heading. The document's title is 0."""
