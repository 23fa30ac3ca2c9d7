"""Finds the tools that a message names by their ids."""

import re
from collections import defaultdict
from collections.abc import Iterable

_NAME = re.compile(r"(?P<quote>[`'\"“‘«]?)(?P<name>\w+(?:[./:-]\w+)*)")
_NOT_A_WORD = re.compile(r"[_./:-]|[a-z][A-Z]")
_MOST_SHARING = 3  # A last part that more ids share than this, such as `list_items`, names none of them.


class ToolNames:
    def __init__(self, tool_ids: Iterable[str]) -> None:
        self._ids: dict[str, list[str]] = defaultdict(list)
        for tool_id in tool_ids:
            for spelling in {tool_id, tool_id.partition(".")[2] or tool_id}:
                self._ids[spelling.casefold()].append(tool_id)

    def named_in(self, text: str) -> list[str]:
        """An id that is written as an ordinary word, such as `weather`, counts only in quotes."""
        names = (match["name"] for match in _NAME.finditer(text) if match["quote"] or _NOT_A_WORD.search(match["name"]))
        found = (self._ids.get(name.casefold(), []) for name in names)
        return list(dict.fromkeys(tool_id for ids in found if len(ids) <= _MOST_SHARING for tool_id in ids))
