"""The names by which a person asks for a service: on a chip, or after an `@`."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass

import regex

from turnout.catalog.services import ServiceConfig
from turnout.errors import ConfigError
from turnout.language.text import COMMAS, QUESTION_MARKS, SEMICOLONS, normalize

# A link is matched only to be stepped over. Arabic writes "and" against the next word, so a lone waw is no address.
_LINK_OR_AT = regex.compile(
    r"(?:://|\bwww\.|\w\.[a-z]{2,24}(?::\d{1,5})?[/?#])\S*"
    r"|(?:(?<![\w@])|(?<=\b\N{ARABIC LETTER WAW}))(?P<at>@)(?=\S)",
    regex.IGNORECASE,
)
# "@salons", "@salon-offers" and "@salon.example" all go on past "salon".
_HANDLE_END = regex.compile(r"(?<=\S)(?![\w@]|[-.]\w)")
_WORD_BREAK = regex.compile(r"[\s_]+|(?<=[\p{Ll}\d])(?=\p{Lu})")
_CLOSING = frozenset(f".:!)]\r\n{COMMAS}{SEMICOLONS}{QUESTION_MARKS}")
_MARKS_PER_LETTER = 3  # Room for the diacritics and tatweel that normalising takes out.


@dataclass(frozen=True, slots=True)
class Handle:
    handle: str
    service: str
    description: str


@dataclass(frozen=True, slots=True)
class Mention:
    service: str
    start: int
    end: int


class Handles:
    def __init__(self, services: Mapping[str, ServiceConfig]) -> None:
        self._handles: dict[str, Handle] = {}
        for name, service in services.items():
            for spelling in (name, _WORD_BREAK.sub("-", name).lower(), *service.aliases):
                handle = Handle(spelling.strip().removeprefix("@"), name, service.description)
                owner = self._handles.setdefault(_key(spelling), handle).service
                if owner != name:
                    raise ConfigError(f"services.{name}: the handle {spelling!r} also belongs to the service {owner!r}")
        self._handles.pop("", None)
        self._reach = _MARKS_PER_LETTER * max(map(len, self._handles), default=0)
        self._most_words = max((len(key.split()) for key in self._handles), default=0)

    def resolve(self, handles: Iterable[str]) -> list[str]:
        found = (self._handles.get(_key(handle)) for handle in handles)
        return list(dict.fromkeys(handle.service for handle in found if handle))

    def mentions(self, text: str) -> list[Mention]:
        found: list[Mention] = []
        for match in _LINK_OR_AT.finditer(text) if "@" in text else ():
            inside_last = found and match.start() < found[-1].end
            if match["at"] and not inside_last and (mention := self._longest(text, match.start())):
                found.append(mention)
        return found

    def complete(self, prefix: str, permitted: Container[str]) -> list[Handle]:
        """For each permitted service, the first of its handles that starts so."""
        typed = _key(prefix)
        found: dict[str, Handle] = {}
        for key, handle in self._handles.items():
            if key.startswith(typed) and handle.service in permitted:
                found.setdefault(handle.service, handle)
        return sorted(found.values(), key=lambda handle: _key(handle.handle))

    def _longest(self, text: str, at: int) -> Mention | None:
        longest = None
        for spelling in self._spellings(text, at + 1):
            if handle := self._handles.get(_key(spelling)):
                longest = Mention(handle.service, at, at + 1 + len(spelling))
        return longest

    def _spellings(self, text: str, start: int) -> Iterator[str]:
        """What follows an `@`, up to each place where a handle could end."""
        window = text[start : start + self._reach + 2].partition("\n")[0]
        for end in _HANDLE_END.finditer(window):
            spelling = window[: end.start()]
            if len(spelling) > self._reach or len(spelling.split()) > self._most_words or "@" in spelling:
                return
            yield spelling


def without_mentions(text: str, mentions: list[Mention]) -> str:
    """Closes the gaps that the mentions leave, and touches no other white space."""
    if not mentions:
        return text
    kept = [text[: mentions[0].start]]
    starts = [mention.start for mention in mentions[1:]]
    for mention, next_start in zip(mentions, [*starts, len(text)], strict=True):
        before, after = kept[-1], text[mention.end : next_start]
        if not before or before[-1].isspace() or before[-1] in "([":
            after = after.lstrip(" \t")
        ends_phrase = after[:1] in _CLOSING or (not after and next_start == len(text))
        if ends_phrase:
            kept[-1] = before.rstrip(" \t")
        if after:
            kept.append(after)
    return "".join(kept)


def _key(handle: str) -> str:
    return " ".join(normalize(handle).split()).removeprefix("@")
