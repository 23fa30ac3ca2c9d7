"""The figures of one evaluation, and how they differ from an earlier one's."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import NormalDist
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from turnout.catalog import Catalog
from turnout.errors import RequestError
from turnout.evaluation.judging import Judgement, Stage

ADVICE: dict[Stage, str] = {
    "retrieval": "The right tool was not a candidate. Give it examples and keywords in the words that people use; "
    "if its service was not active, add a rule or check the roles. Then try a higher routing.candidates.",
    "selection": "The decider chose wrongly among the candidates. Give confused tools examples that set them apart; "
    "if a tool was chosen for none, or none for a tool, fit routing.min_confidence with --calibrate.",
    "extraction": "The tool was right and an argument was not. Give the argument a description, a format, a pattern "
    "or x-labels, and add examples with their arguments.",
    "execution": "The call was right and it failed. Check base_url, auth, bind and http against the backend.",
}
MEASURES = {
    "accuracy": "Accuracy",
    "top1": "Ranked first",
    "candidate_recall": "A candidate",
    "no_tool_recall": "Rightly no tool",
    "full_call": "Whole call right",
    "passed": "Passed",
}
_Z = NormalDist().inv_cdf(0.975)
_MOST_CONFUSIONS = 10


class Rate(BaseModel):
    """A share of cases, with its 95% Wilson interval."""

    value: float
    low: float
    high: float
    cases: int

    @classmethod
    def of(cls, outcomes: Sequence[bool]) -> Self:
        cases, right = len(outcomes), sum(outcomes)
        centre = (right + _Z**2 / 2) / (cases + _Z**2)
        margin = _Z * math.sqrt(right * (cases - right) / cases + _Z**2 / 4) / (cases + _Z**2)
        low, high = max(0.0, centre - margin), min(1.0, centre + margin)
        return cls(value=round(right / cases, 4), low=round(low, 4), high=round(high, 4), cases=cases)


class StageMisses(BaseModel):
    misses: int
    advice: str


class Confusion(BaseModel):
    expected: str | None
    chosen: str | None
    cases: int


class Change(BaseModel):
    before: float
    after: float


class Comparison(BaseModel):
    """Over the cases that both runs have, so that adding a hard case is no regression."""

    cases: int
    accuracy: Change
    passed: Change
    recall_calls: Change
    better: list[Judgement]
    worse: list[Judgement]

    @property
    def regressions(self) -> list[str]:
        worsened = {
            "accuracy fell": self.accuracy.after < self.accuracy.before,
            "fewer cases passed": self.passed.after < self.passed.before,
            "recall_calls rose": self.recall_calls.after > self.recall_calls.before,
        }
        return [what for what, happened in worsened.items() if happened]


class Report(BaseModel):
    format: Literal[1] = 1
    decider: str
    min_confidence: float
    rates: dict[str, Rate]
    """A measure that applies to no case is left out."""
    argument_f1: float | None
    languages: dict[str, dict[str, Rate]]
    stages: dict[Stage, StageMisses]
    confusions: list[Confusion]
    model_calls: int
    recall_calls: int
    executed_calls: int
    latency_ms: dict[str, float]
    baseline: Comparison | None = None
    cases: list[Judgement]

    @property
    def misses(self) -> list[Judgement]:
        return [case for case in self.cases if case.stage]


def build_report(judgements: list[Judgement], catalog: Catalog, baseline: Report | None = None) -> Report:
    by_language: dict[str, list[Judgement]] = defaultdict(list)
    for judgement in judgements:
        by_language[judgement.lang].append(judgement)
    failed = Counter(judgement.stage for judgement in judgements)
    times = sorted(judgement.milliseconds for judgement in judgements)
    config = catalog.config
    return Report(
        decider=config.model.name if config.model else "local",
        min_confidence=config.routing.min_confidence,
        rates=_rates(judgements),
        argument_f1=_argument_f1(judgements),
        languages={language: _rates(cases) for language, cases in sorted(by_language.items())},
        stages={stage: StageMisses(misses=failed[stage], advice=advice) for stage, advice in ADVICE.items()},
        confusions=_confusions(judgements),
        model_calls=sum(judgement.model_calls for judgement in judgements),
        recall_calls=sum(judgement.recall_calls for judgement in judgements),
        executed_calls=sum(judgement.executed for judgement in judgements),
        latency_ms={f"p{rank}": times[math.ceil(len(times) * rank / 100) - 1] for rank in (50, 95)},
        baseline=_compare(baseline.cases, judgements) if baseline else None,
        cases=judgements,
    )


def read_report(path: Path) -> Report:
    try:
        return Report.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise RequestError(f"{path}: cannot be read: {error.strerror}") from error
    except (ValidationError, UnicodeError):
        raise RequestError(f"{path}: not a report; give the report.json of an earlier `turnout eval`") from None


def _rates(cases: Sequence[Judgement]) -> dict[str, Rate]:
    with_tool = [case for case in cases if case.expected]
    outcomes = {
        "accuracy": [case.right_tool for case in cases],
        "top1": [any(first in case.expected for first in case.candidates[:1]) for case in with_tool],
        "candidate_recall": [case.stage != "retrieval" for case in with_tool],
        "no_tool_recall": [case.right_tool for case in cases if not case.expected],
        "full_call": [
            case.right_tool and not counts.wrong and not counts.missed
            for case in cases
            if (counts := case.argument_counts)
        ],
        "passed": [case.stage is None for case in cases],
    }
    return {name: Rate.of(found) for name, found in outcomes.items() if found}


def _argument_f1(cases: Iterable[Judgement]) -> float | None:
    counts = [case.argument_counts for case in cases if case.argument_counts]
    right = sum(count.right for count in counts)
    mistaken = sum(count.wrong + count.missed for count in counts)
    return round(2 * right / (2 * right + mistaken), 4) if right or mistaken else None


def _confusions(cases: Iterable[Judgement]) -> list[Confusion]:
    pairs = Counter((next(iter(case.expected), None), case.tool) for case in cases if not case.right_tool)
    pairs.pop((None, None), None)  # The model failed, and so confused nothing.
    return [Confusion(expected=one, chosen=other, cases=n) for (one, other), n in pairs.most_common(_MOST_CONFUSIONS)]


def _compare(before: Sequence[Judgement], after: Sequence[Judgement]) -> Comparison:
    earlier = _by_content(before)
    pairs = [(earlier[key], case) for key, case in _by_content(after).items() if key in earlier]
    if not pairs:
        raise RequestError("the baseline has no case in common with these cases")
    olds, news = [old for old, _ in pairs], [new for _, new in pairs]
    old_rates, new_rates = _rates(olds), _rates(news)
    return Comparison(
        cases=len(pairs),
        accuracy=Change(before=old_rates["accuracy"].value, after=new_rates["accuracy"].value),
        passed=Change(before=old_rates["passed"].value, after=new_rates["passed"].value),
        recall_calls=Change(before=sum(old.recall_calls for old in olds), after=sum(new.recall_calls for new in news)),
        better=[new for old, new in pairs if _standing(new) > _standing(old)],
        worse=[new for old, new in pairs if _standing(new) < _standing(old)],
    )


def _standing(case: Judgement) -> tuple[bool, bool]:
    return case.right_tool, case.stage is None


def _by_content(cases: Sequence[Judgement]) -> dict[tuple[str, int], Judgement]:
    """Not by id, which shifts when a row is inserted in a file that gives none."""
    seen: Counter[str] = Counter()
    keyed = {}
    for case in cases:
        seen[case.message] += 1
        keyed[case.message, seen[case.message]] = case
    return keyed
