"""Opens the parts of a runtime in order, and closes them in reverse."""

import os
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from turnout.catalog import Catalog, Loaded, Source
from turnout.channels.media import open_media
from turnout.channels.opening import open_channels
from turnout.channels.protocol import Channel
from turnout.clock import Clock
from turnout.deciders.factory import build_decider
from turnout.deciders.protocol import Decider, Responder
from turnout.effects.performer import Performer
from turnout.effects.worker import Worker
from turnout.errors import ConfigError, needs_extra
from turnout.hosts.embedded import open_embedded
from turnout.hosts.host import Host
from turnout.models.client import open_models
from turnout.records import Sender
from turnout.routing.router import Router
from turnout.runtime.floods import Floods
from turnout.runtime.reloading import Assistant, Assistants, read_config, turns_kept
from turnout.storage.attachments import fetch
from turnout.storage.database import Database
from turnout.storage.journal import Journal
from turnout.storage.outbox import Outbox
from turnout.storage.sqlite import IN_MEMORY, open_sqlite
from turnout.storage.store import Store
from turnout.tools.toolbox import Caller, open_toolbox

Credentials = Callable[[Sender, str], Any]


@dataclass(frozen=True)
class Parts:
    assistants: Assistants
    journal: Journal
    host: Host
    outbox: Outbox
    channels: Mapping[str, Channel]
    floods: Floods
    on_close: AsyncExitStack
    """For what the edges start, which must stop before the rest does."""

    @property
    def catalog(self) -> Catalog:
        """The one in force. A reload replaces it, so it is read anew each time."""
        return self.assistants.current.toolbox.catalog

    @property
    def router(self) -> Router:
        return self.assistants.current.router


@asynccontextmanager
async def open_parts(
    source: Source,
    *,
    database: str | os.PathLike[str] | None,
    temporal: str | None,
    model: Any,
    tools: Iterable[Callable[..., Any]],
    decider: Decider | None,
    retriever: Any,
    classifier: Any,
    responder: Responder | None,
    credentials: Credentials | None,
    channels: Mapping[str, Channel],
    clock: Clock,
) -> AsyncIterator[Parts]:
    loaded, functions = read_config(source), list(tools)

    @asynccontextmanager
    async def open_assistant(loaded: Loaded, previous: Assistant | None) -> AsyncIterator[Assistant]:
        async with AsyncExitStack() as stack:
            toolbox = await stack.enter_async_context(
                open_toolbox(
                    loaded,
                    functions=functions,
                    credentials=credentials and _by_caller(credentials),
                    expiry_clock=clock,
                    previous=previous.toolbox if previous else None,
                )
            )
            toolbox.serve_attachments(partial(fetch, store))
            catalog = toolbox.catalog
            models = await stack.enter_async_context(open_models(catalog.config, model))
            router = await Router.build(catalog, model=models.routing, retriever=retriever, classifier=classifier)
            stack.push_async_callback(router.aclose)
            toolbox.serve_documents(router.search_documents)
            deciding = build_decider(catalog, models.main, decider=decider, responder=responder)
            yield Assistant(toolbox, router, Worker(journal, toolbox, router, deciding, media))

    async with AsyncExitStack() as stack:
        # First, so that a database which is in use is refused before anything slow is loaded.
        store = Store(await stack.enter_async_context(_open_database(os.fspath(database or IN_MEMORY), temporal)))
        journal = Journal(store, clock, turns_kept(loaded.config), privacy=loaded.config.privacy)
        outbox = Outbox(journal)
        # Before the host, so that it is still there for the last replies.
        channels = await stack.enter_async_context(open_channels(loaded, channels, journal, outbox))
        media = await stack.enter_async_context(open_media(loaded, store, channels))
        assistants = await stack.enter_async_context(Assistants(source, loaded, open_assistant).opened())
        host = await stack.enter_async_context(_open_host(journal, assistants, temporal))
        floods = Floods(lambda: assistants.current.toolbox.catalog.config.limits.messages_per_minute, clock)
        yield Parts(
            assistants, journal, host, outbox, channels, floods, await stack.enter_async_context(AsyncExitStack())
        )


def _open_database(name: str, temporal: str | None) -> AbstractAsyncContextManager[Database]:
    if not name.startswith(("postgresql://", "postgres://")):
        if "://" in name:
            raise ConfigError("the database must be the path of a SQLite file, or a postgresql:// URL")
        if temporal:
            raise ConfigError("Temporal needs a postgresql:// database, since its workers cannot share a SQLite file")
        return open_sqlite(name)
    if not temporal:
        raise ConfigError("a PostgreSQL database needs Temporal's address too, to give each session one worker")
    with needs_extra("cluster", "Running on PostgreSQL and Temporal"):
        from turnout.storage.postgres import open_postgres
    return open_postgres(name)


def _open_host(journal: Journal, worker: Performer, temporal: str | None) -> AbstractAsyncContextManager[Host]:
    if not temporal:
        return open_embedded(journal, worker)
    with needs_extra("cluster", "Running on PostgreSQL and Temporal"):
        from turnout.hosts.cluster.host import open_cluster
    return open_cluster(journal, worker, temporal)


def _by_caller(credentials: Credentials) -> Callable[[Caller, str], Any]:
    return lambda caller, service: credentials(Sender(caller.sender_id or "", caller.roles), service)
