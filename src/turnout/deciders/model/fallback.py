"""Hands a step to the next model, or to the local decider, when a model fails."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from turnout.deciders.protocol import Context, Decider, Decision
from turnout.errors import ModelError

if TYPE_CHECKING:
    from turnout.deciders.model.decider import ModelDecider


class FallbackDecider:
    def __init__(self, models: "Sequence[ModelDecider]", last: Decider) -> None:
        self._models = models
        self._last = last

    async def decide(self, context: Context) -> Decision:
        failures = 0
        for model in self._models:
            if model.endpoint.resting:
                continue
            try:
                decision = await model.decide(context)
                break
            except ModelError as error:
                failures += error.requests
        else:
            decision = await self._last.decide(context)
        return replace(decision, model_calls=decision.model_calls + failures) if failures else decision
