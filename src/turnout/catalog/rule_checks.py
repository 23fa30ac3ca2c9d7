"""Finds mistakes in a catalog's facts and rules, each under the key where it stands."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from turnout.catalog.catalog import Catalog, Tool
from turnout.catalog.expressions import ExpressionError, compile_expression
from turnout.catalog.mistakes import suggest
from turnout.catalog.rulebook import facts_in
from turnout.catalog.services import ToolConfig

_SENDER_FIELDS = ("id", "roles")


@dataclass(frozen=True, slots=True)
class _Written:
    key: str
    source: str
    facts: Collection[str]
    """Those that it may read."""
    condition: str | None = None
    """The rule's `when`, which is checked before it."""


def broken_rules(catalog: Catalog) -> Iterator[str]:
    """What is refused at load."""
    for _, config, where in _with_rules(catalog):
        for written in _expressions(config):
            for mistake in _mistakes(written, config):
                yield f"{where}.{written.key}: {mistake}"
        for name, fact in config.facts.items():
            source = catalog.tools.get(fact.tool)
            if source is None:
                yield f"{where}.facts.{name}: there is no tool {fact.tool!r}{suggest(fact.tool, catalog.tools)}"
            elif source.effect != "read":
                yield f"{where}.facts.{name}: {fact.tool!r} writes; a fact must only read"


def misspelt_arguments(catalog: Catalog) -> Iterator[str]:
    """Errors for `turnout check`. They load, so that a change in one imported tool stops only that tool's calls."""
    for tool, config, where in _with_rules(catalog):
        for written in _expressions(config):
            for path in dict.fromkeys(read.path for read in compile_expression(written.source).reads.values()):
                mistakes: Iterable[str] = _unknown_argument(path[1:], tool) if path[0] == "args" else ()
                yield from (f"{where}.{written.key}: {mistake}" for mistake in mistakes)
        for name, fact in config.facts.items():
            mistakes = _misfits(fact.arguments, catalog.tools[fact.tool])
            yield from (f"{where}.facts.{name}.arguments: {mistake}" for mistake in mistakes)


def doubtful_rules(catalog: Catalog) -> Iterator[str]:
    """What loads, and is likely to go wrong: warnings for `turnout check`."""
    roles = {
        *(catalog.config.roles or ()),
        *(role for each in catalog.config.operators.values() for role in each.roles),
    }
    for tool, config, where in _with_rules(catalog):
        used: set[str] = set()
        for written in _expressions(config):
            used.update(facts_in(compile_expression(written.source), written.facts))
            for name in _unguarded(written, tool):
                yield (
                    f"{where}.{written.key}: {name!r} is optional, and a call without it cannot be checked; "
                    f"require it, or test has(args.{name}) first"
                )
        yield from (f"{where}.facts.{name}: no rule uses it" for name in config.facts if name not in used)
        for number, rule in enumerate(config.rules):
            if rule.require and not rule.reason:
                yield f"{where}.rules.{number}: has no 'reason', so the person will not hear why"
            if rule.approval and roles and rule.approval not in roles:
                hint = suggest(rule.approval, roles)
                yield f"{where}.rules.{number}.approval: {rule.approval!r} is not among the roles{hint}"


def _with_rules(catalog: Catalog) -> Iterator[tuple[Tool, ToolConfig, str]]:
    for tool in catalog.tools.values():
        config = catalog.targets[tool.id].config
        if config.rules or config.facts:
            yield tool, config, f"services.{tool.service}.tools.{tool.id}"


def _expressions(config: ToolConfig) -> Iterator[_Written]:
    names = list(config.facts)
    for place, (name, fact) in enumerate(config.facts.items()):
        for argument, source in fact.arguments.items():
            yield _Written(f"facts.{name}.arguments.{argument}", source, names[:place])
    for number, rule in enumerate(config.rules):
        if rule.when:
            yield _Written(f"rules.{number}.when", rule.when, names)
        if rule.require:
            yield _Written(f"rules.{number}.require", rule.require, names, rule.when)


def _mistakes(written: _Written, config: ToolConfig) -> Iterator[str]:
    try:
        expression = compile_expression(written.source)
    except ExpressionError as error:
        yield str(error)
        return
    for variable, *fields in dict.fromkeys(read.path for read in expression.reads.values()):
        if not fields:
            continue
        name = fields[0]
        if variable == "facts" and name in config.facts and name not in written.facts:
            yield f"a fact may use only those before it, and {name!r} is not"
        elif variable == "facts" and name not in config.facts:
            yield f"there is no fact {name!r}{suggest(name, config.facts)}"
        elif variable == "sender" and name not in _SENDER_FIELDS:
            yield f"sender has no {name!r}{suggest(name, _SENDER_FIELDS)}"
        elif variable == "now":
            yield f"now has no {name!r}; use a method such as now.getHours()"


def _unknown_argument(fields: Sequence[str], tool: Tool) -> Iterator[str]:
    schema = tool.input
    for name in fields:
        known = schema.get("properties")
        if not known or schema.get("additionalProperties"):  # It takes any name, or has yet to be given its function.
            return
        if name not in known:
            yield f"there is no argument {name!r}{suggest(name, known)}"
            return
        schema = known[name] if isinstance(known[name], dict) else {}


def _misfits(arguments: Collection[str], source: Tool) -> Iterator[str]:
    for name in arguments:
        yield from (f"in {source.id!r}, {mistake}" for mistake in _unknown_argument([name], source))
    yield from (f"{source.id!r} needs {name!r}" for name in source.input.get("required", ()) if name not in arguments)


def _unguarded(written: _Written, tool: Tool) -> list[str]:
    """The optional arguments that it reads without asking whether they are there."""
    sources = filter(None, (written.source, written.condition))
    every = [read for source in sources for read in compile_expression(source).reads.values()]
    safe = {*tool.input.get("required", ()), *(read.path[-1] for read in every if read.wants == "has")}
    own = (read.path for read in compile_expression(written.source).reads.values())
    names = dict.fromkeys(path[1] for path in own if path[0] == "args" and len(path) > 1)
    return [name for name in names if name not in safe and name in tool.input["properties"]]
