"""Lessons: their preview, their file, and undoing them."""

import asyncio
import os

import pytest

from tests.support.hosts import cluster_storage  # noqa: F401
from tests.support.studio import Routes, help_desk
from turnout import Runtime
from turnout.catalog.lessons import read_lessons

PARCEL = {"text": "where has my parcel got to", "tool": "delivery"}
NEAR_MISS = {"text": "Do you deliver flowers?", "tool": None}


async def start(stack, config, **options):
    runtime = await stack.enter_async_context(Runtime.open(config, **options))
    return runtime, await Routes.of(stack, runtime)


async def tools_for(runtime, *lessons):
    return [(await runtime.chat(os.urandom(4).hex(), lesson["text"])).tool for lesson in lessons]


@pytest.mark.parametrize("name", ["lessons.yml", "lessons.json"])
async def test_a_lesson_is_previewed_applied_and_undone(stack, tmp_path, name):
    runtime, routes = await start(stack, help_desk(tmp_path, name))
    body = {"lessons": [PARCEL, NEAR_MISS]}
    preview = await routes.post("lessons/preview", body)
    assert [(row["before"], row["after"]) for row in preview["lessons"]] == [([], ["delivery"]), (["delivery"], [])]
    assert (preview["changes"], preview["checked"], preview["obstacle"]) == ([], 6, None)
    assert await tools_for(runtime, PARCEL, NEAR_MISS) == [None, "delivery"]
    assert not (tmp_path / name).exists()

    first = await routes.post("lessons", body)
    assert await tools_for(runtime, PARCEL, NEAR_MISS) == ["delivery", None]
    [delivery] = (await routes.get("catalog/tools", search="delivery"))["tools"]
    assert PARCEL["text"] in delivery["examples"]
    second = await routes.post("lessons", {"lessons": [PARCEL | {"tool": "returns"}]})
    assert await tools_for(runtime, PARCEL) == ["returns"]
    await routes.post("lessons", {"lessons": second["undo"]})
    assert await tools_for(runtime, PARCEL) == ["delivery"]
    await routes.post("lessons", {"lessons": first["undo"]})
    assert await tools_for(runtime, PARCEL, NEAR_MISS) == [None, "delivery"]
    assert (await routes.get("lessons"))["lessons"] == []


async def test_the_preview_names_the_example_that_a_lesson_would_break(stack, tmp_path):
    runtime, routes = await start(stack, help_desk(tmp_path))
    wrong = [
        {"text": text, "tool": None} for text in ("when are you open", "When are you open?", "when are you open??")
    ]
    preview = await routes.post("lessons/preview", {"lessons": wrong})
    [change] = [change for change in preview["changes"] if change["text"] == "When are you open?"]
    assert (change["tool"], change["before"], change["after"]) == ("hours", ["hours"], [])
    await routes.post("lessons", {"lessons": wrong})
    assert await tools_for(runtime, change) == [None]


async def test_words_stay_words_and_earlier_lessons_stay_whole(stack, tmp_path):
    file = tmp_path / "lessons.yml"
    file.write_bytes("\ufeffexamples:\r\n  hours:\r\n    - {text: open on Friday, arguments: {}}\r\n".encode())
    _, routes = await start(stack, help_desk(tmp_path))
    texts = ["1e3", "no", "null", "- a: [b] # c", "${HOME}", "017", "أين طلبي؟ 'x' \"y\"", "*star"]
    await asyncio.gather(*(routes.post("lessons", {"lessons": [{"text": text, "tool": "returns"}]}) for text in texts))
    lessons = read_lessons(file, 10_000)
    assert sorted(example.text for example in lessons.examples["returns"]) == sorted(texts)
    assert [(example.text, example.arguments) for example in lessons.examples["hours"]] == [("open on Friday", {})]


async def test_a_lesson_that_cannot_apply_changes_nothing(stack, tmp_path):
    config = help_desk(tmp_path)
    _, routes = await start(stack, config)
    await routes.post("lessons", {"lessons": [PARCEL]})
    before = (tmp_path / "lessons.yml").read_bytes()
    for bad, complaint in [
        ({"text": "x", "tool": "delivry"}, "'delivery'"),
        ({"text": " ", "tool": None}, "empty"),
        ({"text": "x" * 501, "tool": None}, "500 characters"),
    ]:
        assert complaint in (await routes.post("lessons", {"lessons": [bad]}, refused=422))["error"]["message"]
    config.write_text(config.read_text() + "servises: {}\n")
    assert "servises" in (await routes.post("lessons", {"lessons": [NEAR_MISS]}, refused=422))["error"]["message"]
    assert (tmp_path / "lessons.yml").read_bytes() == before


@pytest.mark.parametrize("obstacle", ["unset", "locked", "cluster"])
async def test_where_the_file_cannot_be_written_it_is_a_download(stack, tmp_path, request, obstacle):
    name = {"unset": None, "locked": "no/such/folder/lessons.yml", "cluster": "lessons.yml"}[obstacle]
    options = request.getfixturevalue("cluster_storage") if obstacle == "cluster" else {}
    runtime, routes = await start(stack, help_desk(tmp_path, name), **options)
    assert (await routes.get("lessons"))["obstacle"] == obstacle
    download = (await routes.post("lessons", {"lessons": [PARCEL]}))["download"]
    assert (await tools_for(runtime, PARCEL), list(tmp_path.rglob("lessons.yml"))) == ([None], [])
    (tmp_path / download["name"]).write_text(download["text"])
    await runtime.reload(help_desk(tmp_path))
    assert await tools_for(runtime, PARCEL) == ["delivery"]
