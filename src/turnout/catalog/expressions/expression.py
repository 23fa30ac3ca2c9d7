"""Compiles an expression once, and evaluates it with no I/O. The library is imported with the first one."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from turnout.catalog.expressions.functions import Evaluation, ExpressionError, as_json
from turnout.catalog.expressions.rewriting import TOO_DEEP, Read, Rewriting
from turnout.catalog.sensitive import REDACTED, is_sensitive

if TYPE_CHECKING:
    import cel

MAX_CHARS = 2_000  # A longer condition is several rules, each of which deserves its own reason.
_SHOWN_CHARS, _SHOWN_ITEMS = 200, 10
_ABSENT = object()

# A function that fails is an everyday outcome, which the verdict reports. The library would also print it.
logging.getLogger("cel").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Expression:
    source: str
    reads: Mapping[str, Read]
    _program: "cel.Program"
    _functions: tuple[str, ...]

    def evaluate(self, variables: Mapping[str, Any]) -> Any:
        """The result as JSON. `variables["now"]` is in the zone that times with no offset are read in."""
        import cel

        evaluation = Evaluation(variables["now"].tzinfo or UTC)
        values: dict[str, Any] = {}
        try:
            for name, read in self.reads.items():
                if (value := _read(read, variables)) is not _ABSENT:
                    values[name] = evaluation.value(value)
            functions = {name: evaluation.function(name) for name in self._functions}
            result = self._program.execute(cel.Context(values, functions))
        except ExpressionError:
            raise
        except Exception as error:  # The library's own messages quote values.
            raise ExpressionError(evaluation.overrun or evaluation.fault or self._cause(error, variables)) from None
        if evaluation.overrun:
            raise ExpressionError(evaluation.overrun)
        return as_json(result)

    def holds(self, variables: Mapping[str, Any]) -> bool:
        result = self.evaluate(variables)
        if not isinstance(result, bool):
            raise ExpressionError("it gives neither true nor false")
        return result

    def values_read(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        """For the trace: short, and with no credential."""
        paths = dict.fromkeys(read.path for read in self.reads.values())
        return {".".join(path): _shown(path, _at(path, variables)) for path in paths}

    def _cause(self, error: Exception, variables: Mapping[str, Any]) -> str:
        if isinstance(error, TypeError):
            return "it compares or combines values of different types"
        if isinstance(error, LookupError):
            return "it reads a field or an item that is not there"
        absent = (read.path for read in self.reads.values() if _read(read, variables) is _ABSENT)
        return next((f"{'.'.join(path)} has no value" for path in absent), "a function in it failed")


@lru_cache(maxsize=8192)
def compile_expression(source: str) -> Expression:
    """Raises ExpressionError for a syntax error, or a variable or function that there is not."""
    import cel

    if len(source) > MAX_CHARS:
        raise ExpressionError(f"it is longer than {MAX_CHARS:,} characters; split it into several rules")
    try:
        cel.compile(source)
    except ValueError as error:
        raise ExpressionError(f"it is not valid CEL. {error}") from None
    rewritten = Rewriting(source)
    try:
        program = cel.compile(rewritten.source)
    except ValueError:
        raise ExpressionError(TOO_DEEP) from None
    ours = tuple(name for name in program.functions() if name.startswith("_") and name[1:].isalpha())
    return Expression(source, rewritten.reads, program, ours)


def _at(path: tuple[str, ...], value: Any) -> Any:
    for name in path:
        value = value.get(name, _ABSENT) if isinstance(value, Mapping) else _ABSENT
    return value


def _read(read: Read, variables: Mapping[str, Any]) -> Any:
    if read.wants == "has":
        record = _at(read.path[:-1], variables)
        return read.path[-1] in record if isinstance(record, Mapping) else _ABSENT
    value = _at(read.path, variables)
    if read.wants == "size":
        return len(value) if isinstance(value, str | list | tuple | dict) else _ABSENT
    return value


def _shown(path: tuple[str, ...], value: Any) -> Any:
    if any(map(is_sensitive, path)):
        return REDACTED
    if value is _ABSENT:
        return "(absent)"
    if isinstance(value, dict):
        return f"({len(value)} fields)"
    if isinstance(value, list | tuple):
        short = len(value) <= _SHOWN_ITEMS
        return [_shown((), item) for item in value] if short and path else f"({len(value)} items)"
    return value[:_SHOWN_CHARS] if isinstance(value, str) else as_json(value)
