"""A session's earlier turns, without what this turn's sender may not see."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from turnout.conversation.transcript import Transcript, calls_of
from turnout.effects.job import Job
from turnout.records import Call, Message, Step, Turn
from turnout.tools.toolbox import Toolbox

_RECALLED_EVENTS = 10_000  # Over a thousand turns, and still read in about a second.
_PAGE = 200  # Events that are decoded before other sessions get their turn.


def recent_turns(job: Job, toolbox: Toolbox) -> list[Turn]:
    return list(_visible(job, toolbox, job.transcript.history))


async def stored_turns(job: Job, toolbox: Toolbox) -> list[Turn]:
    """Also those that are older than any agent's `history_turns`."""
    transcript = Transcript(_RECALLED_EVENTS, max(job.state.seq - _RECALLED_EVENTS, 0))
    while events := await job.journal.store.events(job.session, transcript.seq, _PAGE):
        for _, event in events:
            transcript.add(event)
    return list(_visible(job, toolbox, transcript.history))


def _visible(job: Job, toolbox: Toolbox, history: Iterable[Turn]) -> Iterator[Turn]:
    """Once a turn has a hidden result, the later replies to other senders go too, since any of them may repeat it."""
    sender, permitted = job.turn.origin.sender, job.permissions.tools
    restricted = len(permitted) < len(job.catalog.tools)

    def is_forbidden(call: Call) -> bool:
        return restricted and call.tool not in permitted

    def is_anothers(call: Call) -> bool:
        # Of a tool that has left the catalog, nobody can say any more whose answer it gave.
        return call.tool not in permitted or toolbox.is_personal(call.tool)

    has_secret = False
    for turn in history:
        to_another = any(isinstance(entry, Message) and entry.sender != sender for entry in turn.entries)
        if not (to_another or restricted):
            yield turn
            continue
        is_hidden = is_anothers if to_another else is_forbidden
        visible = _without(turn, is_hidden)
        yield replace(visible, reply=None) if has_secret and to_another else visible
        has_secret = has_secret or any(call.result is not None and is_hidden(call) for call in calls_of(turn))


def _without(turn: Turn, is_hidden: Callable[[Call], bool]) -> Turn:
    """The turn without those calls, and then without its reply, which may repeat their results."""
    hidden = [call for call in calls_of(turn) if is_hidden(call)]
    if not hidden:
        return turn
    entries: list[Message | Step] = []
    for entry in turn.entries:
        if isinstance(entry, Message):
            entries.append(entry)
        elif calls := [call for call in entry.calls if not is_hidden(call)]:
            entries.append(Step(calls))
    return Turn(entries, turn.reply if all(call.outcome == "rejected" for call in hidden) else None, turn.status)
