"""Finds the files that a service's `documents` name, and reads them into passages."""

import glob
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from turnout.catalog import Catalog
from turnout.errors import ConfigError, needs_extra
from turnout.knowledge.blocks import Block
from turnout.knowledge.markup import read_html, read_markdown, read_text
from turnout.knowledge.passages import Passage, split

MAX_PASSAGES = 50_000  # For one service: some 10,000 pages, whose vectors take 2 GB of the cache.
_TEXT_READERS: dict[str, Callable[[str], list[Block]]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".txt": read_text,
    ".html": read_html,
    ".htm": read_html,
}
_SUFFIXES = (*_TEXT_READERS, ".pdf")


def read_passages(catalog: Catalog, service: str) -> list[Passage]:
    """Every passage of the service's documents. One that several files repeat is kept once."""
    where = f"services.{service}.documents"
    files: dict[Path, str] = {}
    for pattern in catalog.services[service].documents:
        if not (matched := _matches(pattern, catalog.folder)):
            raise ConfigError(f"{where}: {pattern!r} matches no Markdown, text, HTML or PDF file in {catalog.folder}")
        for name in matched:
            files.setdefault((catalog.folder / name).resolve(), name)

    passages: dict[object, Passage] = {}
    for path, name in files.items():
        try:
            found = list(islice(split(name, _read(path, catalog.config.limits.document_bytes)), MAX_PASSAGES + 1))
        except ConfigError as error:
            raise ConfigError(f"{where}: {name}: {error.message}", error.code) from error
        for passage in found:
            passages.setdefault((passage.headings, passage.text), passage)
        if len(passages) > MAX_PASSAGES:
            raise ConfigError(f"{where}: with {name}, they hold more than {MAX_PASSAGES:,} passages")
    if not passages:
        raise ConfigError(f"{where}: there is no text under the headings of {', '.join(islice(files.values(), 3))}")
    return list(passages.values())


def _matches(pattern: str, folder: Path) -> list[str]:
    """A file that is named outright must be readable. A folder or a glob passes over other kinds of file."""
    if (folder / pattern).is_file():
        return [Path(pattern).as_posix()]
    return sorted(Path(name).as_posix() for name in _walk(pattern, folder) if name.lower().endswith(_SUFFIXES))


def _walk(pattern: str, folder: Path) -> Iterator[str]:
    # Unlike Path.glob, this takes an absolute pattern and leaves hidden files out.
    is_folder = (folder / pattern).is_dir()
    for name in glob.iglob(glob.escape(pattern) if is_folder else pattern, root_dir=folder, recursive=True):  # noqa: PTH207
        inside = glob.iglob(f"{glob.escape(name)}/**", root_dir=folder, recursive=True)  # noqa: PTH207
        found = inside if (folder / name).is_dir() else [name]
        yield from (name for name in found if not (folder / name).is_dir())


def _read(path: Path, max_bytes: int) -> list[Block]:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise ConfigError(f"only these kinds of file can be read: {', '.join(_SUFFIXES)}")
    try:
        if path.stat().st_size > max_bytes:
            raise ConfigError(f"larger than {max_bytes:,} bytes (limits.document_bytes)")
        if suffix == ".pdf":
            return _read_pdf(path.read_bytes())
        text = path.read_text(encoding="utf-8-sig")
        if "\0" in text:  # UTF-16 without its mark, or not text at all.
            raise UnicodeError
        return _TEXT_READERS[suffix](text.replace("\N{NO-BREAK SPACE}", " "))  # After "##", it would hide a heading.
    except OSError as error:
        raise ConfigError(f"cannot be read: {error.strerror}") from error
    except UnicodeError as error:
        raise ConfigError("not readable as text; save it as UTF-8") from error


def _read_pdf(data: bytes) -> list[Block]:
    with needs_extra("pdf", "Reading a PDF"):
        from turnout.knowledge.pdf import read_pdf
    try:
        blocks = read_pdf(data)
    except Exception as error:  # A damaged file raises nearly anything.
        raise ConfigError(f"not a readable PDF, or one that needs a password ({type(error).__name__})") from error
    if not blocks:
        raise ConfigError("the PDF holds no text; if it is a scan, run it through OCR first")
    return blocks
