"""What Studio keeps in memory for as long as its runtime is open."""

import asyncio

from turnout.hosts.chores import keep_running
from turnout.runtime.runtime import Runtime
from turnout.server.studio.catalog import CatalogView
from turnout.server.studio.index.indexer import Indexer
from turnout.server.studio.teaching import Teacher


class Desk:
    def __init__(self, runtime: Runtime) -> None:
        self._parts = runtime.parts
        self._view: CatalogView | None = None
        self.indexer, self.teacher = Indexer(runtime.parts.journal.store.database), Teacher(runtime)
        self._indexing = asyncio.create_task(keep_running("Studio's index", self.indexer.run))
        runtime.parts.on_close.push_async_callback(self._stop)

    @property
    def catalog(self) -> CatalogView:
        if self._view is None or self._view.router is not self._parts.router:  # A reload has replaced it.
            self._view = CatalogView(self._parts.router)
        return self._view

    async def _stop(self) -> None:
        self._indexing.cancel()
        await asyncio.gather(self._indexing, return_exceptions=True)
