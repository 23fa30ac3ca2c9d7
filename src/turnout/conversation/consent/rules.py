"""Which answer counts for the open confirmation, and what it does.

A typed yes answers the last question that its sender was asked. A yes that names the confirmation answers that.
"""

from functools import partial

from msgspec.structs import replace

from turnout.conversation.effects import Review, Transcribe, Write
from turnout.conversation.events import ConfirmationWithdrawn
from turnout.conversation.state import Ask, Note, OpenConfirmation, RunningTurn, State, Work

DRAFT_SECONDS = 24 * 3600  # After a day, a message starts afresh.


def next_for_question(
    state: State, turn: RunningTurn, now: float
) -> ConfirmationWithdrawn | Transcribe | Review | Write | None:
    """What the turn's fresh messages do to their sender's open confirmation."""
    work = state.work_of(turn.origin)
    question = work.question
    if question is None:
        objected = next((ask.call for ask in work.drafts[:1] if ask.kind == "withdrawn"), None)
        if objected and any(says(note, "no", objected.id) for note in turn.fresh):
            return ConfirmationWithdrawn(at=now, turn_id=turn.id, call_id=objected.id, reason="declined")
        return None

    call = question.call
    withdrawn = partial(ConfirmationWithdrawn, at=now, turn_id=turn.id, call_id=call.id)
    if any(says(note, "no", call.id) and not answers_another(note, question) for note in turn.fresh):
        return withdrawn(reason="declined")
    confirmed = is_confirmed(turn, question)
    if confirmed:
        # Race: a correction can arrive between the yes and the write, in any mode. The correction wins, because the
        # write starts only when nothing from its sender is unreviewed. See test_a_correction_behind_the_yes_stops_it.
        since = turn.fresh + state.not_yet_read(turn)
        if any(says(note, "no", call.id) for note in since):
            return withdrawn(reason="objection")
        if unheard := next((note for note in since if note.media == "pending"), None):
            return Transcribe(unheard.id)
    else:
        # "Friday", in answer to "For which day?", changes nothing about the call that was asked about before.
        since = tuple(n for n in turn.fresh if not (question.last_words == "ask" and answers_another(n, question)))
    if unreviewed := tuple(note.id for note in since if note.answer is None and note.id not in question.cleared):
        return Review(question.ask, call, unreviewed)
    if confirmed:
        return Write(call, confirmed=question.ask)
    late = (note for note in turn.fresh if note.at >= question.expires_at and not answers_another(note, question))
    return withdrawn(reason="expired") if any(says(note, "yes", call.id) for note in late) else None


def is_confirmed(turn: RunningTurn, question: OpenConfirmation) -> bool:
    return any(_confirms(note, question) for note in turn.fresh)


def _confirms(note: Note, question: OpenConfirmation) -> bool:
    if not says(note, "yes", question.call.id) or note.secondhand:
        return False
    if note.seq <= question.counts_after or note.at >= question.expires_at:
        return False
    if note.reply_to:
        return True
    asked = question.open_after is not None and note.seq > question.open_after
    written_since = note.written_at is None or note.written_at >= question.written_after
    return asked and written_since and not _follows_later_words(note, question)


def says(note: Note, answer: str, call_id: str) -> bool:
    return note.answer == answer and note.reply_to in (None, call_id)


def answers_another(note: Note, question: OpenConfirmation) -> bool:
    """Its sender had been asked something else since the confirmation."""
    return (
        note.reply_to != question.call.id and _follows_later_words(note, question) and question.last_words != "remark"
    )


def _follows_later_words(note: Note, question: OpenConfirmation) -> bool:
    return question.suspended is not None and note.seq >= question.suspended


def only_stray_answers(turn: RunningTurn, work: Work) -> bool:
    """Each fresh message is a tap on an old button, or a yes that answers nothing."""

    def is_stray(note: Note) -> bool:
        return bool(note.reply_to or (work.question and not answers_another(note, work.question)))

    return all(note.answer and not note.further and is_stray(note) for note in turn.fresh)


def next_ask(turn: RunningTurn, work: Work) -> Ask | None:
    """What the turn's reply asks: its own first question, or else the next write in line."""
    if turn.asks:
        return turn.asks[0]
    # After an objection, the objecting message is still to be answered; the next write waits for that.
    if work.question or turn.notice == "objection":
        return None
    return next(iter(live_queue(turn, work)), None)


def standing_question(turn: RunningTurn, work: Work) -> Ask | None:
    """The open confirmation, if it can still be asked again."""
    question = work.question
    return question.ask if question and turn.notes[-1].at < question.expires_at else None


def live_queue(turn: RunningTurn, work: Work) -> list[Ask]:
    """Writes stay in line for as long as the person keeps answering; `DRAFT_SECONDS` bounds that."""
    return [ask for ask in work.queue if turn.notes[-1].at - ask.at < DRAFT_SECONDS]


def open_asks(work: Work, now: float) -> list[Ask]:
    """What a decider is told is pending, most recent first."""
    asks = list(work.drafts)
    if question := work.question:
        asks.append(question.ask if now < question.expires_at else replace(question.ask, kind="withdrawn"))
    return sorted((ask for ask in asks if now - ask.at < DRAFT_SECONDS), key=lambda ask: -ask.seq)


def asked_since(work: Work, seq: int, now: float) -> list[Ask]:
    """A write that waited in line is asked about later than it was proposed."""
    latest = work.question.ask if work.question and work.question.asked_in > seq else None
    return [ask for ask in open_asks(work, now) if ask.seq > seq or ask == latest]


def is_open(state: State, confirmation_id: str, now: float) -> bool:
    questions = (work.question for work in state.work.values())
    return any(one and one.call.id == confirmation_id and now < one.expires_at for one in questions)


def has_open_request(state: State, sender_id: str, now: float) -> bool:
    return any(ask.kind != "withdrawn" for ask in open_asks(state.work.get(sender_id, Work()), now))
