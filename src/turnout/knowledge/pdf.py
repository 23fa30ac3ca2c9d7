"""Reads a PDF into blocks. It holds only glyphs and their places, so lines and their order are worked out here."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.utils import decode_text

from turnout.knowledge.blocks import LOWEST_HEADING, Block
from turnout.knowledge.reading_order import in_reading_order, with_paired_brackets

# In heights of the font.
_SAME_LINE = 0.6  # Superscripts and Arabic marks stray this far from the baseline.
_WORD_GAP = 0.15  # Narrower than any space, and wider than kerning.
_CELL_GAP = 1.5  # Wider than a space in justified text.
_PARAGRAPH_GAP = 1.3  # Times the document's usual step from line to line.
_HEADING_SIZE = 1.12  # Times the size of the body text.
_FULL_LINE = 0.8  # Of the page's widest line. A shorter one was ended by its writer, not by the margin.
_LIST_MARK = re.compile(r"(?:[-*•◦▪●–\uf0b7]\s*|(?=\d{1,2}[.)]\s))")
_PAGE_NUMBER = re.compile(r"\W*\d+(?:\s*/\s*\d+)?\W*")


@dataclass(frozen=True, slots=True)
class _Glyph:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    baseline: float
    size: float
    bold: bool
    width: float
    """As a share of the page's widest line."""


def read_pdf(data: bytes) -> list[Block]:
    pages = _without_margins([_lines(glyphs) for glyphs in _pages(data)])
    lines = [line for page in pages for line in page]
    if not lines:
        return []
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    body = letters.most_common(1)[0][0]
    larger = sorted((size for size in letters if size > body * _HEADING_SIZE), reverse=True)
    steps = [one.baseline - other.baseline for one, other in pairwise(lines) if one.width > _FULL_LINE]
    step = min((step for step in steps if step >= body), default=body)

    blocks: list[Block] = []
    for before, line in pairwise([replace(lines[0], width=0), *lines]):
        near = before.baseline - line.baseline < _PARAGRAPH_GAP * step * line.size / body
        wraps = near and before.width > _FULL_LINE and (before.size, before.bold) == (line.size, line.bold)
        if mark := line.size not in larger and _LIST_MARK.match(line.text):
            blocks.append(Block("item", "- " * bool(mark[0]) + line.text[mark.end() :]))
        elif " | " in line.text:
            blocks.append(Block("item", f"- {line.text}"))
        elif wraps:
            blocks[-1] = replace(blocks[-1], text=f"{blocks[-1].text} {line.text}")
        elif line.size in larger:
            blocks.append(Block("heading", line.text, min(larger.index(line.size) + 1, LOWEST_HEADING)))
        else:
            blocks.append(Block("heading" if line.bold and line.width < _FULL_LINE else "paragraph", line.text))
    return [replace(block, text=with_paired_brackets(block.text)) for block in blocks]


def _pages(data: bytes) -> Iterator[list[_Glyph]]:
    resources = PDFResourceManager()
    for page in PDFPage.get_pages(io.BytesIO(data)):
        collector = _GlyphCollector(resources)
        PDFPageInterpreter(resources, collector).process_page(page)
        yield collector.glyphs


class _GlyphCollector(PDFPageAggregator):
    """Glyphs in the order of drawing. Where several make up one letter, the file names it as their ActualText."""

    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.glyphs: list[_Glyph] = []
        self._spans: list[tuple[int, object]] = []

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        self._spans.append((len(self.glyphs), props.get("ActualText") if isinstance(props, dict) else None))

    def end_tag(self) -> None:
        start, actual = self._spans.pop() if self._spans else (0, None)
        if isinstance(actual, bytes) and (parts := self.glyphs[start:]):
            widest = max(parts, key=lambda glyph: glyph.right - glyph.left)
            spacing = [glyph for glyph in parts if glyph.right > glyph.left] or parts
            left, right = min(glyph.left for glyph in spacing), max(glyph.right for glyph in spacing)
            self.glyphs[start:] = [replace(widest, text=decode_text(actual), left=left, right=right)]

    def render_char(self, *arguments: Any, **options: Any) -> float:
        advance = super().render_char(*arguments, **options)
        char = self.cur_item._objs.pop()  # Where the base class has just put it.
        if isinstance(char, LTChar) and char.upright:
            bold = "bold" in str(char.fontname).lower()
            self.glyphs.append(_Glyph(char.get_text(), char.x0, char.x1, char.matrix[5], char.size, bold))
        return advance

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        return ""


def _lines(glyphs: list[_Glyph]) -> list[_Line]:
    """In the order of drawing, which follows columns where the height on the page would not."""
    rows: list[list[_Glyph]] = []
    for glyph in glyphs:
        # A vowel mark is placed by eye, so it cannot be told which letter it belongs to.
        if glyph.text and all(map(unicodedata.combining, glyph.text)):
            continue
        if not rows or abs(glyph.baseline - rows[-1][0].baseline) > _SAME_LINE * glyph.size:
            rows.append([])
        rows[-1].append(glyph)
    rows = [sorted(row, key=lambda glyph: glyph.left) for row in rows if any(glyph.text.strip() for glyph in row)]
    widest = max((row[-1].right - row[0].left for row in rows), default=0) or 1
    return [_line(row, widest) for row in rows]


def _line(row: list[_Glyph], widest: float) -> _Line:
    seen, reach = [], row[0].left
    for glyph in row:
        gap = (glyph.left - reach) / (glyph.size or 1)
        seen += [" | "] if gap > _CELL_GAP else [" "] if gap > _WORD_GAP else []
        seen.append(_plain_letters(glyph.text))
        reach = max(reach, glyph.right)
    text = re.sub(r"^(\W|\d{1,2}[.)]) \| ", r"\1 ", " ".join(in_reading_order(seen).split()))
    inked = [glyph for glyph in row if glyph.text.strip()]
    size = Counter(round(glyph.size, 1) for glyph in inked).most_common(1)[0][0]
    return _Line(text, inked[0].baseline, size, all(glyph.bold for glyph in inked), (reach - row[0].left) / widest)


def _plain_letters(text: str) -> str:
    """Ligatures, and the shapes that Arabic letters take in a word, become ordinary letters."""
    return "".join(unicodedata.normalize("NFKC", char) if char >= "\ufb00" else char for char in text)


def _without_margins(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drops page numbers, and the header or footer that most pages repeat."""

    def mark(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.baseline)

    edges = [{*sorted(page, key=lambda line: line.baseline)[:: max(len(page) - 1, 1)]} for page in pages]
    repeats = Counter(mark(line) for lines in edges for line in lines)
    often = max(len(pages) / 2, 2)
    return [
        [
            line
            for line in page
            if line not in edge or not (repeats[mark(line)] > often or _PAGE_NUMBER.fullmatch(line.text))
        ]
        for page, edge in zip(pages, edges, strict=True)
    ]
