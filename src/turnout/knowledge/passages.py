"""Cuts a document into passages, each short enough to quote and under one heading."""

import math
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePath

from turnout.knowledge.blocks import LOWEST_HEADING, Block
from turnout.language.text import QUESTION_MARKS
from turnout.language.words import spell_out

QUOTE_CHARS = 600  # About a phone's screen.
_HEADING_CHARS = 150  # What is longer is a paragraph in large type.
_OWN_SUBJECT = 200  # Characters. Two paragraphs this long are about different things, even under one heading.
# A full stop after one or two letters, or before a small letter, ends an abbreviation.
_SENTENCE_END = re.compile(rf"(?:(?<=[^\s.]{{3}}\.)|(?<=[!{QUESTION_MARKS}])|(?<=[.!?][\"”)])) (?![a-z])|\n")


@dataclass(frozen=True, slots=True)
class Passage:
    document: str
    """The file's path, as its pattern matched it."""
    headings: tuple[str, ...]
    """Those above it, outermost first. Without any, the file's name."""
    text: str
    quote: str
    """The text, with as many of the sentences around it as there is room for."""

    def as_source(self) -> dict[str, str]:
        return {"document": self.document, "title": self.headings[-1], "passage": self.quote}


def split(document: str, blocks: Iterable[Block]) -> Iterator[Passage]:
    name = spell_out(PurePath(document).stem)
    for headings, section in _sections(blocks):
        for text, quote in _cut(section):
            yield Passage(document, headings or (name,), text, quote)


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[tuple[str, ...], list[Block]]]:
    above: list[Block] = []
    section: list[Block] = []
    for block in chain(*map(_with_questions_as_headings, blocks), [Block("heading", "", -1)]):
        if block.kind != "heading" or len(block.text) > _HEADING_CHARS:
            section.append(block)
            continue
        if not section and above and above[-1].level == LOWEST_HEADING:
            section = [above.pop()]  # It headed nothing, so it was a line of text after all.
        if section:
            yield tuple(dict.fromkeys(heading.text for heading in above)), section
        above, section = [*(heading for heading in above if heading.level < block.level), block], []


def _with_questions_as_headings(block: Block) -> Iterator[Block]:
    """A FAQ often marks its questions in no other way than by a line of their own."""
    if block.kind != "paragraph":
        yield block
        return
    parts = re.split(rf"(?m)^([^.\n]{{1,{_HEADING_CHARS}}}[{QUESTION_MARKS}])$", block.text)
    for place, part in enumerate(parts):
        if part.strip():
            yield Block("heading" if place % 2 else "paragraph", part.strip())


def _cut(section: list[Block]) -> Iterator[tuple[str, str]]:
    """Whole blocks go together while they fit. A list that runs over repeats the line that led into it."""
    held: list[str] = []
    lead_in = ""
    for block in section:
        is_item = block.kind == "item"
        size = sum(len(text) + 1 for text in held)
        turns_away = not is_item and min(size, len(block.text)) > _OWN_SUBJECT
        if held and (size + len(block.text) > QUOTE_CHARS or turns_away):
            carried = [lead_in] if lead_in and is_item and len(lead_in) + len(block.text) < QUOTE_CHARS else []
            if held != carried:
                yield "\n".join(held), "\n".join(held)
            held = carried
        if len(block.text) > QUOTE_CHARS:
            yield from _cut_paragraph(block.text)
        else:
            held.append(block.text)
        if not is_item:
            lead_in = block.text if len(block.text) <= _HEADING_CHARS else ""
    if held:
        yield "\n".join(held), "\n".join(held)


def _cut_paragraph(text: str) -> Iterator[tuple[str, str]]:
    """Into parts of about equal length, between sentences."""
    parts = [part for sentence in sentences(text) for part in _within_a_quote(sentence)]
    even = len(text) / math.ceil(len(text) / QUOTE_CHARS)

    def joined(start: int, end: int) -> str:
        return " ".join(parts[start:end])

    start = 0
    while start < len(parts):
        end = start + 1
        while end < len(parts) and len(joined(start, end + 1)) <= QUOTE_CHARS:
            if len(joined(start, end)) + len(parts[end]) / 2 > even:
                break
            end += 1
        # The sentence before often names what this one calls "it".
        first = start - (start > 0 and len(joined(start - 1, end)) <= QUOTE_CHARS)
        last = end + (len(joined(first, end + 1)) <= QUOTE_CHARS)
        yield joined(start, end), joined(first, last)
        start = end


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _within_a_quote(sentence: str) -> list[str]:
    if len(sentence) <= QUOTE_CHARS:
        return [sentence]
    return textwrap.wrap(sentence, QUOTE_CHARS // 2, break_on_hyphens=False)
