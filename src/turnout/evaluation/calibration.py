"""Fits `routing.min_confidence` to labelled cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from turnout.catalog import Catalog
from turnout.evaluation.cases import Case
from turnout.evaluation.prediction import Prediction, open_predictor

_THRESHOLDS = [step / 100 for step in range(101)]


@dataclass(frozen=True, slots=True)
class _Choice:
    confidence: float
    right_if_made: bool
    right_if_dropped: bool


async def calibrate(
    catalog: Catalog, cases: Sequence[Case], roles: Sequence[str], advance: Callable[[], object]
) -> float:
    """The threshold with the best accuracy under the local decider, which is the only one that uses it."""
    unlimited = with_min_confidence(catalog, 0)
    routing = unlimited.config.routing.model_copy(update={"model": None})
    local = replace(unlimited, config=unlimited.config.model_copy(update={"model": None, "routing": routing}))
    async with open_predictor(local, roles) as predictor:
        predictions = await predictor.predict_all(cases, advance)
    return best_threshold(cases, predictions)


def best_threshold(cases: Sequence[Case], predictions: Sequence[Prediction]) -> float:
    choices = [
        _Choice(candidate.confidence, prediction.tool in (case.tools or ()), not case.tools)
        for case, prediction in zip(cases, predictions, strict=True)
        for candidate in prediction.route.candidates
        if candidate.tool.id == prediction.tool
    ]

    def right_at(threshold: float) -> int:
        return sum(c.right_if_made if c.confidence >= threshold else c.right_if_dropped for c in choices)

    right = {threshold: right_at(threshold) for threshold in _THRESHOLDS}
    most = max(right.values())
    equally_good = [threshold for threshold in _THRESHOLDS if right[threshold] == most]
    # The middle one leaves the most room on both sides for cases that were not seen.
    return equally_good[(len(equally_good) - 1) // 2]


def with_min_confidence(catalog: Catalog, threshold: float) -> Catalog:
    routing = catalog.config.routing.model_copy(update={"min_confidence": threshold})
    return replace(catalog, config=catalog.config.model_copy(update={"routing": routing}))
