"""Changes the file that `routing.lessons` names, and shows beforehand what a change would do."""

import asyncio
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from turnout.catalog import Catalog
from turnout.catalog.lessons import Lessons, lessons_path, read_lessons
from turnout.catalog.mistakes import suggest
from turnout.catalog.services import Example
from turnout.errors import RequestError, TurnoutError
from turnout.routing.router import Router
from turnout.runtime.runtime import Runtime
from turnout.server.studio.index.reading import LONGEST_LESSON
from turnout.server.studio.trying import tools_reached
from turnout.server.studio.yaml_text import as_yaml

_CHECKED = 120  # Examples. Each is routed twice while the operator waits, and those unlike the lesson do not move.
_HEADING = "# Studio rewrites this file, and keeps no comments.\n"


@dataclass(frozen=True)
class Lesson:
    text: str
    tool: str | None
    """None when no tool serves it."""
    remove: bool = False


class Teacher:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._one_at_a_time = asyncio.Lock()

    @property
    def _catalog(self) -> Catalog:
        return self._runtime.parts.catalog

    def obstacle(self) -> str | None:
        """Why lessons can only be downloaded here."""
        path = lessons_path(self._catalog)
        if path is None:
            return "unset"
        if self._runtime.parts.journal.store.database.shared:
            return "cluster"  # Only this replica would learn it.
        path = path.resolve()
        return None if all(os.access(one, os.W_OK) for one in (path.parent, *filter(Path.exists, [path]))) else "locked"

    async def known(self) -> list[Lesson]:
        return list(_listed(await self._read()))

    async def preview(self, edits: Sequence[Lesson]) -> dict[str, Any]:
        edits, router = self._checked(edits), self._runtime.parts.router
        now = router.catalog
        then = _taught(now, await self.known(), edits)
        own = [edit for edit in edits if not edit.remove]
        others = [one for one in _labelled(then) if Lesson(one.text, one.tool) not in own]
        shown = await _nearest(router, edits, others)
        texts = [one.text for one in (*own, *shown)]
        before = await tools_reached(router, texts)
        async with aclosing(await Router.build(then)) as taught:
            after = await tools_reached(taught, texts)
        rows = [
            {"text": one.text, "tool": one.tool, "before": was, "after": becomes}
            for one, was, becomes in zip((*own, *shown), before, after, strict=True)
        ]
        changes = [row for row in rows[len(own) :] if row["before"] != row["after"]]
        return {"lessons": rows[: len(own)], "changes": changes, "checked": len(shown), "of": len(others)}

    async def apply(self, edits: Sequence[Lesson]) -> dict[str, Any]:
        """The edits that undo these or, where the file cannot be written, the file to download."""
        edits = self._checked(edits)
        # A caller that goes away must not leave the file changed and the assistant as it was.
        return await asyncio.shield(self._apply(edits))

    async def _apply(self, edits: list[Lesson]) -> dict[str, Any]:
        async with self._one_at_a_time:
            path, old = lessons_path(self._catalog), await self._read()
            name = path.name if path else "lessons.yml"
            text = _written(_edited(old, edits), as_json=name.lower().endswith(".json"))
            if path is None or self.obstacle():
                return {"download": {"name": name, "text": text}}
            previous = await asyncio.to_thread(_swap, path, text.encode())
            try:
                await self._runtime.reload()
            except TurnoutError:
                await asyncio.to_thread(_swap, path, previous)
                raise
            earlier = {one.text: one for one in _listed(old)}
            return {"undo": [earlier.get(edit.text, replace(edit, remove=True)) for edit in edits]}

    async def _read(self) -> Lessons:
        path, limit = lessons_path(self._catalog), self._catalog.config.limits.spec_bytes
        return await asyncio.to_thread(read_lessons, path, limit) if path else Lessons()

    def _checked(self, edits: Sequence[Lesson]) -> list[Lesson]:
        """Of two edits to one text, the later stands."""
        tools, checked = self._catalog.tools, {}
        for edit in edits:
            self._runtime.intake.check_text(edit.text)
            if not edit.remove:
                if len(edit.text) > LONGEST_LESSON:
                    raise RequestError(f"a lesson has at most {LONGEST_LESSON} characters; keep only the request")
                if edit.tool is not None and edit.tool not in tools:
                    raise RequestError(f"there is no tool {edit.tool[:256]!r}{suggest(edit.tool[:256], tools)}")
                edit = replace(edit, text=self._runtime.parts.journal.masks.value(" ".join(edit.text.split())))
            checked[edit.text] = edit
        return list(checked.values())


