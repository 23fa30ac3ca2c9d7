"""Compares what happened with what a conversation expects."""

import json
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from turnout.catalog import Catalog
from turnout.catalog.mistakes import suggest
from turnout.conversation.results import CallSummary, Result
from turnout.evaluation.judging import same_value
from turnout.records import Call
from turnout.testing.conversations.script import Conversation, Expectation, ExpectedCall


@dataclass
class Exchange:
    """One turn as it was played."""

    action: str
    result: Result | None = None
    """None if no turn ended, as after a wait."""
    replies: list[str] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    proposed: list[Call] = field(default_factory=list)
    """With those that were held for a question, or refused."""
    approvals: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def unknown_names(conversation: Conversation, catalog: Catalog) -> Iterator[str]:
    """A misspelt tool in `results` would otherwise show only as a puzzling reply."""
    given = [conversation.results, *(turn.results for turn in conversation.turns)]
    named = [("results", tool) for results in given for tool in results]
    named += [("stubs", stub.tool) for stub in conversation.stubs]
    for key, tool in named:
        if tool not in catalog.tools:
            yield f"{key}: there is no tool {tool!r}{suggest(tool, catalog.tools)}"


def turn_differences(expect: Expectation, exchange: Exchange) -> Iterator[str]:
    result = exchange.result or Result("completed", None, "")
    status = exchange.result.status if exchange.result else None
    stated = expect.model_fields_set
    if expect.status and expect.status != status:
        yield _differs("status", expect.status, status)
    if "tool" in stated and expect.tool != result.tool:
        yield _differs("tool", expect.tool, result.tool)
    arguments = _arguments_of(result, exchange.proposed)
    for name in unequal(expect.arguments, arguments):
        yield _differs(f"arguments.{name}", expect.arguments[name], arguments.get(name))
    if "error" in stated and expect.error != (code := result.error and result.error.code):
        yield _differs("error", expect.error, code)
    if expect.missing is not None and set(expect.missing) != set(result.missing):
        yield _differs("missing", expect.missing, result.missing)
    if expect.options is not None and expect.options != (offered := [option.id for option in result.options]):
        yield _differs("options", expect.options, offered)
    if expect.sources is not None and set(expect.sources) != (quoted := {source.document for source in result.sources}):
        yield _differs("sources", expect.sources, sorted(quoted))
    if expect.approvals is not None and sorted(expect.approvals) != sorted(exchange.approvals):
        yield _differs("approvals", expect.approvals, exchange.approvals)
    reply = _as_read("\n".join(exchange.replies))
    for text in expect.reply:
        if _as_read(text) not in reply:
            yield f"reply: expected it to contain {shown(text)}"
    for text in expect.reply_lacks:
        if _as_read(text) in reply:
            yield f"reply: expected it not to contain {shown(text)}"


def write_differences(expected: Sequence[ExpectedCall], made: Sequence[Call]) -> Iterator[str]:
    for number, (wanted, call) in enumerate(zip_longest(expected, made), 1):
        alike = wanted and call and wanted.tool == call.tool
        if not alike or (wanted.arguments is not None and not same_value(wanted.arguments, call.arguments)):
            yield f"write {number}: expected {call_text(wanted)}, got {call_text(call)}"


def unequal(expected: Mapping[str, Any], given: Mapping[str, Any]) -> list[str]:
    """The expected arguments that have another value. Null stands for one that is left out."""
    return [name for name, value in expected.items() if not same_value(value, given.get(name))]


def call_text(call: Call | ExpectedCall | None) -> str:
    if call is None:
        return "none"
    return f"{call.tool}({', '.join(f'{name}={shown(value)}' for name, value in (call.arguments or {}).items())})"


def shown(value: Any) -> str:
    return "nothing" if value is None else json.dumps(value, ensure_ascii=False, default=str)


def _differs(what: str, expected: Any, got: Any) -> str:
    return f"{what}: expected {shown(expected)}, got {shown(got)}"


def _arguments_of(result: Result, proposed: Sequence[Call]) -> Mapping[str, Any]:
    """Those of the call that the turn is about, whether it asks, was refused or ran."""
    if result.confirmation and result.confirmation.tool == result.tool:
        return result.confirmation.arguments
    calls: list[Call | CallSummary] = [*proposed, *result.calls]
    return next((call.arguments for call in reversed(calls) if call.tool == result.tool), {})


def _as_read(text: str) -> str:
    """Without what a reader cannot see or would not retype: direction marks, line breaks and letter case."""
    visible = "".join(letter for letter in unicodedata.normalize("NFC", text) if unicodedata.category(letter) != "Cf")
    return " ".join(visible.casefold().split())
