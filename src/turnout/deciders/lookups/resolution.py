"""Takes a decision with dependent arguments one step on: a lookup, a question, or the finished calls."""

import logging
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from turnout.catalog import Tool
from turnout.catalog.fields import Fields, schema_of
from turnout.deciders.lookups.item_dates import StatedDates, read_dates
from turnout.deciders.lookups.items import Item, items_in, label
from turnout.deciders.lookups.matching import Matcher, is_named
from turnout.deciders.protocol import Context, Decision
from turnout.errors import Code
from turnout.extraction import extract
from turnout.language.phrases import phrase
from turnout.records import Call, Message, Option, Step
from turnout.replies import wording

logger = logging.getLogger("turnout.deciders")

MEMO_KEY = "depends"
MAX_OPTIONS = 10  # As many as a WhatsApp list holds, and a person reads.


class LookupQuestion(BaseModel):
    """What the person was asked for: one of some items, or the arguments that a lookup lacks."""

    index: int
    tool: str
    names: list[str]
    items: list[tuple[str | int | float, Any]] = []


class PendingLookup(BaseModel):
    """A decision that waits for its dependent arguments. It travels in `memo`, so any worker can go on with it."""

    calls: list[tuple[str, dict[str, Any]]]
    said: list[tuple[str, datetime]]
    memo: Any = None
    reply: str | None = None
    unclear: list[str] = []
    settled: dict[int, dict[str, dict[str, Any]]] = {}
    """For each call, and each tool in its chain, the arguments that are decided."""
    chosen: list[str] = []
    """The labels of the items that were picked."""
    question: LookupQuestion | None = None

    def settled_for(self, index: int, tool_id: str) -> dict[str, Any]:
        return self.settled.setdefault(index, {}).setdefault(tool_id, {})