def _listed(lessons: Lessons) -> Iterator[Lesson]:
    yield from (Lesson(example.text, tool) for tool, examples in lessons.examples.items() for example in examples)
    yield from (Lesson(text, None) for text in lessons.no_tool)


def _labelled(catalog: Catalog) -> Iterator[Lesson]:
    examples = {tool.id: list(tool.examples) for tool in catalog.tools.values()}
    return _listed(Lessons.model_construct(examples=examples, no_tool=catalog.config.routing.no_tool))


async def _nearest(router: Router, edits: Sequence[Lesson], others: list[Lesson]) -> list[Lesson]:
    if len(others) <= _CHECKED:
        return others
    texts, share = [one.text for one in others], max(_CHECKED // len(edits), 1)
    places = [place for edit in edits[:_CHECKED] for place in await router.closest(edit.text, texts, share)]
    return [others[place] for place in dict.fromkeys(places)]


def _edited(lessons: Lessons, edits: Sequence[Lesson]) -> Lessons:
    """A text stands in one place only, so a second lesson on it replaces the first."""
    texts = {edit.text for edit in edits}
    examples = {tool: [one for one in each if one.text not in texts] for tool, each in lessons.examples.items()}
    no_tool = [text for text in lessons.no_tool if text not in texts]
    for edit in (edit for edit in edits if not edit.remove):
        if edit.tool is None:
            no_tool.append(edit.text)
        else:
            examples.setdefault(edit.tool, []).append(Example(text=edit.text))
    return Lessons(examples={tool: each for tool, each in examples.items() if each}, no_tool=no_tool)


def _taught(catalog: Catalog, known: list[Lesson], edits: Sequence[Lesson]) -> Catalog:
    """The catalog that a reload would give."""
    texts = {edit.text for edit in edits}
    gone = {one for one in known if one.text in texts}
    new, tools = _edited(Lessons(), edits), dict(catalog.tools)
    for tool_id in {*new.examples, *(one.tool for one in gone if one.tool)} & tools.keys():
        kept = {one.text: one for one in tools[tool_id].examples if Lesson(one.text, tool_id) not in gone}
        added = [one for one in new.examples.get(tool_id, ()) if one.text not in kept]
        tools[tool_id] = replace(tools[tool_id], examples=(*kept.values(), *added))
    no_tool = [text for text in catalog.config.routing.no_tool if Lesson(text, None) not in gone]
    routing = catalog.config.routing.model_copy(update={"no_tool": list(dict.fromkeys([*no_tool, *new.no_tool]))})
    return replace(catalog, tools=tools, config=catalog.config.model_copy(update={"routing": routing}))


def _written(lessons: Lessons, *, as_json: bool) -> str:
    examples = {
        tool: [one.text if one.arguments is None else one.model_dump() for one in each]
        for tool, each in lessons.examples.items()
    }
    document = {"examples": examples, "no_tool": lessons.no_tool}
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n" if as_json else _HEADING + as_yaml(document)


def _swap(path: Path, content: bytes | None) -> bytes | None:
    """Replaces the file in one step, and returns what it held. None stands for no file."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.new")
    try:
        previous = path.read_bytes() if path.exists() else None
        if content is None:
            path.unlink()
            return previous
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise RequestError(f"{path.name} could not be written: {error.strerror}") from error
    return previous
