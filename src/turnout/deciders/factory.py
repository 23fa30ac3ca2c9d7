"""Puts the deciders together as the configuration asks."""

from dataclasses import dataclass, replace

from turnout.catalog import Catalog
from turnout.deciders.handoff import HandoffDecider
from turnout.deciders.local import LocalDecider
from turnout.deciders.local.responder import LocalResponder
from turnout.deciders.lookups.decider import DependentDecider
from turnout.deciders.model.fallback import FallbackDecider
from turnout.deciders.protocol import Context, Decider, Decision, Local, ModelLed, Responder
from turnout.models.client import ModelClient


def build_decider(
    catalog: Catalog,
    model: ModelClient | None,
    *,
    decider: Decider | None = None,
    responder: Responder | None = None,
    lookups: bool = True,
) -> Decider:
    """Without `lookups`, a call with a dependent argument is proposed as it is: for explaining, never for running."""
    converses = catalog.config.conversation.enabled
    is_built_in = decider is None
    if decider is None:
        decider = LocalDecider(catalog.config.routing.min_confidence, lookups=lookups)
        if model is not None:
            decider = _with_model(model, decider, converses=converses and responder is None)
    if lookups and any(tool.depends for tool in catalog.tools.values()):
        decider = DependentDecider(decider)
    decider = HandoffDecider(decider, catalog.config.handoff)
    if converses:
        decider = _Responding(decider, responder or LocalResponder())
    if not is_built_in:
        return decider
    return ModelLed(decider, ranks=model.falls_back_locally) if model else Local(decider)


def _with_model(client: ModelClient, local: Decider, *, converses: bool) -> Decider:
    from turnout.deciders.model.decider import ModelDecider  # Imports Pydantic AI.

    models = [ModelDecider(endpoint, converses=converses) for endpoint in client.endpoints]
    last = local if client.falls_back_locally else models.pop()
    return FallbackDecider(models, last) if models else last


@dataclass(frozen=True)
class _Responding:
    """Has the responder word a decision that is empty."""

    decider: Decider
    responder: Responder

    async def decide(self, context: Context) -> Decision:
        decision = await self.decider.decide(context)
        if decision.calls or decision.options or decision.reply or decision.question or decision.hand_off:
            return decision
        return replace(decision, reply=await self.responder.respond(context))
