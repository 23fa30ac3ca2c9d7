"""Compares messages with each other, for whoever reviews them."""

from collections.abc import Sequence

import numpy as np

from turnout.language.words import words
from turnout.routing.lexical import Floats, LexicalIndex, lexical_tables
from turnout.routing.tool_texts import ToolText

_SAME_REQUEST = 0.6  # Paraphrases pass it, and requests that only share a subject seldom do.
_OF_MEANING = 0.7  # The words keep apart what the encoder blurs, such as two products.


def likeness(texts: Sequence[str], others: Sequence[str], cosines: Floats | None) -> Floats:
    """From about 0 to 1, with a row for each text. `cosines` are the encoder's, if there is one."""
    index = LexicalIndex(lexical_tables([[ToolText("example", text, 1.0)] for text in others]), len(others))
    by_words = np.array([index.match(words(text))["pieces"] for text in texts])
    return by_words if cosines is None else _OF_MEANING * cosines + (1 - _OF_MEANING) * by_words


def grouped(texts: Sequence[str], alike: Floats) -> list[list[int]]:
    """A text joins the group that it is most like on average, so that no chain of near ones drifts apart."""
    groups: list[list[int]] = []
    for place, text in enumerate(texts):
        fits = [1.0 if text == texts[group[0]] else alike[place, group].mean() for group in groups]
        if fits and max(fits) >= _SAME_REQUEST:
            groups[fits.index(max(fits))].append(place)
        else:
            groups.append([place])
    return groups
