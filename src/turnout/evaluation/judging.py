"""Judges one case: was it right and, if not, which stage failed first."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, Field

from turnout.catalog import Catalog
from turnout.evaluation.cases import Case
from turnout.evaluation.prediction import Prediction
from turnout.language.detect import detect_language

Stage: TypeAlias = Literal["retrieval", "selection", "extraction", "execution"]

_NUMERAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)")


class ArgumentCounts(BaseModel):
    right: int = 0
    wrong: int = 0
    missed: int = 0


class Judgement(BaseModel):
    id: int | str
    message: str
    lang: str
    expected: list[str]
    tool: str | None
    arguments: dict[str, Any] = Field(default_factory=dict)
    lookups: dict[str, str] = Field(default_factory=dict)
    """For each argument that is picked from another tool's result, that tool."""
    candidates: list[str]
    stage: Stage | None = None
    """The first that failed; None for a case that passed."""
    cause: str | None = None
    argument_counts: ArgumentCounts | None = None
    """None when the case says nothing about arguments."""
    executed: bool = False
    model_calls: int = 0
    recall_calls: int = 0
    milliseconds: float = 0.0

    @property
    def right_tool(self) -> bool:
        return self.tool in self.expected if self.expected else self.tool is None and self.stage is None


def judge(case: Case, prediction: Prediction, catalog: Catalog) -> Judgement:
    judgement = Judgement(
        id=case.id,
        message=case.message,
        lang=case.lang or detect_language(case.message) or catalog.config.language,
        expected=case.tools or [],
        tool=prediction.tool,
        arguments=prediction.arguments,
        lookups=prediction.lookups,
        candidates=[candidate.tool.id for candidate in prediction.route.candidates],
        model_calls=prediction.model_calls,
        recall_calls=prediction.route.recall_calls,
        milliseconds=round(prediction.seconds * 1000, 2),
    )
    counts = ArgumentCounts()
    mistakes = (
        list(_argument_mistakes(case, prediction.arguments, counts)) if prediction.tool in judgement.expected else []
    )
    if case.arguments is not None and case.tools:
        judgement.argument_counts = counts
    causes: dict[Stage, str | None] = {
        "retrieval": _retrieval_cause(case, prediction, catalog),
        "selection": _selection_cause(judgement.expected, prediction),
        "extraction": "; ".join(mistakes),
    }
    for stage, cause in causes.items():
        if cause:
            return judgement.model_copy(update={"stage": stage, "cause": cause})
    return judgement


def _retrieval_cause(case: Case, prediction: Prediction, catalog: Catalog) -> str | None:
    route, expected = prediction.route, case.tools or []
    offered = {candidate.tool.id for candidate in route.candidates}
    absent = [tool_id for tool_id in expected if tool_id not in offered]
    if not absent or (len(absent) < len(expected) and not case.all):
        return None
    service = catalog.tools[absent[0]].service
    if service in route.denied:
        return f"the service of {absent[0]}, {service}, is not permitted"
    if service not in route.services:
        return f"the service of {absent[0]}, {service}, was not active"
    return f"{absent[0]} was not among the candidates"


def _selection_cause(expected: list[str], prediction: Prediction) -> str | None:
    if prediction.error:
        return prediction.error
    if prediction.tool in expected or (not expected and prediction.tool is None):
        return None
    confidences = {candidate.tool.id: candidate.confidence for candidate in prediction.route.candidates}

    def shown(tool_id: str) -> str:
        return f"{tool_id} (confidence {confidences[tool_id]:.2f})"

    wanted = next((shown(tool_id) for tool_id in confidences if tool_id in expected), None)
    chosen = shown(prediction.tool) if prediction.tool else "no tool"
    return f"chose {chosen} over {wanted}" if wanted else f"chose {chosen}, though no tool fits"


def _argument_mistakes(case: Case, given: dict[str, Any], counts: ArgumentCounts) -> Iterator[str]:
    """Also fills in `counts`, where a wrong value is both wrong and missed, and a right optional one is nothing."""
    if case.arguments is None:
        return
    for name in dict.fromkeys([*case.arguments, *given]):
        value, accepted = given.get(name), case.arguments.get(name)
        if value is not None and any(same_value(value, choice) for choice in accepted or ()):
            counts.right += 1
            continue
        tolerated = value is None or any(same_value(value, choice) for choice in case.optional_arguments.get(name, ()))
        counts.wrong += not tolerated
        counts.missed += accepted is not None
        wanted = " or ".join(map(repr, accepted or ())) or "nothing"
        if accepted is not None or not tolerated:
            yield f"{name}: expected {wanted}, got {'nothing' if value is None else repr(value)}"


def same_value(one: Any, other: Any) -> bool:
    """Texts match in any letter case and spacing, and a number matches its numeral."""
    match one, other:
        case (bool(), _) | (_, bool()):
            return one is other
        case str(), str():
            return one.casefold().split() == other.casefold().split()
        case list(), list():
            return len(one) == len(other) and all(map(same_value, one, other))
        case dict(), dict():
            return one.keys() == other.keys() and all(same_value(one[key], other[key]) for key in one)
    numerals = [str(value).strip() for value in (one, other)]
    if all(map(_NUMERAL.fullmatch, numerals)):
        return Decimal(numerals[0]) == Decimal(numerals[1])
    return bool(one == other)
