"""Rewrites an expression, which the library has found well formed, into the CEL that is run.

The library has no mixed arithmetic and no limit on its work, and it copies a whole record to read one field. So numbers
become fractions, macros count their steps, and each path such as `facts.order.total` becomes one variable.
"""

import re
from dataclasses import dataclass
from typing import Literal

from turnout.catalog.expressions.functions import ExpressionError
from turnout.catalog.mistakes import suggest

VARIABLES = ("args", "facts", "sender", "now")
TOO_DEEP = "it is nested too deeply; split it into several rules"

_TOKEN = re.compile(
    r"""//[^\n]*
    | (?P<text>[bB]?[rR](?:\"{3}.*?\"{3}|'{3}.*?'{3}|"[^"]*"|'[^']*')
        | [bB]?(?P<quote>\"{3}|'{3}|"|')(?:\\.|[^\\])*?(?P=quote))
    | (?P<fraction>\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)
    | (?P<whole>0x[0-9a-fA-F]+|\d+)[uU]?
    | (?P<name>\w+)
    | (?P<sign>[<>=!]=|&&|\|\||\S)""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_TEXT = re.compile(r"""(["'])([^"'\\]*)\1""")
_DURATION = re.compile(r"-?(?:\d+(?:\.\d+)?(?:h|ms|m|s|us|ns))+")
_CONNECTIVES = ("<", "<=", ">", ">=", "==", "!=", "in", "&&", "||", "?")
_CONSTANTS = ("true", "false", "null", "bool", "double", "string", "list", "map", "null_type")
_MACROS = ("all", "exists", "exists_one", "filter", "map")
_GETTERS = ("FullYear", "Month", "Date", "DayOfMonth", "DayOfWeek", "DayOfYear", "Hours", "Minutes", "Seconds")
_EITHER = {name: f"_{name}({{}})" for name in ("size", "matches", "sum", "min", "max")}
_FUNCTIONS = _EITHER | {name: f"{name}({{}})" for name in ("has", "double", "string", "duration", "type", "dyn")}
_FUNCTIONS |= {"timestamp": "_timestamp({})", "int": "_value(int({}))", "uint": "_value(uint({}))"}
_METHODS = _EITHER | {"lowerAscii": "_lower({})", "upperAscii": "_upper({})", "trim": "_trim({})"}
_METHODS |= {f"get{part}": f"double(_local({{}}).get{part}())" for part in (*_GETTERS, "Milliseconds")}
_LIBRARY_METHODS = ("contains", "startsWith", "endsWith")


@dataclass(frozen=True, slots=True)
class Read:
    """One place where an expression reads its variables."""

    path: tuple[str, ...]
    wants: Literal["value", "has", "size"] = "value"


class Rewriting:
    def __init__(self, source: str) -> None:
        self._tokens = [
            (found.lastgroup, found[found.lastgroup]) for found in _TOKEN.finditer(source) if found.lastgroup
        ]
        self._at = 0
        self._items: list[str] = []
        """The variables of the macros that are open."""
        self.reads: dict[str, Read] = {}
        """By the variable that stands for each."""
        try:
            self.source = self._expression()
        except RecursionError:
            raise ExpressionError(TOO_DEEP) from None

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self._at + ahead][1] if self._at + ahead < len(self._tokens) else ""

    def _take(self, *signs: str) -> str:
        """The next token. With `signs`, nothing unless it is one of them."""
        token = self._peek()
        if signs and token not in signs:
            return ""
        self._at += 1
        return token

    def _expression(self) -> str:
        parts = [self._sum()]
        while sign := self._take(*_CONNECTIVES, *([":"] if parts.count("?") > parts.count(":") else [])):
            parts += [sign, self._sum()]
        return " ".join(parts)

    def _sum(self) -> str:
        total = self._product()
        while sign := self._take("+", "-"):
            total = f"_exact({total} {sign} {self._product()})"
        return total

    def _product(self) -> str:
        first = product = self._operand()
        while sign := self._take("*", "/", "%"):
            factor = self._operand()
            product = f"_remainder({product}, {factor})" if sign == "%" else f"{product} {sign} {factor}"
        return first if product is first else f"_exact({product})"

    def _operand(self) -> str:
        if sign := self._take("!", "-"):
            return f"{sign}({self._operand()})"
        operand = self._primary()
        while opening := self._take(".", "["):
            if opening == "[":
                operand = self._member(operand, self._listed("]")[0])
            elif self._peek(1) != "(":
                operand = self._field(operand, self._take())
            else:
                name, _ = self._take(), self._take()
                operand = self._macro(operand, name) if name in _MACROS else self._method(operand, name)
        return operand

    def _primary(self) -> str:
        kind, token = self._tokens[self._at][0], self._take()
        if kind == "whole":
            number = int(token, 16 if "x" in token else 10)
            return f"{number}.0" if number < 2**53 else token
        if kind == "name":
            return self._function(token) if self._take("(") else self._variable(token)
        if token == "(":
            return f"({self._listed(')')[0]})"
        if token == "[":
            return f"[{', '.join(map(_counted, self._listed(']')))}]"
        if token == "{":
            parts = self._listed("}")
            entries = (f"_key({key}): {_counted(part)}" for key, part in zip(parts[::2], parts[1::2], strict=True))
            return f"{{{', '.join(entries)}}}"
        if kind == "sign":
            raise ExpressionError(f"{token!r} cannot stand here")
        return token

    def _listed(self, closing: str) -> list[str]:
        parts = []
        while not self._take(closing):
            parts.append(self._expression())
            self._take(",", ":")
        return parts

    def _variable(self, name: str) -> str:
        if name in self._items:
            return f"item_{name}"  # Apart from the names that the rewriting makes.
        if name in _CONSTANTS:
            return name
        if name not in VARIABLES:
            raise ExpressionError(
                f"there is no variable {name!r}; use {', '.join(VARIABLES)}, or put quotes round it if it is text"
            )
        variable = f"read_{len(self.reads)}"
        self.reads[variable] = Read((name,))
        return variable

    def _field(self, operand: str, name: str) -> str:
        if operand not in self.reads:
            return f"{operand}.{name}"
        self.reads[operand] = Read((*self.reads[operand].path, name))
        return operand

    def _member(self, operand: str, key: str) -> str:
        name = _PLAIN_TEXT.fullmatch(key)
        return self._field(operand, name[2]) if name and operand in self.reads else f"{operand}[_key({key})]"

    def _function(self, name: str) -> str:
        if name not in _FUNCTIONS:
            raise ExpressionError(f"there is no function {name!r}{suggest(name, _FUNCTIONS)}")
        arguments = self._listed(")")
        text = _PLAIN_TEXT.fullmatch(arguments[0]) if arguments else None
        if name == "duration" and text and not _DURATION.fullmatch(text[2]):
            raise ExpressionError(f'{text[0]} is no duration; write hours, minutes and seconds, as in "48h" or "1h30m"')
        return self._applied(name, _FUNCTIONS[name], arguments)

    def _method(self, operand: str, name: str) -> str:
        if name in _LIBRARY_METHODS:
            return f"{operand}.{name}({', '.join(self._listed(')'))})"
        if name not in _METHODS:
            raise ExpressionError(
                f"there is no method {name!r}{suggest(name, [*_METHODS, *_LIBRARY_METHODS, *_MACROS])}"
            )
        return self._applied(name, _METHODS[name], [operand, *self._listed(")")])

    def _applied(self, name: str, form: str, arguments: list[str]) -> str:
        if name in ("has", "size") and len(arguments) == 1 and (read := self.reads.get(arguments[0])):
            self.reads[arguments[0]] = Read(read.path, "has" if name == "has" else "size")
            return f"({arguments[0]})"
        return form.format(", ".join(arguments))

    def _macro(self, operand: str, name: str) -> str:
        macro, item = self._at, self._take()
        self._items.append(item)
        parts = self._listed(")") if self._take(",") else []
        self._items.pop()
        if len(parts) not in ((1, 2) if name == "map" else (1,)):
            raise ExpressionError(f"{name}() takes a name for the item and an expression, as in {name}(x, x > 0)")
        item = f"item_{item}"
        if name in ("all", "exists"):
            return f"{operand}.{name}({item}, _step() ? ({parts[0]}) : {'false' if name == 'all' else 'true'})"
        # The library's own `map` and `filter` copy all that they have gathered at every item.
        condition, kept = ["true", *parts][-2:] if name == "map" else (parts[0], item)
        walk = f"{operand}.all({item}, _step() ? (({condition}) ? _gather({macro}, {kept}) : true) : false)"
        gathered = f"_gathered({macro}, _begin({macro}) && {walk})"
        return f"(size({gathered}) == 1)" if name == "exists_one" else gathered


def _counted(part: str) -> str:
    """A list that holds a large value many times counts it each time."""
    return f"_value({part})" if "item_" in part else part
