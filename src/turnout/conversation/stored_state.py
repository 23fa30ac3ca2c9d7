"""A session's state as it is stored."""

from typing import Any

import msgspec

from turnout.conversation.state import State

_DECODER = msgspec.json.Decoder(State)
_FORMAT_1_TURN = '"unseen_results":'


def encode_state(state: State) -> str:
    return msgspec.json.encode(state).decode()


def decode_state(stored: str) -> State:
    if _FORMAT_1_TURN not in stored:
        return _DECODER.decode(stored)
    state = msgspec.json.decode(stored)
    if (turn := state["turn"]) and "phase" not in turn:
        turn["phase"] = _phase(turn)
        turn["trouble"] = "write" if turn["write_failed"] else "call" if turn["troubled"] else None
    return msgspec.convert(state, State)


def _phase(turn: dict[str, Any]) -> dict[str, Any]:
    """Format 1 spelt a turn's phase out in separate fields."""
    phase = {"planned": turn["planned"], "running": turn["running"], "results_unseen": turn["unseen_results"]}
    if turn["failure"]:
        return {"type": "Failed", "code": turn["failure"], **phase}
    busy = turn["planned"] or turn["running"]
    return {"type": "Calling" if busy else "Deciding" if turn["thinking"] else "Boundary", **phase}
