"""Names for tools and arguments that every provider accepts.

OpenAI allows a tool 64 letters, digits, underscores and dashes, and Gemini wants a letter or an underscore first.
Gemini allows an argument the same without dashes, which Anthropic's rule also takes. A name depends on nothing but the
original, so it is the same after a restart and on every worker.
"""

import hashlib
import re
from functools import lru_cache

_MAX_CHARS = 64
_TOOL = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
_ARGUMENT = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_OTHER = re.compile(r"[^A-Za-z0-9]+")
_MARK = "___"  # Only hashed names hold it, so they cannot meet a name that was left readable.


@lru_cache(maxsize=4096)
def tool_name(tool_id: str) -> str:
    """`crm.find` becomes `crm__find`. An id that cannot be written back that way ends in a hash."""
    name = tool_id.replace(".", "__")
    if _TOOL.fullmatch(name) and "__" not in tool_id and _MARK not in name:
        return name
    return _hashed(tool_id)


def argument_name(name: str) -> str:
    return name if _ARGUMENT.fullmatch(name) else _hashed(name)


def _hashed(original: str) -> str:
    suffix = _MARK + hashlib.sha256(original.encode(errors="replace")).hexdigest()[:10]
    # The end of a qualified name says most about it.
    readable = _OTHER.sub("_", original)[len(suffix) - _MAX_CHARS :].lstrip("0123456789_").rstrip("_")
    return readable + suffix
