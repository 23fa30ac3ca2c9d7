"""The `Review` effect: what do a sender's messages mean for the call that awaits their yes?"""

from functools import partial

from turnout.conversation.consent.meaning import read_meaning
from turnout.conversation.effects import Review
from turnout.conversation.events import ConfirmationWithdrawn, MessagesReviewed, Reading
from turnout.conversation.open_turn import as_message
from turnout.effects.job import Job
from turnout.routing.router import Router


async def review(job: Job, router: Router, effect: Review) -> MessagesReviewed | ConfirmationWithdrawn:
    """Judged with no model, so that a confirmed write never waits on one, whichever decider is in use."""
    messages = {name: as_message(job.transcript.messages[name]) for name in effect.message_ids}
    _, call = await job.behind(effect.ask)
    tool = job.catalog.tools.get(effect.call.tool)
    if tool is None or call is None:
        return ConfirmationWithdrawn(at=job.now, turn_id=job.turn.id, call_id=effect.call.id, reason="unavailable")
    readings = []
    for name, message in messages.items():
        if not message.text.strip():  # A picture, or a note that could not be made out, may say anything.
            readings.append(Reading(name, "doubt"))
            continue
        read = partial(
            read_meaning,
            message,
            tool,
            call.arguments,
            labels=call.labels,
            transcribed=message.transcribed,
            language=job.language,
        )
        meaning = read()
        if meaning.kind not in ("yes", "no") or meaning.further:  # Only then does it matter which tool it resembles.
            route = await router.route(message.text, permitted=job.permissions, use_model=False)
            meaning = read(ranked=[(found.tool, found.confidence) for found in route.candidates])
        readings.append(Reading(name, meaning.kind, meaning.further))
    return MessagesReviewed(
        at=job.now,
        turn_id=job.turn.id,
        call_id=effect.call.id,
        message_ids=effect.message_ids,
        objection=any(reading.kind == "change" for reading in readings),
        readings=tuple(readings),
    )
