"""Takes requests one step on: to their lookups, to a question, or to their calls."""

from collections.abc import Sequence
from dataclasses import replace

from turnout.deciders.lookups.filled import Filled
from turnout.deciders.lookups.filling import fill
from turnout.deciders.lookups.request import Request
from turnout.deciders.lookups.sources import Sources
from turnout.deciders.protocol import Decision
from turnout.language.detect import detect_language
from turnout.language.phrases import phrase
from turnout.records import Call
from turnout.replies.titles import thing_title

_MOST_FORKS = 64  # As many writes as wait in line for their confirmations.


def fill_all(requests: Sequence[Request], sources: Sources) -> list[Filled]:
    """In order, with one for each item where several were named, and without repeats."""
    waiting, found = list(requests), list[Filled]()
    while waiting and len(found) < _MOST_FORKS:
        request = waiting.pop(0)
        if (tool := sources.tool(request.tool)) is None:
            continue
        filled = fill(request, tool, sources)
        if filled.forks and not filled.failure:
            waiting[:0] = filled.forks
            found += [replace(filled, forks=[], lookups=[], failure="\n".join(filled.notes))] if filled.notes else []
        elif not (is_whole(filled) and any(is_whole(other) and other.call == filled.call for other in found)):
            found.append(filled)
    return found


def is_whole(filled: Filled) -> bool:
    return not (filled.lookups or filled.failure or filled.menu or filled.missing)


def lookups_of(requests: Sequence[Filled]) -> list[Call]:
    calls: list[Call] = []
    for filled in requests:
        calls += [call for call in filled.lookups if call not in calls and not filled.failure]
    return calls


def proposed(filled: Filled) -> Request:
    """The request as the memo keeps it, once its call is part of a decision."""
    menu = filled.menu
    asks, values = ([menu.name], [item.value for item in menu.items]) if menu else (filled.missing, [])
    return filled.request.model_copy(update={"call": filled.arguments, "asks": asks, "menu": values})


def offering(filled: Filled, sources: Sources) -> Decision:
    """Asks which item is meant. The call that waits is the person's own, so that its tool stays a candidate."""
    menu, language = filled.menu, sources.context.language
    assert menu is not None
    title = thing_title(menu.name, filled.tool.input["properties"], language)
    question = None
    if menu.count > len(menu.options):
        question = phrase("ask_selection_of", language, count=menu.count)
    elif len(menu.options) == 1:
        question = phrase("ask_this_one", language)
    elif (len(filled.form.slots) > 1 or filled.form.kinds) and detect_language(title) in (language, None):
        question = phrase("ask_which" if menu.is_described else "ask_wanted", language, name=title)
    return Decision([filled.call], options=menu.options, question=question)
