"""The tools that Turnout itself gives a model. They are answered inside the decider, and are no entries of `calls`."""

import re
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_ai.tools import ToolDefinition
from pydantic_core import to_json

from turnout.catalog import Tool
from turnout.deciders.model.history import RESULT_CHARS
from turnout.deciders.model.memos import OwnCall
from turnout.deciders.model.results import reference, whole_result
from turnout.deciders.protocol import Context
from turnout.models.names import tool_name
from turnout.models.own_tools import FIND_TOOLS, HAND_OFF, RECALL, definition, found_result
from turnout.records import Message, Step, Turn

_AROUND = 400  # Characters on each side of a match: about one record.


class OwnTools:
    """For one decision. `offer` grows as the model searches."""

    def __init__(self, context: Context, offer: Sequence[Tool], *, cut: bool) -> None:
        self._context = context
        self.offer = list(offer)
        self.hands_off = False
        wanted = {FIND_TOOLS: context.find_tools, HAND_OFF: context.may_hand_off, RECALL: cut or context.whole_history}
        # A tool of the application's keeps its name.
        self._kinds = {f"turnout_{kind}" if kind in context.tools else kind: kind for kind in wanted if wanted[kind]}

    def __contains__(self, name: str) -> bool:
        return name in self._kinds

    def definitions(self) -> list[ToolDefinition]:
        return [definition(kind, name) for name, kind in self._kinds.items()]

    async def answer(self, name: str, arguments: dict[str, Any], *, alone: bool) -> OwnCall:
        """`alone`: the model called none of the application's tools in the same answer."""
        kind = self._kinds[name]
        known = definition(kind, name).parameters_json_schema["properties"]
        arguments = {key: value for key, value in arguments.items() if key in known and value is not None}
        result: Any
        if kind == FIND_TOOLS:
            result = await self._find(arguments.get("query"))
        elif kind == RECALL:
            result = await self._recall(arguments)
        else:
            self.hands_off = alone
            result = {"error": "Not done. Call this alone, once your other calls have their results."}
        return OwnCall(id=secrets.token_hex(5)[:9], name=name, arguments=arguments, result=to_json(result).decode())

    async def _find(self, query: Any) -> dict[str, Any]:
        if not (isinstance(query, str) and query.strip() and self._context.find_tools):
            return {"error": "Give `query`: a few words on what the tool should do."}
        found = await self._context.find_tools(query)
        self.offer += [tool for tool in found if tool not in self.offer]
        return found_result([tool_name(tool.id) for tool in found])

    async def _recall(self, arguments: dict[str, Any]) -> dict[str, Any]:
        context = self._context
        earlier = await context.whole_history() if context.whole_history else context.history
        turns = [*earlier, Turn(context.entries)]
        if wanted := arguments.get("result"):
            steps = (entry for turn in turns for entry in turn.entries if isinstance(entry, Step))
            results = [call for step in steps for call in step.calls if reference(call) == wanted]
            if not results:
                return {"error": "No result has this name. Leave `result` out to search the whole conversation."}
            text = whole_result(results[-1])
        else:
            text = "\n".join(_lines(turns))
        offset = arguments.get("offset")
        start = max(int(offset), 0) if isinstance(offset, int | float) else 0
        if words := str(arguments.get("words", "")).strip():
            return _matches(text, words, start)
        end = start + RESULT_CHARS
        return {"text": text[start:end]} | ({"next_offset": end} if end < len(text) else {})


def _lines(turns: Sequence[Turn]) -> Iterator[str]:
    for turn in turns:
        for entry in turn.entries:
            if isinstance(entry, Message):
                about = [one.described() for one in entry.attachments]
                yield " ".join([f"person, {entry.sent_at:%Y-%m-%d}:", to_json(entry.text).decode(), *about])
            else:
                for call in entry.calls:
                    yield f"{tool_name(call.tool)}({to_json(call.arguments).decode()}): {whole_result(call)}"
        if turn.reply:
            yield f"assistant: {to_json(turn.reply).decode()}"


def _matches(text: str, words: str, start: int) -> dict[str, Any]:
    """Passages round the words as a phrase or, if that is nowhere, round any of them."""
    pattern = re.compile(re.escape(words), re.IGNORECASE)
    if not pattern.search(text):
        pattern = re.compile("|".join(map(re.escape, words.split())), re.IGNORECASE)
    passages: list[dict[str, Any]] = []
    while found := pattern.search(text, start):
        if len(passages) * 2 * _AROUND >= RESULT_CHARS:
            return {"passages": passages, "next_offset": start}
        begins, start = max(found.start() - _AROUND, 0), found.end() + _AROUND // 2
        passages.append({"offset": begins, "text": text[begins : found.end() + _AROUND]})
    return {"passages": passages}
