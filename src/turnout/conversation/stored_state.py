"""A session's state as it is stored."""

import msgspec

from turnout.conversation.state import State


def encode_state(state: State) -> str:
    return msgspec.json.encode(state).decode()


def decode_state(stored: str) -> State:
    return msgspec.json.decode(stored, type=State)
