"""A module's tests share one browser, and so one event loop: starting a browser costs more than most of them."""

import shutil
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.serving import serving
from tests.support.world import World

PATIENCE_MS = 30_000


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("Studio's browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def world(stack, tmp_path):
    world = World({"database": tmp_path / "turnout.db"})
    stack.push_async_callback(world.stop)
    return world


@pytest.fixture
def open_page(browser, stack):
    """A script's error, a breach of the page's policy or a request elsewhere fails the test."""
    problems = []

    async def open_at(server, address="", *, width=1280, key=None):
        studio = f"{str(server).rstrip('/')}/studio"
        context = await browser.new_context(viewport={"width": width, "height": 800}, reduced_motion="reduce")
        page = await (await stack.enter_async_context(context)).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.on("request", lambda request: request.url.startswith((studio, "blob:")) or problems.append(request.url))
        await page.goto(studio + address)
        if key:
            await page.get_by_label("Key", exact=True).fill(key)
            await page.keyboard.press("Enter")
        return page

    yield open_at
    assert problems == []


@pytest.fixture
def visit(open_page, stack):
    """Serves a runtime, and opens its Studio."""

    async def serve_and_open(runtime, address="", *, width=1280, key=None, **keys):
        client = await stack.enter_async_context(serving(runtime, **keys))
        return await open_page(client.base_url, address, width=width, key=key)

    return serve_and_open
