"""When a message runs: the four queue modes."""

from msgspec.structs import replace

from turnout.conversation.events import MessageReceived, Transcribed
from turnout.conversation.policy import Policy
from turnout.conversation.state import Note, Origin, RunningTurn, State, WaitingTurn
from turnout.records import Verdict


def admit(state: State, message: MessageReceived) -> tuple[State, Verdict]:
    """Places the message that `state.seq` numbers."""
    note = Note(
        state.seq,
        message.message_id,
        message.at,
        message.answer,
        message.reply_to,
        message.language,
        written_at=message.written_at,
        secondhand=message.secondhand,
        takes_back=message.takes_back,
        media="pending" if any(attachment.pending for attachment in message.attachments) else None,
    )
    origin = Origin(message.sender.id, tuple(sorted(set(message.sender.roles))), message.agent, message.address)
    own = WaitingTurn(origin, message.budget, (note,), direct=message.call is not None and not message.as_model)
    policy, turn = message.policy, state.turn
    if policy.mode == "followup" or state.settings.paused:
        return _append(state, replace(own, followup=True))
    if turn is None or policy.mode == "collect":
        return _collect(state, own, policy)
    if turn.origin != origin or turn.errand:
        return _append(state, own)
    return _steer(state, turn, own, policy) if policy.mode == "steer" else _interrupt(state, turn, own, policy)


def take_transcription(state: State, turn: RunningTurn, event: Transcribed) -> State:
    """The message keeps its place, wherever it waits."""
    media = None if event.text or any(one.kind != "voice" for one in event.attachments) else "unreadable"

    def heard(notes: tuple[Note, ...]) -> tuple[Note, ...]:
        changes = {"media": media, "language": event.language, "takes_back": event.takes_back}
        return tuple(replace(note, **changes) if note.id == event.message_id else note for note in notes)

    fresh = tuple(note for note in heard(turn.fresh) if note.media != "unreadable")
    return replace(
        state,
        turn=replace(turn, notes=heard(turn.notes), fresh=fresh, unread=heard(turn.unread)),
        waiting=tuple(replace(waiting, notes=heard(waiting.notes)) for waiting in state.waiting),
        language=event.language or state.language,
    )


def waiting_messages(state: State) -> int:
    return sum(len(waiting.notes) for waiting in state.waiting) + (len(state.turn.unread) if state.turn else 0)


def release_unread(state: State, turn: RunningTurn) -> tuple[WaitingTurn, ...]:
    """The queue, with a turn of its own for each steer that `turn` ended without reading."""
    released = [WaitingTurn(turn.origin, turn.budget, (note,)) for note in turn.unread]
    return tuple(sorted([*state.waiting, *released], key=lambda waiting: waiting.seq))


def shorten_quiet_time(state: State, held_until: float | None) -> State:
    if held_until is None:
        return state
    return replace(
        state, waiting=tuple(replace(one, starts_at=min(one.starts_at, held_until)) for one in state.waiting)
    )


def _append(state: State, own: WaitingTurn) -> tuple[State, Verdict]:
    at_once = not state.busy and own.starts_at <= own.notes[0].at
    return replace(state, waiting=(*state.waiting, own)), "started" if at_once else "queued"


def _collect(state: State, own: WaitingTurn, policy: Policy) -> tuple[State, Verdict]:
    """Only the last waiting turn can be joined: joining an earlier one would overtake somebody else."""
    if state.waiting and state.waiting[-1].origin == own.origin and not state.waiting[-1].errand:
        return _merge(state, len(state.waiting) - 1, own, policy)
    return _append(state, _hold(own, policy))


def _steer(state: State, turn: RunningTurn, own: WaitingTurn, policy: Policy) -> tuple[State, Verdict]:
    # It would be read before the message that it may correct.
    overtakes = any(one.origin.sender == own.origin.sender and not one.followup for one in state.waiting)
    if overtakes or turn.steers >= policy.steer_max_messages or turn.interrupted or turn.failure:
        return _append(state, own)
    return replace(state, turn=replace(turn, unread=turn.unread + own.notes, steers=turn.steers + 1)), "steered"


def _interrupt(state: State, turn: RunningTurn, own: WaitingTurn, policy: Policy) -> tuple[State, Verdict]:
    for index, waiting in reversed(list(enumerate(state.waiting))):
        if turn.interrupted and waiting.interrupting and waiting.origin == own.origin:
            return _merge(state, index, own, policy)
        if waiting.origin.sender == own.origin.sender:
            break
    waiting_turns = (*state.waiting, _hold(replace(own, interrupting=True), policy))
    return replace(state, turn=replace(turn, interrupted=True), waiting=waiting_turns), "interrupted"


def _merge(state: State, index: int, own: WaitingTurn, policy: Policy) -> tuple[State, Verdict]:
    merged = _hold(replace(state.waiting[index], notes=state.waiting[index].notes + own.notes), policy)
    return replace(state, waiting=(*state.waiting[:index], merged, *state.waiting[index + 1 :])), "collected"


def _hold(waiting: WaitingTurn, policy: Policy) -> WaitingTurn:
    if not policy.debounce_ms:
        return replace(waiting, starts_at=0)
    quiet_at = waiting.notes[-1].at + policy.debounce_ms / 1000
    ceiling = waiting.notes[0].at + policy.debounce_max_ms / 1000
    return replace(waiting, starts_at=min(quiet_at, ceiling))
