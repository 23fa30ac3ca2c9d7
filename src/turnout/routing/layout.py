"""Which place in the index's arrays stands for what."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from turnout.catalog import Catalog
from turnout.routing.tool_texts import ToolText, example, source_of, summary, texts_of
from turnout.routing.weights import Mask

_REMEMBERED_MASKS = 128  # Far more sets of roles than a deployment has.


class Layout:
    """First the tools, then the services that list no tools, then the messages of `routing.no_tool`."""

    def __init__(self, catalog: Catalog) -> None:
        self.tools = list(catalog.tools.values())
        self.places = {tool.id: place for place, tool in enumerate(self.tools)}
        self.documents = [place for place, tool in enumerate(self.tools) if tool.kind == "documents"]
        owners = [tool.service for tool in self.tools]
        self._numbers = {name: number for number, name in enumerate(dict.fromkeys([*owners, *catalog.services]))}
        bare = list(self._numbers)[len(set(owners)) :]
        self.bare_services = {name: place for place, name in enumerate(bare, len(owners))}
        self.refusals = slice(len(owners) + len(bare), None)
        refused = catalog.config.routing.no_tool
        self._others = [summary(name, catalog.services[name].description) for name in bare] + [*map(example, refused)]
        numbers = [self._numbers[name] for name in [*owners, *bare]]
        self.services = np.array(numbers + [len(self._numbers)] * len(refused), np.int64)
        self.of_tools = lru_cache(_REMEMBERED_MASKS)(self._of_tools)
        self.rivals = lru_cache(_REMEMBERED_MASKS)(self._rivals)

    def texts_at(self, place: int) -> list[ToolText]:
        return texts_of(self.tools[place]) if place < len(self.tools) else [self._others[place - len(self.tools)]]

    def sources(self) -> list[object]:
        return [*map(source_of, self.tools), *self._others]

    def example_counts(self) -> list[int]:
        return [len(tool.examples) for tool in self.tools] + [other.kind == "example" for other in self._others]

    def of_services(self, names: Collection[str]) -> Mask:
        chosen = np.zeros(len(self._numbers) + 1, np.bool_)
        chosen[[self._numbers[name] for name in names if name in self._numbers]] = True
        return chosen[self.services]

    def _of_tools(self, ids: frozenset[str] | None) -> Mask:
        """These tools, or all, and every place that is no tool's."""
        mask = np.full(len(self.services), ids is None)
        mask[[self.places[tool_id] for tool_id in ids or () if tool_id in self.places]] = True
        mask[len(self.tools) :] = True
        return mask

    def _rivals(self, ids: frozenset[str] | None) -> Mask:
        """The same without the documents tools, which are judged by their passages."""
        mask = self.of_tools(ids).copy()
        mask[self.documents] = False
        return mask
