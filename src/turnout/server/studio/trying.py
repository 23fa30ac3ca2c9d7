"""Where first messages would go, as `turnout eval` finds it with the local decider. No tool and no model is called."""

from collections.abc import Sequence

from turnout.catalog import Permissions
from turnout.deciders.factory import build_decider
from turnout.evaluation.cases import Case
from turnout.evaluation.prediction import Predictor
from turnout.routing.router import Router, with_local_finder


async def tools_reached(
    router: Router, texts: Sequence[str], permissions: Permissions | None = None
) -> list[list[str]]:
    """For each text: no tool, one, or those between which the person would be asked to choose."""
    cases = [Case(id=number, message=text) for number, text in enumerate(texts)]
    predictions = await local_predictor(router, permissions).predict_all(cases)
    return [list(one.options) or ([one.tool] if one.tool else []) for one in predictions]


def local_predictor(router: Router, permissions: Permissions | None = None) -> Predictor:
    catalog = router.catalog
    local, decider = with_local_finder(router, catalog), build_decider(catalog, None, lookups=False)
    return Predictor(local, decider, permissions or catalog.everything, uses_model=False)
