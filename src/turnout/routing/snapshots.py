"""Keeps the arrays of a large index in a file, so that a restart reads them instead of building them."""

import hashlib
import logging
import os
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from turnout.routing.encoder.cache import cache_folder
from turnout.routing.lexical import Tables

logger = logging.getLogger(__name__)

_KEPT = 8  # Files, of up to some hundred megabytes. Enough for a few catalogs, each before and after an edit.


def remembered(identity: object, build: Callable[[], Tables]) -> Tables:
    """What `build` gives, which must depend on nothing but `identity` and Turnout's own code."""
    try:
        digest = hashlib.sha256(_code() + msgspec.msgpack.encode(identity)).hexdigest()
    except (UnicodeError, TypeError, OverflowError):  # A schema that was written in Python may hold anything.
        return build()
    path = cache_folder() / "indexes" / f"{digest[:32]}.npz"
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        return dict(np.load(file))
    tables = build()
    try:
        _save(tables, path)
    except OSError as error:
        logger.warning("Cannot write %s (%s), so the next start builds the index again.", path, error.strerror)
    return tables


def _save(tables: Tables, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        np.savez(draft := Path(folder, path.name), allow_pickle=False, **tables)
        draft.replace(path)
    with suppress(FileNotFoundError):  # Another process is clearing up too.
        for old in sorted(path.parent.glob("*.npz"), key=os.path.getmtime)[:-_KEPT]:
            old.unlink()


@cache
def _code() -> bytes:
    """Changes with any word list, stemmer or weight that an index is built with."""
    package = Path(__file__).parents[1]
    files = [path for name in ("language", "routing") for path in (package / name).rglob("*.*")]
    return b"".join(hashlib.sha256(path.read_bytes()).digest() for path in sorted(files) if path.suffix != ".pyc")
