"""Arguments that come from another tool's result, around any decider.

The decider never sees the lookups. It proposes the call that the person wants, and is next asked once that has run.
"""

from dataclasses import dataclass, replace
from typing import Any

from turnout.catalog.sensitive import without_secrets
from turnout.deciders.lookups.item_dates import read_dates
from turnout.deciders.lookups.items import Item
from turnout.deciders.lookups.matching import Matcher
from turnout.deciders.lookups.resolution import (
    MEMO_KEY,
    LookupQuestion,
    PendingLookup,
    Resolution,
    fields_near,
    sought,
    typed,
)
from turnout.deciders.protocol import Context, Decider, Decision
from turnout.deciders.selection import pick
from turnout.extraction import extract
from turnout.extraction.long_messages import abridged, is_long
from turnout.language.answers import objects
from turnout.records import Message, Pending, Step


@dataclass(frozen=True)
class DependentDecider:
    decider: Decider

    async def decide(self, context: Context) -> Decision:
        if (work := _after_lookup(context) or _after_answer(context) or _after_correction(context)) is not None:
            return Resolution(work, context).advance()
        decision = await self.decider.decide(_without_lookups(context))
        tools = [(context.tools.get(call.tool), call.arguments) for call in decision.calls]
        if decision.options or not any(tool and sought(tool, arguments) for tool, arguments in tools):
            return decision
        work = PendingLookup(
            # The memo is stored before the guard has seen these.
            calls=[(call.tool, without_secrets(call.arguments)) for call in decision.calls],
            said=[(abridged(message).text, message.sent_at) for message in context.messages],
            memo=decision.memo,
            reply=decision.reply,
            unclear=list(decision.unclear),
        )
        return replace(
            Resolution(work, context).advance(),
            drop_pending=decision.drop_pending,
            model_calls=decision.model_calls,
            input_tokens=decision.input_tokens,
            output_tokens=decision.output_tokens,
        )


def _is_ours(memo: Any) -> bool:
    return isinstance(memo, dict) and MEMO_KEY in memo


def _after_lookup(context: Context) -> PendingLookup | None:
    latest = context.entries[-1]
    if isinstance(latest, Step) and _is_ours(latest.memo):
        return PendingLookup.model_validate(latest.memo[MEMO_KEY])
    return None


def _after_answer(context: Context) -> PendingLookup | None:
    """The waiting work, if the latest message answers the question that it asked."""
    latest = context.entries[-1]
    if not (isinstance(latest, Message) and context.pending and _is_ours(context.pending[0].memo)) or is_long(latest):
        return None
    pending = context.pending[0]
    work = PendingLookup.model_validate(pending.memo[MEMO_KEY])
    question, work.question, work.reply = work.question, None, None
    if question is None or question.tool not in context.tools:
        return None
    tool = context.tools[question.tool]
    if question.items:
        place = _chosen_place(question, pending, latest, context)
        if place is None:
            return None
        work.chosen.append(pending.options[place].label)
        [name] = question.names
        answers = {name: typed(question.items[place][0], tool, name)}
    else:
        stated = extract(tool, [latest], asked=question.names).arguments
        answers = {name: stated[name] for name in question.names if name in stated}
    work.settled_for(question.index, tool.id).update(answers)
    return work if answers else None


def _chosen_place(question: LookupQuestion, pending: Pending, message: Message, context: Context) -> int | None:
    options = list(pending.options)
    pressed = next((option for option in options if option.id == message.reply_to), None)
    if (option := pressed or pick(options, message.text)) is not None:
        return options.index(option)
    # Here "Tuesday" is an option's day, so the tool's own arguments are set aside.
    tool, said = context.tools[question.tool], read_dates([message])
    matcher = Matcher(tool, {}, fields_near(tool, context), shared=tool.input["properties"])
    if not matcher.only_describes(said):
        return None
    items = [Item(*item) for item in question.items]
    found = matcher.match(items, said).items
    return items.index(found[0]) if len(found) == 1 else None


def _after_correction(context: Context) -> PendingLookup | None:
    """The call that was up for confirmation, if the latest message only says that another item was meant."""
    latest = context.entries[-1]
    if not (isinstance(latest, Message) and context.pending and not is_long(latest) and objects(latest.text)):
        return None
    call = context.pending[0].call
    tool = context.tools.get(call.tool) if call else None
    if call is None or tool is None or len(tool.depends) != 1 or not tool.depends.keys() <= call.arguments.keys():
        return None
    if not Matcher(tool, {}, fields_near(tool, context)).only_describes(read_dates([latest])):
        return None
    return PendingLookup(
        calls=[(call.tool, call.arguments | dict.fromkeys(tool.depends))], said=[(latest.text, latest.sent_at)]
    )


def _without_lookups(context: Context) -> Context:
    """To the decider, a question of ours is a call that lacks an argument."""
    entries = [entry for entry in context.entries if not (isinstance(entry, Step) and _is_ours(entry.memo))]
    pending = [_as_input(each, context) if _is_ours(each.memo) else each for each in context.pending]
    return replace(context, entries=entries, pending=pending)


def _as_input(pending: Pending, context: Context) -> Pending:
    call = pending.call
    missing = [name for name in context.tools[call.tool].depends if name not in call.arguments] if call else []
    return Pending("input", call, missing, memo=pending.memo[MEMO_KEY]["memo"])
