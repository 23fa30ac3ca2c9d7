"""Encodes messages off the event loop. Those that wait at the same time share a batch."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from turnout.routing.encoded import Embedding, EncodedText

if TYPE_CHECKING:
    from turnout.routing.encoder.inference import Encoder

T = TypeVar("T")

_REMEMBERED = 512  # A message comes back as history, and when a decider ranks it again.
_SEARCHES_AT_ONCE = 32  # More would keep the first of them waiting, and be no faster for each.


class BatchEncoder:
    def __init__(self, encoder: "Encoder", prepare: Callable[[str], str]) -> None:
        """`prepare` gives the form of a text that is encoded."""
        self._encoder = encoder
        self._prepare = prepare
        self._worker = ThreadPoolExecutor(1, "turnout-encoder")
        self._waiting: dict[object, Sequence[str]] = {}
        self._known: OrderedDict[str, EncodedText] = OrderedDict()  # Only the worker touches it.

    async def read(self, texts: Sequence[str], use: Callable[[list[EncodedText]], T]) -> T:
        """What `use` makes of these texts. It runs in the worker too."""
        ticket = object()
        self._waiting[ticket] = texts
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, lambda: use(self._readings(texts)))
        finally:
            del self._waiting[ticket]

    def encode(self, prepared: Sequence[str]) -> list[EncodedText]:
        encoded = zip(prepared, self._encoder.encode(prepared), strict=True)
        return [EncodedText(text, Embedding.of(self._encoder.tokenize(text), rows)) for text, rows in encoded]

    async def aclose(self) -> None:
        await asyncio.to_thread(self._worker.shutdown)

    def _readings(self, texts: Sequence[str]) -> list[EncodedText]:
        if any(text not in self._known for text in texts):
            # This search encodes for those behind it, which will find their texts known.
            unread = (texts for texts in self._waiting.copy().values() if not self._known.keys() >= set(texts))
            behind = islice(unread, _SEARCHES_AT_ONCE)
            new = {text: self._prepare(text) for text in chain(texts, *behind) if text not in self._known}
            distinct = list(dict.fromkeys(new.values()))  # Messages may differ in nothing but a date.
            readings = dict(zip(distinct, self.encode(distinct), strict=True))
            self._known.update({text: readings[prepared] for text, prepared in new.items()})
        for text in texts:
            self._known.move_to_end(text)
        found = [self._known[text] for text in texts]
        while len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
        return found
