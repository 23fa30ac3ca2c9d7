"""Fits `routing.min_confidence` to labelled cases."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from turnout.catalog import Catalog
from turnout.evaluation.cases import Case
from turnout.evaluation.prediction import AT_ONCE_LOCALLY, Predictor, open_predictor

_STEPS = 100  # Thresholds are tried in hundredths.


async def calibrate(
    catalog: Catalog, cases: Sequence[Case], roles: Sequence[str], advance: Callable[[], object]
) -> float:
    """The threshold with the best accuracy under the local decider, which is the only one that uses it."""
    routing = catalog.config.routing.model_copy(update={"model": None})
    local = replace(catalog, config=catalog.config.model_copy(update={"model": None, "routing": routing}))
    right = [0] * (_STEPS + 1)
    waiting = iter(cases)
    async with open_predictor(local, roles) as predictor:
        predictors = [predictor.retuned(with_min_confidence(local, step / _STEPS)) for step in range(_STEPS + 1)]

        async def work() -> None:
            for case in waiting:
                for step, tool in enumerate(await _choices(case, predictors)):
                    right[step] += tool in case.tools if case.tools else tool is None
                advance()

        await asyncio.gather(*(work() for _ in range(AT_ONCE_LOCALLY)))
    most = max(right)
    equally_good = [step for step, count in enumerate(right) if count == most]
    # The middle one leaves the most room on both sides for cases that were not seen.
    return equally_good[(len(equally_good) - 1) // 2] / _STEPS


async def _choices(case: Case, predictors: Sequence[Predictor]) -> list[str | None]:
    """The tool that each predictor chooses, found by halving: between two that agree, all agree.

    The decider weighs values and history beside the router's confidence, so only running it shows where it gives up.
    """
    first = await predictors[0].predict(case)
    chosen = {0: first.tool, _STEPS: (await predictors[_STEPS].predict(case)).tool}
    # Most often it gives up just above the router's confidence, so that is tried before any middle.
    likely = int(first.route.candidates[0].confidence * _STEPS) if first.route.candidates else 0

    async def between(low: int, high: int) -> list[str | None]:
        if chosen[low] == chosen[high] or high - low == 1:
            return [chosen[low]] * (high - low)
        step = next((step for step in (likely, likely + 1) if low < step < high), (low + high) // 2)
        chosen[step] = (await predictors[step].predict(case)).tool
        return await between(low, step) + await between(step, high)

    return [*await between(0, _STEPS), chosen[_STEPS]]


def with_min_confidence(catalog: Catalog, threshold: float) -> Catalog:
    routing = catalog.config.routing.model_copy(update={"min_confidence": threshold})
    return replace(catalog, config=catalog.config.model_copy(update={"routing": routing}))
