"""A message in the forms that the indexes compare."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from turnout.routing.encoder.vectors import sharpened, unit
from turnout.routing.lexical import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Embedding:
    ids: NDArray[np.int32]
    """Of its tokens."""
    whole: Floats
    tokens: Floats
    """A row for each token, sharpened as the catalog's are."""
    coherence: float
    """Near 1 when the tokens all point one way. Such a message is short or vague, and lies near to everything."""
    raw: Floats
    """The encoder's rows, from which a part of the message can be embedded."""

    @classmethod
    def of(cls, ids: list[int], raw: Floats) -> Self:
        coherence = float(np.linalg.norm(unit(raw).mean(axis=0)))
        return cls(np.array(ids, np.int32), unit(raw.mean(axis=0)), sharpened(raw), coherence, raw.copy())


@dataclass(frozen=True, slots=True, eq=False)
class EncodedText:
    text: str
    embedding: Embedding | None = None
    """None when there is no encoder."""
