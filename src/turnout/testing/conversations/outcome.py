"""How a conversation went, for a person and for a build server."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from turnout.records import Call
from turnout.testing.conversations.differences import Exchange, call_text
from turnout.testing.conversations.script import Conversation


@dataclass
class Played:
    conversation: Conversation
    exchanges: list[Exchange] = field(default_factory=list)
    writes: list[Call] = field(default_factory=list)
    difference: str | None = None
    """The first one. None if the conversation passed."""
    seconds: float = 0

    @property
    def title(self) -> str:
        return visible(f"{self.conversation.file}: {self.conversation.name}")

    def explanation(self) -> str:
        """The transcript, and then the first difference."""
        lines = [line for number, exchange in enumerate(self.exchanges, 1) for line in _lines(number, exchange)]
        return visible("\n".join([*lines, self.difference or "passed"]))

    def as_json(self) -> dict[str, Any]:
        return {
            "file": self.conversation.file,
            "name": self.conversation.name,
            "passed": self.difference is None,
            "difference": self.difference,
            "turns": [
                {
                    "action": exchange.action,
                    "status": exchange.result and exchange.result.status,
                    "tool": exchange.result and exchange.result.tool,
                    "reply": "\n".join(exchange.replies) or None,
                    "calls": list(map(_call_as_json, exchange.calls)),
                }
                for exchange in self.exchanges
            ],
            "writes": list(map(_call_as_json, self.writes)),
            "seconds": round(self.seconds, 3),
        }


def as_junit(all_played: Sequence[Played]) -> str:
    root = Element("testsuites", _counts(all_played))
    for file, group in groupby(all_played, key=lambda played: visible(played.conversation.file)):
        in_file = list(group)
        suite = SubElement(root, "testsuite", _counts(in_file), name=file)
        for played in in_file:
            name = visible(played.conversation.name)
            case = SubElement(suite, "testcase", classname=file, name=name, time=f"{played.seconds:.3f}")
            if played.difference:
                SubElement(case, "failure", message=visible(played.difference)).text = played.explanation()
    return tostring(root, encoding="utf-8", xml_declaration=True).decode()  # type: ignore[no-any-return]


def visible(text: str) -> str:
    """With nothing that a terminal would obey, or that XML forbids."""
    return "".join(letter if letter.isprintable() or letter == "\n" else _stand_in(letter) for letter in text)


def _stand_in(letter: str) -> str:
    return " " if letter.isspace() else ascii(letter)[1:-1] if letter < "\xa0" else ""


def _counts(group: Sequence[Played]) -> dict[str, str]:
    failures = sum(played.difference is not None for played in group)
    return {"tests": str(len(group)), "failures": str(failures), "time": f"{sum(p.seconds for p in group):.3f}"}


def _call_as_json(call: Call) -> dict[str, Any]:
    return {"tool": call.tool, "arguments": call.arguments, "outcome": call.outcome}


def _lines(number: int, exchange: Exchange) -> Iterator[str]:
    yield f"{number:>2}. {exchange.action}"
    result = exchange.result
    notes = [*(f"{call_text(call)}: {call.outcome}" for call in exchange.calls), *exchange.notes]
    if result and result.error:
        notes.append(f"{result.error.code}: {result.error.message}")
    if result:
        notes.append(", ".join(filter(None, [result.status, result.tool])))
    yield from (f"    [{note}]" for note in notes)
    yield from ("    bot> " + textwrap.indent(reply, " " * 9).lstrip() for reply in exchange.replies)
