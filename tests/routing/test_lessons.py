"""`routing.no_tool`, and the file of `routing.lessons`."""

import json

import pytest

from tests.support.ranking import WITH_ENCODER, WORDS_ONLY, configuration
from turnout import Router
from turnout.errors import ConfigError
from turnout.routing.router import load_catalog

BOTH = pytest.mark.parametrize("routing", [WORDS_ONLY, WITH_ENCODER], ids=["words", "encoder"])
TOOLS = {
    "book_table": {"description": "Book a table.", "examples": ["Book me a table", "A table for two, please"]},
    "menu": {"description": "Show the menu.", "examples": ["What do you serve?"]},
}
LESSONS = "examples:\n  menu:\n    - Any gluten-free dishes?\nno_tool:\n  - Book me a taxi\n"


async def chosen(config, text):
    async with Router.open(config) as router:
        candidates = (await router.route(text)).candidates
    return next((one.tool.id for one in candidates if one.confidence >= 0.4), None)


@pytest.fixture
def taught(tmp_path):
    def taught(lessons, routing=WORDS_ONLY):
        if lessons is not None:
            (tmp_path / "lessons.yml").write_bytes(lessons.encode())
        (tmp_path / "turnout.json").write_text(json.dumps(configuration(TOOLS, routing | {"lessons": "lessons.yml"})))
        return tmp_path / "turnout.json"

    return taught


@BOTH
async def test_a_message_like_a_refused_one_reaches_no_tool_and_its_neighbour_still_does(routing):
    refusing = configuration(TOOLS, routing | {"no_tool": ["Book me a taxi"]})
    assert await chosen(configuration(TOOLS, routing), "book a taxi for two") == "book_table"
    assert await chosen(refusing, "book a taxi for me") is None
    assert await chosen(refusing, "book a table for me") == "book_table"


@BOTH
async def test_lessons_count_as_if_they_stood_in_the_configuration(routing, taught):
    assert await chosen(taught(None, routing), "is it gluten-free?") is None
    assert await chosen(taught(LESSONS, routing), "is it gluten-free?") == "menu"
    assert await chosen(taught(LESSONS, routing), "book me a taxi") is None


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + LESSONS.replace("\n", "\r\n"),
        "examples: {menu: 'Any gluten-free dishes?'}\nno_tool: Book me a taxi",
        LESSONS + "  -\n  - Book me a taxi\n",
    ],
    ids=["bom and crlf", "one message with no list", "blank and repeated"],
)
async def test_the_file_reads_the_same_however_it_was_saved(taught, saved):
    catalog = await load_catalog(taught(saved))
    assert [one.text for one in catalog.tools["menu"].examples] == ["What do you serve?", "Any gluten-free dishes?"]
    assert catalog.config.routing.no_tool == ["Book me a taxi"]


@pytest.mark.parametrize("saved", ["", "# Nothing yet.\n", "examples:\nno_tool:\n"])
async def test_an_emptied_file_adds_nothing(taught, saved):
    assert (await load_catalog(taught(saved))).config.routing.no_tool == []


@pytest.mark.parametrize(
    ("saved", "problem"),
    [("examples: {menus: [hi]}", "examples.menus: there is no such tool.*menu"), ("no_tools: [hi]", "no_tools")],
)
async def test_a_mistake_names_the_file_and_the_key(taught, saved, problem):
    with pytest.raises(ConfigError, match=f"lessons.yml: .*{problem}"):
        await load_catalog(taught(saved))


async def test_a_missing_file_is_a_warning(taught):
    assert "does not exist yet" in " ".join((await load_catalog(taught(None))).warnings)
