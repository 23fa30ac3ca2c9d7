"""Reading a YAML or JSON file into plain JSON values."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from turnout.errors import ConfigError

MAX_DEPTH = 300
MAX_MERGED = 5_000_000  # Keys that `<<` may copy in all: room for 20,000 tools, and a bound on memory.

_Parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"
_NUMBER = re.compile(r"[-+]?(?:(0|[1-9][0-9]*)|(?:\.[0-9]+|(?:0|[1-9][0-9]*)(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?)")
_CONSTANTS = dict.fromkeys(["", "~", "null", "Null", "NULL"]) | {
    spelling: value for value in (True, False) for spelling in (str(value), str(value).lower(), str(value).upper())
}
_SLIPS = {
    re.compile(r"^\W*```", re.MULTILINE): "remove the Markdown fence (```) around the text",
    re.compile(r"^ *\t", re.MULTILINE): "indent with spaces, not tabs",
    re.compile("\N{NO-BREAK SPACE}"): "there is a no-break space here; type an ordinary one",
    re.compile(r"^\s*(//|/\*)", re.MULTILINE): "JSON has no comments, and YAML's start with #",
    re.compile(r",\s*[}\]]"): "remove the comma after the last item",
    re.compile(r"[\[{][^\"'\n]{0,200}\$\{"): "within { } and [ ], a ${VARIABLE} needs quotes",
    re.compile(r"(require|when): +[!\"]"): "put single quotes around the whole expression",
}


class _Reader:
    """Builds values straight from libyaml's events, several times as fast as PyYAML's graph of nodes.

    Scalars are YAML 1.2's. Under 1.1, `17:00` is the number 1020, `no` is false and `2027-01-03` is no string.
    """

    def __init__(self, data: bytes, verbatim: Collection[str]) -> None:
        self._next = _Parser(data).get_event
        self._verbatim = verbatim
        self._anchors: dict[str, Any] = {}
        self._merged = 0

    def document(self) -> Any:
        """A `---` with nothing after it is no second document."""
        found = None
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, 0)) is not None:
                if found is not None:
                    raise _mistake("a second document starts here; remove the '---' before it", event)
                found = value
        return found

    def _value(self, event: Any, depth: int, *, as_written: bool = False, items_as_written: bool = False) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            if event.anchor not in self._anchors:
                raise _mistake(f"*{event.anchor} has no &{event.anchor} before it", event)
            return self._anchors[event.anchor]
        if depth > MAX_DEPTH:
            raise RecursionError
        if event.tag and not _is_harmless(event):
            raise _mistake(f"the tag {event.tag} is not known; put text that starts with ! in quotes", event)
        value: Any = {} if kind is yaml.MappingStartEvent else []
        if kind is yaml.ScalarEvent:
            is_text = as_written or (event.tag in ("!", _TAG + "str", _TAG + "binary") if event.tag else event.style)
            value = event.value if is_text else _scalar(event.value)
        if event.anchor:
            self._anchors[event.anchor] = value
        if kind is yaml.MappingStartEvent:
            self._fill(value, depth + 1)
        elif kind is yaml.SequenceStartEvent:
            while type(item := self._next()) is not yaml.SequenceEndEvent:
                value.append(self._value(item, depth + 1, as_written=items_as_written))
        return value

    def _fill(self, mapping: dict[str, Any], depth: int) -> None:
        inherited: dict[str, Any] = {}
        while type(event := self._next()) is not yaml.MappingEndEvent:
            key = self._value(event, depth, as_written=True)
            if not isinstance(key, str):
                raise _mistake("a key must be text; put a value that starts with { in quotes", event)
            if key in mapping:
                raise _mistake(f"the key {key!r} appears twice", event)
            as_written, items_as_written = key in self._verbatim, f"{key}[]" in self._verbatim
            value = self._value(self._next(), depth, as_written=as_written, items_as_written=items_as_written)
            if key != "<<" or getattr(event, "style", None):
                mapping[key] = value
                continue
            for source in reversed(value if isinstance(value, list) else [value]):
                if not isinstance(source, dict):
                    raise _mistake("only keys and values can be merged with <<", event)
                inherited |= source
                self._merged += len(source)
                if self._merged > MAX_MERGED:
                    raise _mistake("too large once its aliases are followed", event)
        if inherited:
            merged = inherited | mapping
            mapping.clear()
            mapping.update(merged)


def _is_harmless(event: Any) -> bool:
    """YAML drops a lone `!`. Some generators write one before quoted text, but before a rule it was meant as "not"."""
    if event.tag == "!":
        return bool(getattr(event, "style", True))
    return bool(event.tag.startswith(_TAG)) and "python/" not in event.tag


def _scalar(text: str) -> Any:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] is None or len(text) > 1000 else int(text)
    return text


def _mistake(problem: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


def read_document(path: Path, max_bytes: int, limit_name: str, *, verbatim: Collection[str] = ()) -> Any:
    """The file's content. Aliases in YAML are shared, not copied, so whoever walks it must bound the walk.

    In YAML, a scalar under one of the `verbatim` keys is the text as written, even if it looks like a number.
    `KEY[]` means the scalars in a list under that key.
    """
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > max_bytes or len(data := file.read(max_bytes + 1)) > max_bytes
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read: {error.strerror}") from error
    if too_large:
        raise ConfigError(f"{path}: larger than {max_bytes:,} bytes ({limit_name})")
    try:
        return json.loads(data) if path.suffix.lower() == ".json" else _Reader(data, verbatim).document()
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise ConfigError(f"{path}: the file is empty") from error
        raise ConfigError(
            f"{path}: line {error.lineno}: not valid JSON: {error.msg}{_hint(data, error.lineno)}"
        ) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}: line {line}: not valid YAML: {error.problem}{_hint(data, line)}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise ConfigError(f"{path}: not readable as text; save it as UTF-8") from error
    except RecursionError as error:
        raise ConfigError(f"{path}: nested too deeply") from error


def _hint(data: bytes, line: int) -> str:
    """A parser names the token that it met. This names the usual slip, on that line or the one before."""
    near = b"\n".join(data.split(b"\n", line)[max(line - 2, 0) : line]).decode(errors="replace")
    return next((f"; {hint}" for slip, hint in _SLIPS.items() if slip.search(near)), "")
