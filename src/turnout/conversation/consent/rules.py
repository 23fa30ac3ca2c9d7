"""Pending work: which yes confirms a call, what withdraws it, and what is asked next."""

from functools import partial

from msgspec.structs import replace

from turnout.conversation.effects import Review, Write
from turnout.conversation.events import ConfirmationWithdrawn
from turnout.conversation.state import Ask, Note, OpenConfirmation, RunningTurn, State, Work

MAX_DRAFTS = 3  # Enough to digress from a booking and come back to it.
MAX_QUEUED_WRITES = 64
MAX_SENDERS = 64  # In a larger group, the work that has lain longest is forgotten.
DRAFT_SECONDS = 24 * 3600  # After a day, a message starts afresh.


def next_for_question(state: State, turn: RunningTurn, now: float) -> ConfirmationWithdrawn | Review | Write | None:
    """What the turn's fresh messages do to their sender's pending confirmation."""
    work = state.work_of(turn.origin)
    question = work.question
    if question is None:
        objected = next((ask.call for ask in work.drafts[:1] if ask.kind == "withdrawn"), None)
        if objected and any(_says(note, "no", objected.id) for note in turn.fresh):
            return ConfirmationWithdrawn(at=now, turn_id=turn.id, call_id=objected.id, reason="declined")
        return None

    call = question.call
    withdrawn = partial(ConfirmationWithdrawn, at=now, turn_id=turn.id, call_id=call.id)
    if any(_says(note, "no", call.id) for note in turn.fresh):
        return withdrawn(reason="declined")
    confirmed = is_confirmed(turn, question)
    # Race: a correction can arrive between the yes and the write, in any mode. The correction wins, because the
    # write starts only when nothing from its sender is unreviewed. See test_a_correction_behind_the_yes_stops_it.
    since = turn.fresh + _not_yet_read(state, turn) if confirmed else turn.fresh
    if any(_says(note, "no", call.id) for note in since):
        return withdrawn(reason="objection")
    if unreviewed := tuple(note.id for note in since if note.answer is None and note.id not in question.cleared):
        return Review(question.ask, call, unreviewed)
    if confirmed:
        return Write(call, confirmed=question.ask)
    if any(_says(note, "yes", call.id) and note.at >= question.expires_at for note in turn.fresh):
        return withdrawn(reason="expired")
    return None


def is_confirmed(turn: RunningTurn, question: OpenConfirmation) -> bool:
    opened = question.open_after
    return opened is not None and any(
        _says(note, "yes", question.call.id) and note.seq > opened and note.at < question.expires_at
        for note in turn.fresh
    )


def only_stray_answers(turn: RunningTurn, work: Work) -> bool:
    """Each fresh message is a tap on an old button, or a yes that came before its question did."""
    return all(note.answer and (note.reply_to or work.question) for note in turn.fresh)


def use_up_answers(turn: RunningTurn, call_id: str) -> tuple[Note, ...]:
    return tuple(note for note in turn.fresh if not (note.answer and _says(note, note.answer, call_id)))


def withdraw(work: Work, event: ConfirmationWithdrawn) -> Work:
    drafts = tuple(ask for ask in work.drafts if not (ask.call and ask.call.id == event.call_id))
    if work.question and event.reason in ("objection", "replaced"):
        # Kept as a draft, since "no, 6" makes sense only beside the call that it amends.
        drafts = (replace(work.question.ask, kind="withdrawn"), *drafts)[:MAX_DRAFTS]
    return Work(None, () if event.reason == "expired" else work.queue, drafts)


def next_ask(turn: RunningTurn, work: Work) -> Ask | None:
    """What the turn's reply asks: its own first question, or else the next write in line."""
    if turn.asks:
        return turn.asks[0]
    # After an objection, the objecting message is still to be answered; the next write waits for that.
    if work.question or turn.notice == "objection":
        return None
    return next(iter(_live_queue(turn, work)), None)


def carry_over(turn: RunningTurn, work: Work, asked: Ask | None, seq: int, now: float) -> Work:
    """The sender's work once `turn` has ended by asking `asked`, in the event `seq`."""
    kept = [ask for ask in work.drafts if now - ask.at < DRAFT_SECONDS and not _superseded(ask, turn)]
    drafts = [*(ask for ask in turn.asks if ask.kind != "confirmation"), *kept]
    in_line = [*(ask for ask in turn.asks if ask.kind == "confirmation"), *_live_queue(turn, work)]
    queue: dict[str, Ask] = {}
    for ask in in_line:
        if ask.call:
            queue.setdefault(ask.call.fingerprint, ask)
    question = work.question
    if asked and asked.call and asked.kind == "confirmation" and not (question and question.ask == asked):
        del queue[asked.call.fingerprint]
        open_after = None if turn.origin.address else seq
        question = OpenConfirmation(asked, asked.call, now + turn.budget.confirmation_ttl, open_after)
    elif question:
        answered = {note.id for note in turn.notes}
        question = replace(question, cleared=tuple(name for name in question.cleared if name not in answered))
    return Work(question, tuple(queue.values())[:MAX_QUEUED_WRITES], tuple(drafts[:MAX_DRAFTS]))


def with_work(state: State, sender: str, work: Work) -> dict[str, Work]:
    others = [(name, theirs) for name, theirs in state.work.items() if name != sender]
    if work.question or work.queue or work.drafts:
        others.append((sender, work))
    return dict(others[-MAX_SENDERS:])


def open_asks(work: Work, now: float) -> list[Ask]:
    """What a decider is told is pending, most recent first."""
    asks = list(work.drafts)
    if question := work.question:
        asks.append(question.ask if now < question.expires_at else replace(question.ask, kind="withdrawn"))
    return sorted((ask for ask in asks if now - ask.at < DRAFT_SECONDS), key=lambda ask: -ask.seq)


def _says(note: Note, answer: str, call_id: str) -> bool:
    return note.answer == answer and note.reply_to in (None, call_id)


def _not_yet_read(state: State, turn: RunningTurn) -> tuple[Note, ...]:
    own = (waiting for waiting in state.waiting if waiting.origin.sender == turn.origin.sender)
    return turn.unread + tuple(note for waiting in own for note in waiting.notes)


def _live_queue(turn: RunningTurn, work: Work) -> list[Ask]:
    """Writes stay in line for as long as the person keeps answering; `DRAFT_SECONDS` bounds that."""
    return [ask for ask in work.queue if turn.notes[-1].at - ask.at < DRAFT_SECONDS]


def _superseded(draft: Ask, turn: RunningTurn) -> bool:
    if draft.call is None:
        return not turn.interrupted  # "Which one did you mean?" is for the next message only.
    return draft.call.tool in turn.chosen or (draft.call.writes and turn.wrote)
