"""A session's state as it is stored. There, a turn's phase is spelt out in separate fields."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from turnout.conversation.state import Deciding, RunningTurn, State


def encode_state(state: State) -> str:
    return msgspec.json.encode(asdict(state) | {"turn": _flat(state.turn)} if state.turn else state).decode()


def decode_state(stored: str) -> State:
    state = msgspec.json.decode(stored)
    if turn := state["turn"]:
        turn["phase"] = _phase(turn)
        turn["trouble"] = "write" if turn["write_failed"] else "call" if turn["troubled"] else None
    return msgspec.convert(state, State)


def _flat(turn: RunningTurn) -> dict[str, Any]:
    return {name: value for name, value in asdict(turn).items() if name not in ("phase", "trouble")} | {
        "thinking": isinstance(turn.phase, Deciding),
        "planned": turn.calls.planned,
        "running": turn.calls.running,
        "unseen_results": turn.results_unseen,
        "troubled": turn.trouble is not None,
        "write_failed": turn.trouble == "write",
        "failure": turn.failure,
    }


def _phase(turn: dict[str, Any]) -> dict[str, Any]:
    if turn["failure"] or turn["planned"] or turn["running"]:
        calls = {"planned": turn["planned"], "running": turn["running"], "code": turn["failure"]}
        return {"type": "Failed" if turn["failure"] else "Calling", **calls}
    return {"type": "Deciding" if turn["thinking"] else "Boundary", "results_unseen": turn["unseen_results"]}
