"""Catalogs for the ranking's tests."""

from contextlib import aclosing, asynccontextmanager
from pathlib import Path

from turnout.catalog import assemble, load_config
from turnout.routing.index import ToolIndex

DATA = Path(__file__).parents[1] / "routing" / "data"
WORDS_ONLY, WITH_ENCODER = {"encoder": "none"}, {}


def configuration(tools, routing, **services):
    """`tools` maps an id to its description, or to its whole definition."""
    listed = {name: {"description": tool} if isinstance(tool, str) else tool for name, tool in tools.items()}
    return {"version": 1, "routing": routing, "services": {"main": {"tools": listed}, **services}}


@asynccontextmanager
async def open_index(source):
    async with aclosing(await ToolIndex.build(assemble(load_config(source, for_calls=False)))) as index:
        yield index


async def first(index, text, **options):
    return (await index.search(text, **options)).best(1)[0]
