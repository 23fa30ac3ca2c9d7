"""How a sender's open work changes: a confirmation is asked, suspended, doubted, spent or withdrawn."""

from typing import Literal

from msgspec.structs import replace

from turnout.conversation.consent.rules import DRAFT_SECONDS, answers_another, is_confirmed, live_queue, says
from turnout.conversation.events import MessagesReviewed, ReplyDelivered, Withdrawal
from turnout.conversation.state import Ask, Note, OpenConfirmation, RunningTurn, State, Work
from turnout.language.text import QUESTION_MARKS

MAX_DRAFTS = 3  # Enough to digress from a booking and come back to it.
MAX_QUEUED_WRITES = 64
MAX_SENDERS = 64  # In a larger group, the work that has lain longest is forgotten.
CLOCK_SKEW_SECONDS = 5  # A platform stamps whole seconds, by a clock of its own.


def with_work(state: State, turn: RunningTurn, work: Work) -> State:
    others = [(name, theirs) for name, theirs in state.work.items() if name != turn.origin.sender]
    if work.question or work.queue or work.drafts:
        others.append((turn.origin.sender, work))
    return replace(state, turn=turn, work=dict(others[-MAX_SENDERS:]))


def spend_yes(state: State, turn: RunningTurn, question: OpenConfirmation) -> State:
    spent = replace(turn, fresh=_use_up_answers(turn, question.call.id))
    return with_work(state, spent, replace(state.work_of(turn.origin), question=None))


def take_review(state: State, turn: RunningTurn, event: MessagesReviewed) -> State:
    work = state.work_of(turn.origin)
    question = work.question
    if question is None or event.objection:
        return withdraw(state, turn, event.call_id, "objection")
    notes = {note.id: note for note in turn.fresh + state.not_yet_read(turn)}
    read = [(notes[reading.message_id], reading) for reading in event.readings]
    # A no that waits behind the yes, or that may answer another question, is left for a decider to read.
    if any(r.kind == "no" and (note not in turn.fresh or answers_another(note, question)) for note, r in read):
        return withdraw(state, turn, event.call_id, "objection")
    answers = {n.id: replace(n, answer=r.kind, further=bool(r.further)) for n, r in read if r.kind in ("yes", "no")}
    turn = replace(turn, fresh=tuple(answers.get(note.id, note) for note in turn.fresh))
    if doubted := max((note.seq for note, reading in read if reading.kind == "doubt"), default=0):
        held = is_confirmed(turn, question)
        question = replace(_suspended(question, doubted, None), counts_after=max(question.counts_after, doubted))
        if held and not is_confirmed(turn, question):
            turn = _noticed(replace(turn, held_back=question.ask), event.call_id, "objection")
    return with_work(
        state, turn, replace(work, question=replace(question, cleared=question.cleared + event.message_ids))
    )


def withdraw(state: State, turn: RunningTurn, call_id: str, reason: Withdrawal) -> State:
    def without_it(asks: tuple[Ask, ...]) -> tuple[Ask, ...]:
        return tuple(ask for ask in asks if not (ask.call and ask.call.id == call_id))

    work = state.work_of(turn.origin)
    question, drafts = work.question, without_it(work.drafts)
    if question and question.call.id == call_id:
        if is_confirmed(turn, question):
            turn = replace(turn, held_back=question.ask)
        if reason in ("objection", "replaced"):
            # Kept as a draft, since "no, 6" makes sense only beside the call that it amends.
            drafts = (replace(question.ask, kind="withdrawn"), *drafts)[:MAX_DRAFTS]
        question = None
    if reason != "replaced":
        turn = _noticed(replace(turn, asks=without_it(turn.asks)), call_id, reason)
    return with_work(state, turn, Work(question, () if reason == "expired" else without_it(work.queue), drafts))


def _noticed(
    turn: RunningTurn, call_id: str, reason: Literal["declined", "objection", "expired", "unavailable"]
) -> RunningTurn:
    """The person is told, unless a message of theirs is still to be answered and that answer will show it."""
    fresh = _use_up_answers(turn, call_id)
    told = reason == "unavailable" or all(note.further for note in fresh)
    return replace(turn, fresh=fresh, notice=reason if told else None)


