"""Reads HTML into blocks, and Markdown and plain text by way of HTML."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from turnout.knowledge.blocks import LOWEST_HEADING, Block

_HEADINGS = {"title": 0, **{f"h{n}": n for n in range(1, 7)}, **dict.fromkeys(["summary", "caption"], LOWEST_HEADING)}
_UNSEEN = {"script", "style", "nav", "template", "noscript", "svg", "select", "iframe", "del", "s"}
_EMPTY = {"br", "hr", "img", "input", "meta", "link", "source", "wbr", "col", "area", "base", "embed", "track"}
_BREAKS = {"p", "div", "section", "article", "main", "header", "footer", "aside", "blockquote", "pre", "address"}
_BREAKS |= {"details", "figure", "dl", "dt", "dd", "hr", "body", "form"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w+:.*?\n)---[ \t]*\n", re.DOTALL)
_TITLE = re.compile(r"^title:[ \t]*[\"']?(.+?)[\"']?[ \t]*$", re.MULTILINE)
# A line this long was broken by the editor's margin, and a shorter one by its writer.
_WRAPPED = re.compile(r"(?<=[^\n]{60})(?<![.!?:\N{ARABIC QUESTION MARK}])\n(?=[^\W\d])")
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_PLAIN = MarkdownIt("zero", {"breaks": True}).enable(["list", "heading", "lheading", "newline"])


def read_html(text: str) -> list[Block]:
    reader = _HtmlReader()
    reader.feed(text)
    reader.close()
    return reader.blocks


def read_markdown(text: str) -> list[Block]:
    front = _FRONT_MATTER.match(text)
    titles = [Block("heading", title, 0) for title in _TITLE.findall(front[1])] if front else []
    return titles + read_html(_MARKDOWN.render(text[front.end() if front else 0 :]))


def read_text(text: str) -> list[Block]:
    blocks = read_html(_PLAIN.render(_WRAPPED.sub(" ", text)))
    return [Block("heading", block.text) if _is_bare_line(block) else block for block in blocks]


def _is_bare_line(block: Block) -> bool:
    """Plain text has no marks for a heading, which is then a few words on their own."""
    return block.kind == "paragraph" and bool(re.fullmatch(r"[^\W\d]+(?:[ &'/-]+[^\W\d]+){0,5}", block.text))


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._only_bold = True
        self._bold = 0
        self._unseen: list[str] = []
        self._heading: int | None = None
        self._link = ""
        self._lists: list[int | None] = []  # The last number of each open list; None for bullets.
        self._marker = ""
        self._columns: list[str] = []
        self._cells: list[str] | None = None
        self._names_columns = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if self._unseen:
            self._unseen += [tag] * (tag == self._unseen[0])
        elif tag in _UNSEEN or "hidden" in given or _HIDING_STYLE.search(given.get("style") or ""):
            self._unseen += [tag] * (tag not in _EMPTY)
        elif tag == "br":
            self._text.append("\n")
        elif tag in ("b", "strong"):
            self._bold += 1
        elif tag == "a":
            self._link = given.get("href") or ""
        elif tag in ("td", "th"):
            self._end_cell()
            self._cells = [*(self._cells or ()), ""]
            self._names_columns &= tag == "th"
        elif tag in ("table", "tr"):
            self._end_row()
            self._columns = [] if tag == "table" else self._columns
        elif tag in ("ul", "ol"):
            self._end_block()
            start = given.get("start") or ""
            self._lists.append(None if tag == "ul" else int(start) - 1 if start.isdecimal() else 0)
        elif tag == "li":
            self._end_block()
            self._marker = "- "
            if self._lists and (last := self._lists[-1]) is not None:
                self._lists[-1], self._marker = last + 1, f"{last + 1}. "
        elif tag in _BREAKS or tag in _HEADINGS:
            self._end_block()
            self._heading = _HEADINGS.get(tag, self._heading)

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            del self._unseen[len(self._unseen) - (tag == self._unseen[0]) :]
        elif tag in ("b", "strong"):
            self._bold = max(self._bold - 1, 0)
        elif tag == "a":
            # "See this form" is no use in a chat without its address.
            if self._link.startswith(("http://", "https://")) and self._link not in "".join(self._text[-2:]):
                self._text.append(f" ({self._link})" * (self._heading is None))
            self._link = ""
        elif tag in ("table", "tr"):
            self._end_row()
        elif tag in _BREAKS or tag in _HEADINGS or tag in ("ul", "ol", "li"):
            self._end_block()
            self._heading = None if tag in _HEADINGS else self._heading
            del self._lists[len(self._lists) - (tag in ("ul", "ol")) :]

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(re.sub(r"\s+", " ", data))
            self._only_bold &= bool(self._bold) or not data.strip()

    def close(self) -> None:
        super().close()
        self._end_row()

    def _take_text(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self._text).split("\n"))
        self._text, self._only_bold = [], True
        return "\n".join(filter(None, lines))

    def _end_block(self) -> None:
        if self._cells is not None:
            self._text.append(" ")
            return
        bold, text = self._only_bold, self._take_text()
        if not text:
            return
        if self._heading is not None:
            self.blocks.append(Block("heading", text, self._heading))
        elif self._marker or self._lists:
            self.blocks.append(Block("item", self._marker + text))
        else:
            self.blocks.append(Block("heading" if bold and not text.endswith((".", "!")) else "paragraph", text))
        self._marker = ""

    def _end_cell(self) -> None:
        if self._cells:
            self._cells[-1] = self._take_text().replace("\n", " ")
        else:
            self._end_block()
            self._names_columns = True

    def _end_row(self) -> None:
        """Each cell is said with its column's name, so that a row can be quoted without the table."""
        self._end_cell()
        cells, self._cells = self._cells or [], None
        if cells and self._names_columns:
            self._columns = cells
        elif any(cells):
            names = self._columns if len(self._columns) == len(cells) else [""] * len(cells)
            said = [f"{name}: {cell}" if name else cell for name, cell in zip(names, cells, strict=True) if cell]
            self.blocks.append(Block("item", "- " + " | ".join(said)))
