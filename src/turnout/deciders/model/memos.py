"""What the model decider stores with a step, so that any worker can send the turn again exactly as it went."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelResponse, TextPart, ToolCallPart
from pydantic_core import to_json


class OwnCall(TypedDict):
    """A call to one of Turnout's own tools, which is answered without leaving the decider."""

    id: str
    name: str
    arguments: dict[str, Any]
    result: str


class Round(TypedDict, total=False):
    """One answer of the model's."""

    response: str | None
    own: list[OwnCall]
    before: "list[Round]"
    """Earlier answers in the same step, which called only Turnout's own tools."""


def round_of(response: ModelResponse, own: Sequence[OwnCall], before: Sequence[Round] = ()) -> Round | None:
    signed = _signed(response)
    return Round(response=signed, own=list(own), before=list(before)) if signed or own or before else None


def as_round(memo: Any) -> Round:
    """A step that another decider took may have any memo."""
    return memo if isinstance(memo, dict) and "response" in memo else Round()  # type: ignore[return-value]


def _signed(response: ModelResponse) -> str | None:
    """Keeps what a provider wants back with its calls' results: reasoning, signatures and its own ids."""
    if all(isinstance(one, TextPart | ToolCallPart) and not (one.provider_details or one.id) for one in response.parts):
        return None
    # The arguments come back from the recorded calls, from which the guard has removed any credential.
    parts = [replace(part, args=None) if isinstance(part, ToolCallPart) else part for part in response.parts]
    return to_json(replace(response, parts=parts, provider_response_id=None, provider_url=None)).decode()


def restored(signed: str, calls: Sequence[ToolCallPart]) -> tuple[ModelResponse, list[ToolCallPart]]:
    """The provider's own response with just these calls in it, and the part that stands for each of them.

    They may be fewer than it made: the guard drops a repeated write, and a yes runs one call of a batch.
    """
    [response] = ModelMessagesTypeAdapter.validate_json(f"[{signed}]")
    assert isinstance(response, ModelResponse)
    unused, made, added = response.tool_calls, [], []
    for call in calls:
        part = next((one for one in unused if one.tool_name.replace(".", "__") == call.tool_name), None)
        if part is None:
            added.append(call)
        else:
            part.args = call.args
            unused = [one for one in unused if one is not part]
        made.append(part or call)
    response.parts = [*(part for part in response.parts if not any(part is one for one in unused)), *added]
    return response, made
