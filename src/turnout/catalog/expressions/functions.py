"""The functions that one evaluation of a rewritten expression calls, and the limits on its work."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import regex
from pydantic_core import to_jsonable_python

# An expression runs on the event loop, so each of these keeps it to a fraction of a second.
MAX_WALKED = 10_000  # Items that all of its macros visit, between them.
MAX_VALUES = 100_000  # Values that it reads or builds.
MAX_CPU_SECONDS = 0.5  # For what the counts cannot see, such as a search of one list for each item of another.
MAX_PATTERN_CHARS = 100_000  # With its counted repeats written out, as compiling does before any timeout applies.
_COUNTED_REPEAT = regex.compile(r"([)\s]?)\{\s*(\d[\d\s]*)")
_CHARS_A_VALUE = 20
_DECIMALS = 8  # Finer than any currency, and coarse enough that 0.1 + 0.2 is 0.3.
_EXACT_FLOATS = 2**53  # A greater whole number is an id, which would lose its last digits as a fraction.
_CEL_INTEGERS = 2**63


class ExpressionError(Exception):
    """Its message never holds a value, since facts are not for the person or the model to see."""


class Evaluation:
    def __init__(self, zone: tzinfo) -> None:
        self.overrun: str | None = None
        """The limit that was passed. Whatever the expression then gives is void."""
        self.fault: str | None = None
        """Why a function failed last. CEL goes on if the rest of an `&&` or `||` settles the answer."""
        self._zone = zone
        self._walked = self._values = 0
        self._deadline = time.thread_time() + MAX_CPU_SECONDS
        self._gathered: defaultdict[int, list[Any]] = defaultdict(list)

    def function(self, name: str) -> Callable[..., Any]:
        """The method behind a name that the rewriting wrote, which is the method's with `_` before it."""
        method = getattr(self, name.removeprefix("_"))

        def guarded(*arguments: Any) -> Any:
            try:
                return method(*arguments)
            except ExpressionError as error:
                self.fault = str(error)
            except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError, regex.error):
                self.fault = f"{name.strip('_')}() was given a value that it cannot take"
            raise ExpressionError(self.fault)  # The library logs this, so it must not be the error that has the value.

        return guarded

    def value(self, value: Any) -> Any:
        """A JSON value as an expression sees it, counted against the limit."""
        self._values += 1 + (len(value) // _CHARS_A_VALUE if isinstance(value, str | bytes) else 0)
        if self._values > MAX_VALUES:
            self.overrun = f"it reads or builds more than {MAX_VALUES:,} values"
            raise ExpressionError(self.overrun)
        if isinstance(value, dict):
            return {key: self.value(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(part) for part in value]
        if isinstance(value, int) and not isinstance(value, bool):
            return float(value) if abs(value) < _EXACT_FLOATS else value if abs(value) < _CEL_INTEGERS else str(value)
        if isinstance(value, float) and not math.isfinite(value):
            raise ExpressionError("a number in it is not finite, as after a division by zero")
        return self.local(value) if isinstance(value, datetime) else value

    def exact(self, result: Any) -> Any:
        return self.value(round(result, _DECIMALS) if isinstance(result, float) else result)

    def step(self) -> bool:
        """Whether a macro may visit one more item."""
        self._walked += 1
        if self._walked > MAX_WALKED:
            self.overrun = f"its macros walk more than {MAX_WALKED:,} items"
        elif time.thread_time() > self._deadline:
            self.overrun = f"it takes more than {MAX_CPU_SECONDS} seconds"
        return self.overrun is None

    def begin(self, macro: int) -> bool:
        self._gathered[macro].clear()
        return True

    def gather(self, macro: int, item: Any) -> bool:
        self._gathered[macro].append(self.value(item))
        return True

    def gathered(self, macro: int, _walked: bool) -> list[Any]:
        return self._gathered.pop(macro)

    def key(self, value: Any) -> Any:
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def remainder(self, dividend: float, divisor: float) -> float:
        # Rounded as a quotient, or 0.3 % 0.1 would be 0.1.
        return dividend - divisor * math.trunc(round(dividend / divisor, _DECIMALS))

    def size(self, value: Any) -> float:
        """The library counts a text's bytes, which are two for each Arabic letter."""
        return float(len(value))

    def timestamp(self, value: Any) -> Any:
        if isinstance(value, float):
            return self.local(datetime.fromtimestamp(value, self._zone))
        return self.local(value if isinstance(value, datetime) else datetime.fromisoformat(value.strip().upper()))

    def local(self, moment: Any, zone: str | None = None) -> Any:
        """The library reads a time's hour and day at its offset, and takes only fixed offsets."""
        if not isinstance(moment, datetime):
            return moment
        aware = moment if moment.tzinfo else moment.replace(tzinfo=self._zone)
        there = aware.astimezone(self._zone if zone is None else ZoneInfo(zone))
        return there.replace(tzinfo=timezone(there.utcoffset()))  # type: ignore[arg-type]

    def matches(self, text: str, pattern: str) -> bool:
        """The library's own search cannot be stopped, and takes many seconds for some patterns."""
        if _written_out(pattern) > MAX_PATTERN_CHARS:
            self.overrun = f"a pattern in it comes to more than {MAX_PATTERN_CHARS:,} characters with its repeats"
            return False
        try:
            return bool(regex.search(pattern, text, timeout=max(self._deadline - time.thread_time(), 0)))
        except TimeoutError:
            self.overrun = f"it takes more than {MAX_CPU_SECONDS} seconds"
            return False

    def sum(self, numbers: list[float]) -> Any:
        return self.exact(math.fsum(numbers))

    def min(self, *values: Any) -> Any:
        return min(*values)

    def max(self, *values: Any) -> Any:
        return max(*values)

    def lower(self, text: str) -> str:
        return text.lower()

    def upper(self, text: str) -> str:
        return text.upper()

    def trim(self, text: str) -> str:
        return text.strip()


def _written_out(pattern: str) -> int:
    """An upper bound: any repeated group is taken to hold all the rest."""
    size, longest_run = len(pattern), 1
    for after_group, digits in _COUNTED_REPEAT.findall(pattern):
        count = max(int("".join(digits.split())), 1)
        size, longest_run = (size * count, longest_run) if after_group else (size, max(longest_run, count))
        if size > MAX_PATTERN_CHARS:
            break
    return size * longest_run


def as_json(value: Any) -> Any:
    """An expression's result as a tool's argument: whole numbers are integers again, and times are text."""
    if isinstance(value, dict):
        return {str(key): as_json(part) for key, part in value.items()}
    if isinstance(value, list):
        return [as_json(part) for part in value]
    return int(value) if isinstance(value, float) and value.is_integer() else to_jsonable_python(value, fallback=str)
