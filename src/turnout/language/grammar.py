"""Rules that rewrite runs of symbols, such as `month n` into `date`.

A rule's pattern is a regular expression whose letters are symbols. `n` matches any variant of that kind, `n.word` one
variant, and `n:5` one value. `n=hour` names the symbol for the rule's function; otherwise its kind does.
No pattern repeats without a bound, so each rule takes linear time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from itertools import accumulate

import regex

from turnout.language.symbols import Symbol

_SYMBOL = regex.compile(r"(?P<kind>[a-z]+)(?:\.(?P<variant>[a-z]+))?(?::(?P<value>[\w-]+))?(?:=(?P<name>[a-z]+))?")


@dataclass(frozen=True, slots=True)
class Found:
    """One match of a rule."""

    symbols: Sequence[Symbol]
    named: dict[str, Symbol]
    text: str
    now: datetime

    def __contains__(self, name: str) -> bool:
        return name in self.named

    def __getitem__(self, name: str) -> Symbol:
        return self.named[name]

    def number(self, name: str, default: int = 0) -> int:
        return int(self.named[name].text) if name in self.named else default


# What replaces the match, or None to leave it. A symbol with no span takes that of the match.
Rewrite = Callable[[Found], Sequence[Symbol] | None]
Rule = tuple[str, Rewrite]


def becomes(kind: str, text: str = "") -> Rewrite:
    return lambda found: [Symbol(kind, text)]


def renamed(kind: str) -> Rewrite:
    """Gives the match's last symbol another kind, and the span of the whole match."""
    return lambda found: [found.symbols[-1]._replace(kind=kind, end=0)]


class Grammar:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.possible = lru_cache(1 << 10)(self._possible)

    def _possible(self, kinds: str) -> list[int]:
        """The numbers of the rules that lack no kind of symbol, last first. Skipping the rest is most of the speed."""
        return [number for number, (pattern, _) in enumerate(self.rules) if _needs(pattern).match(kinds)][::-1]


def rewrite(symbols: list[Symbol], grammar: Grammar, text: str, now: datetime) -> list[Symbol]:
    """Applies each rule, in order, to the whole message."""
    sentence, places = _spell(symbols)
    waiting = list(grammar.possible(_kinds(symbols)))
    while waiting:
        number = waiting.pop()
        pattern, replace = grammar.rules[number]
        rewritten: list[Symbol] = []
        done = 0
        for match in _compile(pattern).finditer(sentence):
            first, stop = places[match.start()], places[match.end()]
            named = {name: symbols[places[match.start(name)]] for name, got in match.groupdict().items() if got}
            replacement = replace(Found(symbols[first:stop], named, text, now))
            if replacement is not None:
                start, end = symbols[first].start, symbols[stop - 1].end
                rewritten += symbols[done:first]
                rewritten += [new if new.end else new._replace(start=start, end=end) for new in replacement]
                done = stop
        if done:
            symbols = rewritten + symbols[done:]
            sentence, places = _spell(symbols)
            waiting = [later for later in grammar.possible(_kinds(symbols)) if later > number]
    return symbols


def _kinds(symbols: Sequence[Symbol]) -> str:
    return "".join(sorted({f"<{symbol.kind.partition('.')[0]}>" for symbol in symbols}))


@cache
def _needs(pattern: str) -> regex.Pattern[str]:
    """The pattern without order: each symbol only asks that its kind is present, and nothing has to be absent."""
    unordered = regex.sub(r"\(\?<?!", "(?:|", pattern).replace("(?<=", "(?:").replace("$", "")
    return regex.compile("".join(_SYMBOL.sub(r"(?:(?=.*<\g<kind>>))", unordered).split()))


def _spell(symbols: Sequence[Symbol]) -> tuple[str, dict[int, int]]:
    """The text that patterns search, and the index of the symbol at each of its offsets."""
    spelled = [f"<{symbol.kind}:{symbol.text}>" for symbol in symbols]
    offsets = accumulate(map(len, spelled), initial=0)
    return "".join(spelled), {offset: index for index, offset in enumerate(offsets)}


@cache
def _compile(pattern: str) -> regex.Pattern[str]:
    return regex.compile("".join(_SYMBOL.sub(_expand, pattern).split()))


def _expand(symbol: regex.Match[str]) -> str:
    variant = rf"\.{symbol['variant']}" if symbol["variant"] else r"(?:\.\w+)?"
    value = symbol["value"] or "[^>]*"
    return f"(?P<{symbol['name'] or symbol['kind']}><{symbol['kind']}{variant}:{value}>)"
