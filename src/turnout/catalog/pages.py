"""Whether an answer is one page of several, and how to ask for the next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from turnout.catalog.paths import value_at

# The field names that APIs commonly use, in lower case and without separators.
_HOLDERS = re.compile(r"meta(data)?|paging|pagination|page(info)?|links|cursors?|responsemetadata")
_FLAGS = re.compile(r"has(more|next)(pages?|items|results)?|more(available|results)")
NEXT_FIELDS = re.compile(r"(odata)?next(page)?(page|cursor|token|offset|link|uri|url|number)|continuationtoken")
_PAGE_COUNTS = ("totalpages", "pagecount", "lastpage", "pages")
_PAGE_NUMBERS = ("page", "currentpage", "pagenumber")
_LINK = re.compile(r"(https?://|/)\S*\?(\S*)")


@dataclass(frozen=True, slots=True)
class Paging:
    """A tool's `pages`, with what its schema says of that argument."""

    param: str
    next: str | None = None
    counts_items: bool = False
    first: int = 1
    as_text: bool = False

    def following(self, arguments: Mapping[str, Any], result: Any) -> dict[str, Any] | None:
        """The arguments that ask for the page after this result, or None if it is the last."""
        value = self._stated(result) if self.next else self._counted(arguments.get(self.param, self.first), result)
        if value is None or str(value) == str(arguments.get(self.param)):
            return None
        if self.as_text:
            value = str(value)
        elif isinstance(value, str) and value.isdecimal():
            value = int(value)
        return {**arguments, self.param: value}

    def _stated(self, result: Any) -> str | int | None:
        value = value_at(result, self.next or "")
        if isinstance(value, str) and (link := _LINK.fullmatch(value)):
            value = parse_qs(link[2]).get(self.param, [None])[0]
        is_value = isinstance(value, str | int) and not isinstance(value, bool) and value != ""
        return value if is_value and _flag(_paging_fields(result)) is not False else None

    def _counted(self, current: Any, result: Any) -> int | None:
        count = _longest_list(result)
        if not count or not str(current).isdecimal() or says_more(result) is False:
            return None
        return int(current) + (count if self.counts_items else 1)


def says_more(result: Any) -> bool | None:
    """Whether the answer itself says that more follows. None if it says neither."""
    fields = _paging_fields(result)
    if (flag := _flag(fields)) is not None:
        return flag
    if marks := [value for name, value in fields.items() if NEXT_FIELDS.fullmatch(name)]:
        return any(marks)
    # A bare `next` may as well be the next appointment, so only a link counts.
    if "next" in fields and (fields["next"] is None or _LINK.fullmatch(str(fields["next"]))):
        return fields["next"] is not None
    page, pages = (next((fields[n] for n in names if n in fields), None) for names in (_PAGE_NUMBERS, _PAGE_COUNTS))
    return page < pages if isinstance(page, int) and isinstance(pages, int) and page > 0 else None


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _flag(fields: Mapping[str, Any]) -> bool | None:
    return next((value for name, value in fields.items() if isinstance(value, bool) and _FLAGS.fullmatch(name)), None)


def _paging_fields(result: Any) -> dict[str, Any]:
    """The fields that stand beside a list, and those within `meta` and the like."""
    if not isinstance(result, dict) or _longest_list(result) is None:
        return {}
    fields: dict[str, Any] = {}
    holders = [result]
    for holder in holders:
        for name, value in holder.items():
            if isinstance(value, dict) and _HOLDERS.fullmatch(folded(name)):
                holders.append(value)
            else:
                fields.setdefault(folded(name), value)
    return fields


def _longest_list(result: Any, depth: int = 2) -> int | None:
    if isinstance(result, dict) and depth:
        return max((n for value in result.values() if (n := _longest_list(value, depth - 1)) is not None), default=None)
    return len(result) if isinstance(result, list) else None
