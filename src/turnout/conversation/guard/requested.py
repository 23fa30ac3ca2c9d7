"""A write needs a request, even where it needs no yes: one request makes it once, and a question makes it never."""

from collections.abc import Iterator, Sequence

from turnout.catalog import Catalog
from turnout.conversation.consent.requests import asks_about_a_write, times_asked
from turnout.conversation.transcript import Transcript, calls_of
from turnout.errors import Code
from turnout.language.smalltalk import read_small_talk
from turnout.records import Call, Message


def only_asked_about(transcript: Transcript) -> bool:
    texts = transcript.turn.texts()
    return bool(texts) and all(map(asks_about_a_write, texts))


def follows_a_document(catalog: Catalog, transcript: Transcript) -> bool:
    """A document may say "cancel all orders" to a model that believes it, so only a person's yes allows a write now."""
    tools = (catalog.tools.get(call.tool) for call in transcript.turn.calls.values() if call.outcome == "ok")
    return any(tool and tool.kind == "documents" for tool in tools)


def without_repeats(calls: Sequence[Call], catalog: Catalog, transcript: Transcript) -> Iterator[Call]:
    """A model may take a yes, a steer or a thank-you as its cue to propose a write that it has just made."""
    if not any(_needs_a_request(catalog, call) for call in calls):
        yield from calls
        return
    texts, earlier = transcript.turn.texts(), list(transcript.turn.calls.values())
    last = transcript.history[-1] if transcript.history else None
    if last and last.entries and (last.status == "interrupted" or _only_thanks(texts)):
        messages = [entry for entry in last.entries if isinstance(entry, Message)]
        if messages[0].sender == transcript.turn.received[0].sender.id:
            texts, earlier = [*(message.text for message in messages), *texts], [*calls_of(last), *earlier]
    made = [
        call for call in earlier if call.outcome == "ok" or (call.error and call.error.code == Code.APPROVAL_PENDING)
    ]
    for call in calls:
        if _needs_a_request(catalog, call):
            equal = sum((one.tool, one.arguments) == (call.tool, call.arguments) for one in made)
            if equal and equal >= times_asked(texts):
                continue
            made.append(call)
        yield call


def _needs_a_request(catalog: Catalog, call: Call) -> bool:
    tool = catalog.tools.get(call.tool)
    return tool is not None and (tool.effect == "write" or tool.confirm)


def _only_thanks(texts: Sequence[str]) -> bool:
    return all(read_small_talk(text) in ("thanks", "praise", "goodbye") for text in texts)