def _use_up_answers(turn: RunningTurn, call_id: str) -> tuple[Note, ...]:
    """Of "yes, and what are your hours?", the question is left."""

    def is_answer(note: Note) -> bool:
        return note.answer is not None and says(note, note.answer, call_id)

    left = (note for note in turn.fresh if note.further or not is_answer(note))
    return tuple(replace(note, answer=None) if is_answer(note) else note for note in left)


def carry_over(state: State, turn: RunningTurn, asked: Ask | None, reply: str | None, now: float) -> Work:
    """The sender's work once `turn` has ended, in the event `state.seq`, with a reply that asks `asked`."""
    work = state.work_of(turn.origin)
    question = work.question
    if asked and asked.kind == "confirmation" and not turn.direct:
        question = _asked(question if question and question.ask == asked else None, asked, turn, state.seq, now)
    elif question and reply:
        question = _suspended(question, state.seq, "ask" if asked else _kind_of(reply))
    if turn.direct:
        return replace(work, question=question)
    kept = [ask for ask in work.drafts if now - ask.at < DRAFT_SECONDS and not _superseded(ask, turn)]
    drafts = [*(ask for ask in turn.asks if ask.kind != "confirmation"), *kept]
    queue: dict[str, Ask] = {}
    for ask in [*(ask for ask in turn.asks if ask.kind == "confirmation"), *live_queue(turn, work)]:
        if ask.call and not (question and question.call.fingerprint == ask.call.fingerprint):
            queue.setdefault(ask.call.fingerprint, ask)
    if question:
        answered = {note.id for note in turn.notes}
        question = replace(question, cleared=tuple(name for name in question.cleared if name not in answered))
    return Work(question, tuple(queue.values())[:MAX_QUEUED_WRITES], tuple(drafts[:MAX_DRAFTS]))


def _asked(before: OpenConfirmation | None, ask: Ask, turn: RunningTurn, seq: int, now: float) -> OpenConfirmation:
    assert ask.call
    if before and before.suspended is None:
        return before  # It was the last question all along, so a yes that is already on its way stands.
    stamps = (note.written_at for note in turn.notes if note.written_at)
    return replace(
        before or OpenConfirmation(ask, ask.call, now + turn.budget.confirmation_ttl, None, counts_after=seq),
        open_after=None if turn.origin.address else seq,
        asked_in=seq,
        written_after=max([now - CLOCK_SKEW_SECONDS, *stamps]),
        suspended=None,
    )


def after_words(state: State, text: str) -> State:
    """`say` speaks to everyone in the session. Its remark leaves an earlier question the last one asked."""
    kind = _kind_of(text)
    return _with_questions(
        state, {name: _suspended(one, state.seq, kind if kind == "question" else None) for name, one in _open(state)}
    )


def after_delivery(state: State, event: ReplyDelivered) -> State:
    changed = {}
    for sender, question in _open(state):
        if question.call.id == event.confirmation_id:
            if question.open_after is None and event.reply_id >= question.asked_in:
                changed[sender] = replace(question, open_after=state.seq)
        elif question.open_after is not None and event.reply_id < question.asked_in:
            changed[sender] = _suspended(question, state.seq, None)  # An operator sent an older reply again.
    return _with_questions(state, changed)


def _open(state: State) -> list[tuple[str, OpenConfirmation]]:
    return [(sender, work.question) for sender, work in state.work.items() if work.question]


def _with_questions(state: State, questions: dict[str, OpenConfirmation]) -> State:
    changed = {sender: replace(state.work[sender], question=question) for sender, question in questions.items()}
    return replace(state, work=state.work | changed)


def _suspended(
    question: OpenConfirmation, seq: int, last_words: Literal["ask", "question", "remark"] | None
) -> OpenConfirmation:
    if question.suspended is None:
        return replace(question, suspended=seq, last_words=last_words or "remark")
    return replace(question, suspended=min(question.suspended, seq), last_words=last_words or question.last_words)


def _kind_of(words: str) -> Literal["question", "remark"]:
    return "question" if any(mark in words for mark in QUESTION_MARKS) else "remark"


def _superseded(draft: Ask, turn: RunningTurn) -> bool:
    if draft.call is None:
        return not turn.interrupted  # "Which one did you mean?" is for the next message only.
    return draft.call.tool in turn.chosen or (draft.call.writes and turn.wrote)
