"""Applies a tool's business rules to one call. It does no I/O: it yields each fact to read, and is sent the answer."""

from collections.abc import Collection, Generator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from turnout.catalog.base import Text
from turnout.catalog.expressions import Expression, ExpressionError, compile_expression
from turnout.catalog.services import ToolConfig
from turnout.errors import TurnoutError
from turnout.records import Sender


@dataclass(frozen=True, slots=True)
class FactRead:
    """The caller sends the tool's whole result, or throws in the `TurnoutError` that reading it raised."""

    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: Literal["allowed", "refused", "unchecked"]
    approvals: tuple[str, ...] = ()
    """The roles that must approve a call that is allowed."""
    message: str = ""
    """For the developer: which rule stopped the call. It holds no value of a fact."""
    reason: Text | None = None
    """For the person, if the rule that refused gives one."""
    trace: tuple[dict[str, Any], ...] = ()
    """Each expression that was evaluated: `{rule, expression, result, values}`, or `error` in place of `result`."""


def apply_rules(
    tool: ToolConfig, arguments: Mapping[str, Any], sender: Sender, now: datetime, *, approvals: bool = True
) -> Generator[FactRead, Any, Ruling]:
    """`now` is in the session's zone. Without `approvals`, only `require` is checked.

    The first rule that refuses or fails ends it. A fact is read once, when the first rule needs it.
    """
    facts: dict[str, Any] = {}
    variables = {
        "args": arguments,
        "facts": facts,
        "sender": {"id": sender.id, "roles": list(sender.roles)},
        "now": now,
    }
    roles: dict[str, None] = {}
    trace: list[dict[str, Any]] = []
    for number, rule in enumerate(tool.rules):
        if rule.approval and not approvals:
            continue
        try:
            if rule.when and not (yield from _holds(number, rule.when, tool, variables, trace)):
                continue
            if rule.require and not (yield from _holds(number, rule.require, tool, variables, trace)):
                return Ruling("refused", (), f"rules.{number} refused the call", rule.reason, tuple(trace))
        except ExpressionError as error:
            return Ruling("unchecked", (), f"rules.{number} could not be checked: {error}", None, tuple(trace))
        if rule.approval:
            roles[rule.approval] = None
    return Ruling("allowed", tuple(roles), trace=tuple(trace))


def facts_in(expression: Expression, declared: Collection[str]) -> list[str]:
    """Those of the declared facts that it reads. `facts[args.kind]` may read any."""
    paths = [read.path for read in expression.reads.values() if read.path[0] == "facts"]
    return [name for name in declared if any(path[1:2] in ((), (name,)) for path in paths)]


def _holds(
    number: int, source: str, tool: ToolConfig, variables: dict[str, Any], trace: list[dict[str, Any]]
) -> Generator[FactRead, Any, bool]:
    expression = compile_expression(source)
    entry: dict[str, Any] = {"rule": number, "expression": source}
    trace.append(entry)
    try:
        yield from _read_facts(facts_in(expression, tool.facts), tool, variables)
        entry["result"] = result = expression.holds(variables)
    except ExpressionError as error:
        entry["error"] = str(error)
        raise
    finally:
        entry["values"] = expression.values_read(variables)
    return result


def _read_facts(names: list[str], tool: ToolConfig, variables: dict[str, Any]) -> Generator[FactRead, Any, None]:
    declared = list(tool.facts)
    for name in names:
        if name in variables["facts"]:
            continue
        fact, arguments = tool.facts[name], {}
        for argument, source in fact.arguments.items():
            expression = compile_expression(source)
            yield from _read_facts(facts_in(expression, declared[: declared.index(name)]), tool, variables)
            arguments[argument] = expression.evaluate(variables)
        try:
            variables["facts"][name] = yield FactRead(fact.tool, arguments)
        except TurnoutError as error:  # Its message may quote the tool's answer.
            raise ExpressionError(f"the fact {name!r} could not be read ({error.code})") from None
