"""Cases to route, read from JSON Lines or from a spreadsheet's CSV."""

import csv
import io
import json
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from turnout.catalog import Catalog
from turnout.catalog.mistakes import describe, suggest
from turnout.errors import Code, RequestError

_OTHER_NAMES = {"tool": "tools", "expected": "tools", "expected_tool": "tools", "language": "lang"}
_JSON_COLUMNS = ("arguments", "optional_arguments", "history")
_SEPARATORS = ",;\t|"
_FENCE = re.compile(r"^[ \t]*(?:```+|~~~+)[\w ]*$", re.MULTILINE)
_NAMES_MESSAGE = re.compile(r'(?:^|[,;\t|{]) *"?message"? *(?:$|[,;\t|:])', re.MULTILINE | re.IGNORECASE)


def _names(value: object) -> object:
    if not isinstance(value, str):
        return value
    if value.startswith("["):
        return json.loads(value)
    return [name.strip() for name in re.split(r"[|,;\n]", value) if name.strip()]


def _choices(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _iso_moment(value: object) -> object:
    try:
        return datetime.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"{value!r} is not in the form 2027-01-31T09:00+03:00") from None


Names = Annotated[list[str], BeforeValidator(_names)]
Accepted = dict[str, Annotated[list[Any], BeforeValidator(_choices)]]
"""For each argument, the values that count as right."""


class EarlierTurn(BaseModel):
    role: Annotated[Literal["user", "assistant", "system"], BeforeValidator(_folded)]
    text: str | None = None
    tool: str | None = None
    services: Names | None = None


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: int | str
    message: str
    lang: Annotated[str, BeforeValidator(_folded)] | None = None
    now: Annotated[datetime | None, BeforeValidator(_iso_moment)] = None
    history: list[EarlierTurn] = Field(default_factory=list)
    candidates: Names | None = None
    permitted: Names | None = None
    chips: Names = Field(default_factory=list)
    parent_services: Names = Field(default_factory=list)

    tools: Names | None = None
    """The right answers; empty when no tool fits, and None when the case does not say."""
    all: bool = False
    arguments: Accepted | None = None
    optional_arguments: Accepted = Field(default_factory=dict)


def read_cases(path: Path, catalog: Catalog, *, labelled: bool) -> list[Case]:
    """With `labelled`, every case must say what it expects, in terms of this catalog."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise RequestError(f"{path}: cannot be read: {error.strerror}") from error
    except UnicodeError as error:
        raise RequestError(f"{path}: not readable as text; save it as UTF-8 (in a spreadsheet, CSV UTF-8)") from error
    text = _inside_fences(text)
    is_table = path.suffix.lower() in (".csv", ".tsv")
    cases: list[Case] = []
    try:
        for line, fields in _table_rows(text) if is_table else _json_lines(text):
            cases.append(_build_case(line, {"id": len(cases) + 1} | fields, catalog, labelled))
    except RequestError as error:
        raise RequestError(f"{path}: {error.message}", error.code) from None
    if labelled and not cases:
        raise RequestError(f"{path}: holds no cases")
    return cases


def check_message(text: str, catalog: Catalog) -> None:
    limit = catalog.config.limits.message_bytes
    if not text.strip():
        raise RequestError("the message is empty", Code.MESSAGE_EMPTY)
    try:
        size = len(text.encode())
    except UnicodeError:
        raise RequestError("the message is not valid Unicode") from None
    if size > limit:
        raise RequestError(f"the message is longer than {limit:,} bytes (limits.message_bytes)", Code.MESSAGE_TOO_LONG)


def _build_case(line: int, fields: dict[str, Any], catalog: Catalog, labelled: bool) -> Case:
    try:
        case = Case.model_validate(fields)
        check_message(case.message, catalog)
        if labelled:
            _check_answer(case, catalog)
    except ValidationError as error:
        raise RequestError(f"line {line}: {'; '.join(describe(error, Case))}") from None
    except RequestError as error:
        raise RequestError(f"line {line}: {error.message}", error.code) from None
    return case


def _check_answer(case: Case, catalog: Catalog) -> None:
    if case.tools is None:
        raise RequestError("tools: is required: the ids of the right tools, or nothing when none fits")
    for verb, tool_ids in (("expects", case.tools), ("permits", case.candidates or ())):
        for tool_id in tool_ids:
            if tool_id not in catalog.tools:
                raise RequestError(f"{verb} the unknown tool {tool_id!r}{suggest(tool_id, catalog.tools)}")
    for name in case.permitted or ():
        if name not in catalog.services and name not in catalog.tools:
            raise RequestError(f"permits the unknown service {name!r}{suggest(name, catalog.services)}")


def _inside_fences(text: str) -> str:
    """Cases that were pasted from a chat stand between Markdown fences. The lines keep their numbers."""
    fences = list(_FENCE.finditer(text))
    if not fences:
        return text
    if _NAMES_MESSAGE.search(text, 0, fences[0].start()):
        # The cases began before it, so it is part of a quoted message, unless it ends the file.
        return text if text[fences[-1].end() :].strip() else text[: fences[-1].start()]
    start, end = fences[0].end(), fences[-1].start() if len(fences) > 1 else len(text)
    return "\n" * text.count("\n", 0, start) + text[start:end]


def _json_lines(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and not re.search(r"[{}\[]", lines[0][1]):
        del lines[0]  # A title.
    for number, line in lines:
        fields = _parse_json(line, f"line {number}")
        if not isinstance(fields, dict):
            raise RequestError(f'line {number}: expected one case a line, such as {{"message": "hello", "tools": []}}')
        named = {_field_name(key): value for key, value in fields.items()}
        if "tools" in named and named["tools"] is None:
            named["tools"] = []
        yield number, {key: value for key, value in named.items() if value is not None}


def _table_rows(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    lines = io.StringIO(text).readlines()
    start, separator, header = _find_header(lines)
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row[len(header) :]):
                raise RequestError(f"line {number}: more cells than columns; quote a text that holds {separator!r}")
            if any(cell.strip() for cell in row):
                yield number, _row_fields(header, row, number)
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise RequestError(f"line {number}: not valid CSV: {error}") from None


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The first line that has a `message` column: its number, its separator and its columns."""
    for number, line in enumerate(lines, 1):
        if "message" not in line.lower() or len(line) > csv.field_size_limit():
            continue
        for separator in _SEPARATORS:
            header = [_field_name(cell) for cell in next(csv.reader([line], delimiter=separator))]
            if "message" in header:
                if repeated := [name for name in Case.model_fields if header.count(name) > 1]:
                    raise RequestError(f"line {number}: two columns stand for {repeated[0]!r}")
                return number, separator, header
    raise RequestError("no row names the columns; expected at least 'message' and 'tools'")


def _row_fields(header: list[str], row: list[str], number: int) -> dict[str, Any]:
    cells = {name: cell.strip() for name, cell in zip(header, row, strict=False) if cell.strip()}
    fields: dict[str, Any] = {"tools": []} if "tools" in header else {}
    for name, cell in cells.items():
        fields[name] = _parse_json(cell, f"line {number}: {name}") if name in _JSON_COLUMNS else cell
    return fields


def _field_name(written: str) -> str:
    name = "_".join(written.strip().strip('"').lower().replace("-", " ").split())
    return _OTHER_NAMES.get(name, name)


def _parse_json(text: str, where: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise RequestError(f"{where}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise RequestError(f"{where}: not valid JSON: too deep, or a number is too long") from None
