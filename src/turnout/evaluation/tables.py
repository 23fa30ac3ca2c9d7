"""A report as titled tables of plain text, which the terminal and the page both show."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnout.evaluation.judging import Judgement
from turnout.evaluation.report import MEASURES, Comparison, Rate, Report

NO_TOOL = "(no tool)"


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def headline(report: Report) -> str:
    decider = f"local decider, min_confidence {report.min_confidence}" if report.decider == "local" else report.decider
    return f"{len(report.cases) - len(report.misses):,} of {len(report.cases):,} cases passed ({decider})"


def with_interval(rate: Rate) -> str:
    return f"{rate.value:.1%} ({rate.low * 100:.0f}–{rate.high * 100:.0f})"


def measures(report: Report) -> Table:
    groups = {"All": report.rates} | (report.languages if len(report.languages) > 1 else {})
    rows = [["Cases", *(f"{rates['accuracy'].cases:,}" for rates in groups.values())]]
    for name in report.rates:
        figures = [with_interval(rates[name]) if name in rates else "" for rates in groups.values()]
        rows.append([MEASURES[name], *figures])
    if report.argument_f1 is not None:
        rows.append(["Argument F1", f"{report.argument_f1:.1%}", *[""] * (len(groups) - 1)])
    return Table("Measures, with 95% intervals", ["Measure", *groups], rows)


def stages(report: Report) -> Table:
    rows = [[stage, str(found.misses), found.advice] for stage, found in report.stages.items() if found.misses]
    return Table("First stage that failed", ["Stage", "Misses", "What to change"], rows)


def confusions(report: Report) -> Table:
    rows = [[pair.expected or NO_TOOL, pair.chosen or NO_TOOL, str(pair.cases)] for pair in report.confusions]
    return Table("Most often confused", ["Expected", "Chosen", "Cases"], rows)


def cost(report: Report) -> Table:
    counts = [f"{count:,}" for count in (report.model_calls, report.recall_calls, report.executed_calls)]
    times = [f"{milliseconds:,.1f} ms" for milliseconds in report.latency_ms.values()]
    columns = ["Model calls", "Recall calls", "Tools run", *(f"Latency {rank}" for rank in report.latency_ms)]
    return Table("Cost", columns, [counts + times])


def cases(title: str, judgements: Sequence[Judgement]) -> Table:
    rows = [[str(case.id), case.message, case.stage or "passed", case.cause or ""] for case in judgements]
    return Table(title, ["Case", "Message", "Stage", "Cause"], rows)


def changes(comparison: Comparison) -> Table:
    shares = {"accuracy": comparison.accuracy, "passed": comparison.passed}
    rows = [
        [MEASURES[name], f"{share.before:.1%}", f"{share.after:.1%}", f"{(share.after - share.before) * 100:+.1f}"]
        for name, share in shares.items()
    ]
    calls = comparison.recall_calls
    rows.append(["recall_calls", f"{calls.before:.0f}", f"{calls.after:.0f}", f"{calls.after - calls.before:+.0f}"])
    title = f"Against the baseline, on {comparison.cases:,} shared cases"
    return Table(title, ["Measure", "Before", "After", "Change"], rows)


def against_baseline(report: Report) -> list[Table]:
    if report.baseline is None:
        return []
    return [
        changes(report.baseline),
        cases("Got worse", report.baseline.worse),
        cases("Got better", report.baseline.better),
    ]
