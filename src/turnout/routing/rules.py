"""Rules that send a message to services by regular expression."""

import time
from collections.abc import Sequence

import regex

from turnout.catalog.routing import Rule
from turnout.errors import ConfigError
from turnout.language.text import normalize

# Processor time for all rules together. A sound expression reads the longest message in about a millisecond.
BUDGET_SECONDS = 0.1


class Rules:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = [
            (
                _compile(rule.match, f"routing.rules.{number}.match"),
                _compile(rule.unless, f"routing.rules.{number}.unless") if rule.unless else None,
                rule.services,
            )
            for number, rule in enumerate(rules)
        ]

    def apply(self, text: str, notes: list[str]) -> list[tuple[str, str]]:
        """Each service that a rule adds, with the reason. A rule that runs out of time adds only a note."""
        if not self._rules:
            return []
        spellings = [text] if text.isascii() else [text, normalize(text)]
        deadline = time.thread_time() + BUDGET_SECONDS
        added: list[tuple[str, str]] = []
        for number, (match, unless, services) in enumerate(self._rules):
            try:
                if _found(match, spellings, deadline) and not _found(unless, spellings, deadline):
                    added += [(service, f"rule {number}") for service in services]
            except TimeoutError:
                notes.append(f"routing.rules.{number} ran out of time and was skipped")
        return added


def _found(pattern: regex.Pattern[str] | None, spellings: list[str], deadline: float) -> bool:
    if pattern is None:
        return False
    for text in spellings:
        # Half of what is left, so that one slow rule does not starve those after it.
        allowance = (deadline - time.thread_time()) / 2
        if allowance <= 0:
            raise TimeoutError
        if pattern.search(text, timeout=allowance):
            return True
    return False


def _compile(expression: str, path: str) -> regex.Pattern[str]:
    if "\b" in expression:
        raise ConfigError(f"{path}: in double quotes, \\b is a backspace; use single quotes, or write \\\\b")
    try:
        return regex.compile(expression, regex.IGNORECASE)
    except (regex.error, OverflowError, RecursionError, ValueError) as error:
        raise ConfigError(f"{path}: not a valid regular expression: {error}") from error
