import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.serving import serving
from tests.support.world import World

PATIENCE_MS = 30_000


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def world(stack, tmp_path):
    world = World({"database": tmp_path / "turnout.db"})
    stack.push_async_callback(world.stop)
    return world


@pytest.fixture
def visit(stack):
    """Opens a runtime's Studio in a browser. A script's error, a breach of the policy or a request elsewhere fails."""
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("Studio's browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    problems = []

    async def open_studio(runtime, address="", *, width=1280, **keys):
        client = await stack.enter_async_context(serving(runtime, **keys))
        studio = str(client.base_url.join("/studio"))
        playwright = await stack.enter_async_context(async_playwright())
        browser = await stack.enter_async_context(await playwright.chromium.launch(executable_path=chromium))
        page = await browser.new_page(viewport={"width": width, "height": 800})
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.on("request", lambda request: request.url.startswith((studio, "blob:")) or problems.append(request.url))
        await page.goto(studio + address)
        return page

    yield open_studio
    assert problems == []
