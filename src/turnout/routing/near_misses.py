"""Where a near miss can be told from a request, and how common the catalog says that near misses are.

A near miss resembles a tool that does not serve it: "change my PIN", beside a tool that unblocks a PIN.
"""

import numpy as np

from turnout.language.detect import detect_language
from turnout.routing.layout import Layout
from turnout.routing.semantic import SemanticIndex
from turnout.routing.weights import Evidence

# In Arabic, the encoder puts a request in another dialect as far from the examples as it puts a near miss.
_LANGUAGE = "en"
_ENOUGH_EXAMPLES = 8  # With fewer, many a true request is unlike all of them.
_NEAR = 0.35  # A cosine. A message of `no_tool` that is further from every tool says nothing of near misses.
_ENOUGH_REFUSALS = 25  # So many near ones show that they are about as common as requests.


class NearMisses:
    def __init__(self, semantic: SemanticIndex, layout: Layout) -> None:
        self._judged = np.zeros(len(layout.services), np.float32)
        for place, tool in enumerate(layout.tools):
            if len(tool.examples) >= _ENOUGH_EXAMPLES:
                count = sum(detect_language(example.text) == _LANGUAGE for example in tool.examples)
                self._judged[place] = count >= _ENOUGH_EXAMPLES
        near = np.count_nonzero(semantic.nearest_among(layout.refusals, slice(len(layout.tools))) >= _NEAR)
        self._taught = min(int(near) / _ENOUGH_REFUSALS, 1.0)

    def evidence(self, text: str) -> Evidence:
        return {"judged": self._judged, "taught": self._taught} if detect_language(text) == _LANGUAGE else {}