class _WaitError(Exception):
    """The calls are not ready, and this is to be done first."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class Resolution:
    def __init__(self, work: PendingLookup, context: Context) -> None:
        self._work = work
        self._context = context
        self._language = context.language
        zone = context.messages[-1].sent_at.tzinfo
        self._messages = [Message(text, sent_at.astimezone(zone)) for text, sent_at in work.said]

    @cached_property
    def _said(self) -> StatedDates:
        return read_dates(self._messages)

    def advance(self) -> Decision:
        work = self._work
        try:
            calls = [self._complete(index, *call) for index, call in enumerate(work.calls)]
        except _WaitError as wait:
            return wait.decision
        reply = "\n".join(filter(None, [work.reply, *work.chosen])) or None
        unclear = [name for name in work.unclear if name not in calls[0].arguments]
        return Decision(calls=calls, reply=reply, unclear=unclear, memo=work.memo)

    def _complete(self, index: int, tool_id: str, arguments: dict[str, Any]) -> Call:
        if (tool := self._context.tools.get(tool_id)) is not None:
            settled = self._work.settled_for(index, tool_id)
            for name in sought(tool, arguments):
                if name not in settled:
                    settled[name] = self._find(index, tool, name, arguments)
            return Call(tool_id, arguments | settled)
        return Call(tool_id, arguments)

    def _find(self, index: int, tool: Tool, name: str, arguments: dict[str, Any]) -> Any:
        need = tool.depends[name]
        lookup = self._look_up(index, tool, need.tool, arguments)
        items = items_in(lookup.result, need, name)
        if items is None:
            logger.warning("%s: depends.%s: the result of %s has no such `items` or `value`", tool.id, name, need.tool)
            raise _WaitError(Decision(reply=wording.explain(Code.TOOL_BAD_RESPONSE, self._language)))
        fields = fields_near(tool, self._context)
        found = self._narrow(items, tool, name, arguments, lookup, fields)
        if not found:
            raise _WaitError(Decision(reply=phrase("no_match", self._language)))
        if len(found) == 1:
            self._work.chosen.append(label(found[0], need, self._language, fields))
            return typed(found[0].value, tool, name)
        shown = found[:MAX_OPTIONS]
        options = [Option(str(item.value), label(item, need, self._language, fields)) for item in shown]
        text = phrase("ask_selection_of", self._language, count=len(found)) if len(found) > len(shown) else None
        asked = LookupQuestion(
            index=index, tool=tool.id, names=[name], items=[(item.value, item.data) for item in shown]
        )
        raise self._ask(asked, options, text)

    def _narrow(
        self, items: list[Item], tool: Tool, name: str, arguments: dict[str, Any], lookup: Call, fields: Fields
    ) -> list[Item]:
        """The items that may be meant. Corrects `arguments` where they took the item's own date or time."""
        proposed = arguments.get(name)
        own = [item for item in items if _same(item.value, proposed)]
        typed_id = self._typed_id(tool, name, proposed)
        if typed_id is not None and not any(_same(item.value, typed_id) for item in items):
            return []
        draft = self._drafted(tool, name)
        drafted = [item for item in (items if proposed is None else own) if _same(item.value, draft)]
        others = {key: value for key, value in arguments.items() if key != name}
        match = Matcher(tool, others, fields, lookup.arguments.keys(), bool(drafted)).match(items, self._said)
        if len(self._work.calls) == 1:
            arguments.clear()
            arguments.update(match.arguments)
        if drafted and (not match.described or drafted[0] in match.items):
            return drafted
        # The decider's own choice counts only where it cannot be a guess: it took every match, as for "cancel both",
        # or the item is the one that the last turn spoke of, as for "cancel it".
        taken = [proposed, *(other.get(name) for tool_id, other in self._work.calls if tool_id == tool.id)]
        if own and own[0] in match.items:
            took_all = all(any(_same(item.value, value) for value in taken) for item in match.items)
            if took_all or self._spoken_of(match.items) == own:
                return own
        return match.items

    def _typed_id(self, tool: Tool, name: str, proposed: Any) -> Any:
        """An id that the person wrote themselves. Another item must never stand in for it."""
        stated = [proposed]
        if "pattern" in schema_of(name, tool.input["properties"]):
            stated.append(extract(tool, self._messages).arguments.get(name))
        ids = (value for value in stated if value is not None and any(map(str.isdigit, str(value))))
        return next((value for value in ids if is_named(value, self._said.rest)), None)

    def _drafted(self, tool: Tool, name: str) -> Any:
        calls = (pending.call for pending in self._context.pending if pending.call)
        return next((call.arguments.get(name) for call in calls if call.tool == tool.id), None)

    def _spoken_of(self, items: Sequence[Item]) -> list[Item]:
        reply = self._context.history[-1].reply if self._context.history else None
        return [item for item in items if reply and is_named(item.value, reply)]

    def _look_up(self, index: int, tool: Tool, source_id: str, arguments: dict[str, Any]) -> Call:
        source = self._context.tools.get(source_id)
        if source is None:
            raise _WaitError(Decision(reply=wording.explain(Code.TOOL_NOT_PERMITTED, self._language)))
        wanted = self._complete(index, source_id, self._lookup_arguments(index, tool, source, arguments))
        done = self._finished(wanted)
        if done is None:
            raise _WaitError(Decision(calls=[wanted], memo=self._memo()))
        if done.outcome != "ok":
            raise _WaitError(Decision(reply=wording.report_call(source, done, self._language)))
        return done

    def _lookup_arguments(self, index: int, tool: Tool, source: Tool, arguments: dict[str, Any]) -> dict[str, Any]:
        """Only the required ones: an optional `date` would be given the new date of a booking, and hide it."""
        required = source.input.get("required", ())
        if not required:
            return {}
        settled = self._work.settled_for(index, source.id)
        known = extract(source, self._messages).arguments | arguments | self._work.settled_for(index, tool.id) | settled
        if missing := [name for name in required if name not in known and name not in source.depends]:
            asked = LookupQuestion(index=index, tool=source.id, names=missing)
            raise self._ask(asked, (), wording.ask_missing(source, missing, self._language))
        return {name: known[name] for name in required if name in known}

    def _finished(self, wanted: Call) -> Call | None:
        """The same call in this turn, unless a write has run since."""
        steps = [entry for entry in self._context.entries if isinstance(entry, Step)]
        for call in reversed([call for step in steps for call in step.calls if call.outcome != "skipped"]):
            if (call.tool, call.arguments) == (wanted.tool, wanted.arguments):
                return call
            if call.outcome == "ok" and self._context.tools[call.tool].effect == "write":
                break
        return None

    def _ask(self, question: LookupQuestion, options: Sequence[Option], text: str | None) -> _WaitError:
        """The call that waits is the person's own, so that its tool is a candidate when they answer."""
        self._work.question = question
        tool_id, arguments = self._work.calls[question.index]
        tool = self._context.tools[tool_id]
        known = {name: value for name, value in arguments.items() if name not in tool.depends}
        call = Call(tool_id, known | self._work.settled_for(question.index, tool_id))
        unclear = [] if options else [name for name in tool.depends if name not in call.arguments]
        return _WaitError(Decision([call], self._work.reply, options, text, unclear, memo=self._memo()))

    def _memo(self) -> dict[str, Any]:
        return {MEMO_KEY: self._work.model_dump(mode="json")}


def sought(tool: Tool, arguments: dict[str, Any]) -> list[str]:
    """The dependent arguments to look up. An optional one is looked up only if the decider gave it."""
    return [name for name in tool.depends if name in arguments or name in tool.input.get("required", ())]


def typed(value: Any, tool: Tool, name: str) -> Any:
    """APIs often list an id as a number and take it as text."""
    return str(value) if schema_of(name, tool.input["properties"]).get("type") == "string" else value


def fields_near(tool: Tool, context: Context) -> Fields:
    """The arguments of the service's tools lend their titles and labels to the fields of its results."""
    siblings = (other for other in context.tools.values() if other.service == tool.service)
    return {name: schema for other in siblings for name, schema in other.input["properties"].items()}


def _same(value: Any, other: Any) -> bool:
    return other is not None and str(value).casefold() == str(other).casefold()
