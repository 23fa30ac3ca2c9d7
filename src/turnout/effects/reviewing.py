"""The `Review` effect: what do a sender's messages mean for the call that awaits their yes?"""

from turnout.conversation.consent.meaning import amends
from turnout.conversation.effects import Review
from turnout.conversation.events import MessagesReviewed
from turnout.conversation.transcript import as_message
from turnout.effects.job import Job
from turnout.records import Call
from turnout.routing.router import Router


async def review(job: Job, router: Router, effect: Review) -> MessagesReviewed:
    """Judged with no model, so that a confirmed write never waits on one, whichever decider is in use."""
    messages = [as_message(job.transcript.messages[name]) for name in effect.message_ids]
    _, proposal = await job.behind(effect.ask)
    tool = job.catalog.tools.get(effect.call.tool)
    objection = tool is None or proposal is None
    for message in messages:
        if tool and proposal and not objection:
            route = await router.route(message.text, permitted=job.permissions, use_model=False)
            ranked = [(found.tool, found.confidence) for found in route.candidates]
            objection = amends(tool, Call(tool.id, proposal.arguments), message, ranked)
    return MessagesReviewed(
        at=job.now, turn_id=job.turn.id, call_id=effect.call.id, message_ids=effect.message_ids, objection=objection
    )
