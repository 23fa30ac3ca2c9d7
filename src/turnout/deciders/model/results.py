"""What a model is told of a call's outcome: always JSON, so that nothing in it can pass for the conversation."""

from typing import Any

from pydantic_core import to_json

from turnout.errors import Code
from turnout.records import Call

_ERROR_CHARS = 2_000
_REFERENCE_CHARS = 8

_BY_OUTCOME = {
    "held": "Not run: the application asks the person to confirm or complete it. Repeat it only if they ask again.",
    "skipped": "Not run: the conversation moved on first. Call it again only if it is still wanted.",
    "rejected": "Not run. Correct the call as the error says, or leave out what you do not know. You have one try.",
    "failed": "The call failed. Tell the person so; do not say that it worked.",
    "unknown": "It is not known whether this took effect. It is being checked. Never call it again.",
}
_BY_CODE = {
    Code.RULE_REFUSED: "Not run: the business does not allow it. Tell the person the reason. Do not try to get round "
    "it; you may offer something else.",
    Code.RULE_UNCHECKED: "Not run: the business's rules could not be checked just now. It is nobody's fault. Say so.",
    Code.APPROVAL_PENDING: "Not run yet: it waits for a member of staff to approve it. The application tells the "
    "person so, and later the outcome. Do not repeat it, and do not say that it is done.",
}


def reference(call: Call) -> str:
    """The name under which a result that was cut can be read."""
    return call.id[:_REFERENCE_CHARS]


def whole_result(call: Call) -> str:
    if call.outcome != "ok":
        return _json(_report(call))
    if call.accepted:
        return _json({"outcome": "accepted", "note": "It will be carried out later.", "result": call.result})
    if call.more:
        return _json({"note": "This is one page, and there are more.", "result": call.result})
    return _json({"outcome": "ok"} if call.result is None else call.result)


def cut_result(call: Call, text: str, limit: int) -> str:
    """`text` is the call's whole result."""
    if len(text) <= limit or call.outcome != "ok":
        return text
    note = f"Only the first {limit} of {len(text)} characters. For the rest, recall this result."
    return _json({"note": note, "result": reference(call), "start": text[:limit]})


def _report(call: Call) -> dict[str, Any]:
    outcome, error = call.outcome or "skipped", call.error
    report: dict[str, Any] = {"outcome": outcome, "note": (error and _BY_CODE.get(error.code)) or _BY_OUTCOME[outcome]}
    if error is not None:
        report["error"] = {"code": error.code, "message": error.message[:_ERROR_CHARS]}
        report |= {"reason": error.reason[:_ERROR_CHARS]} if error.reason else {}
    return report


def _json(value: Any) -> str:
    return to_json(value, fallback=str).decode()
