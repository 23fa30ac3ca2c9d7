"""`turnout eval`: measures routing on labelled cases."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from turnout.cli.batch import (
    CalibrateOption,
    CatalogArgument,
    RoleOption,
    calibrated,
    plain_console,
    printable,
    progress_bar,
    warn,
)
from turnout.cli.plugin import Plugin, load_plugin
from turnout.errors import RequestError

if TYPE_CHECKING:
    from turnout.evaluation.report import Report

_ROWS_IN_TERMINAL = 10
_CELL_CHARS = 300


def evaluate_command(
    catalog: CatalogArgument,
    cases: Annotated[Path, typer.Argument(help="Labelled cases, as JSON Lines or CSV.", metavar="CASES")],
    baseline: Annotated[
        Path | None, typer.Option(help="Compare with this earlier report.json.", metavar="REPORT")
    ] = None,
    fail_if_worse: Annotated[
        bool, typer.Option("--fail-if-worse", help="Exit 1 if accuracy fell or recall_calls rose since the baseline.")
    ] = False,
    calibrate: CalibrateOption = None,
    roles: RoleOption = None,
    run: Annotated[
        Literal["reads", "all"] | None, typer.Option(help="Really call the tools. Only 'all' makes writes.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder for report.json and report.html.")] = Path("turnout-eval"),
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    plugin: Plugin = None,
) -> None:
    """Measure accuracy on cases, and find the first stage that failed for each miss."""
    import asyncio

    from turnout.evaluation.page import render_page
    from turnout.evaluation.report import read_report

    if fail_if_worse and baseline is None:
        raise RequestError("--fail-if-worse needs --baseline REPORT")
    earlier = read_report(baseline) if baseline else None
    report = asyncio.run(_evaluate(catalog, cases, earlier, calibrate, roles or [], run, load_plugin(plugin)))
    document = report.model_dump_json(indent=2)
    if as_json:
        print(document)
    else:
        _show(report)
    # A baseline is never overwritten: the next run would pass against the worse result.
    stem = "report.new" if baseline and baseline.resolve() == (out / "report.json").resolve() else "report"
    _write(out / f"{stem}.json", document)
    _write(out / f"{stem}.html", render_page(report, f"{cases.name} on {catalog.name}"))
    if fail_if_worse and report.baseline and report.baseline.regressions:
        print(f"Worse than the baseline: {', '.join(report.baseline.regressions)}", file=sys.stderr)
        raise typer.Exit(1)


async def _evaluate(
    source: Path,
    path: Path,
    baseline: "Report | None",
    calibrate: Path | None,
    roles: list[str],
    run: str | None,
    plugin: dict[str, Any],
) -> "Report":
    from turnout.evaluation.cases import read_cases
    from turnout.evaluation.judging import judge
    from turnout.evaluation.prediction import load_catalog, open_predictor
    from turnout.evaluation.report import build_report

    catalog = await load_catalog(source, for_calls=run is not None, functions=plugin.get("tools", ()))
    for warning in catalog.warnings:
        warn(warning)
    cases = read_cases(path, catalog, labelled=True)
    catalog = await calibrated(catalog, calibrate, roles)
    async with open_predictor(catalog, roles, plugin) as predictor:
        with progress_bar("Evaluating", len(cases)) as advance:
            predictions = await predictor.predict_all(cases, advance, timed=True)
    judgements = [judge(case, prediction, catalog) for case, prediction in zip(cases, predictions, strict=True)]
    if run:
        from turnout.evaluation.execution import execute, runnable
        from turnout.records import Sender

        calls = runnable(judgements, catalog, writes=run == "all")
        with progress_bar("Calling", len(calls)) as advance:
            await execute(source, calls, Sender("eval", roles or list(catalog.config.roles or ())), advance, plugin)
    return build_report(judgements, catalog, baseline)


def _show(report: "Report") -> None:
    from rich import box
    from rich.table import Column, Table

    from turnout.evaluation import tables

    console = plain_console()
    console.print(tables.headline(report), style="bold")
    misses = tables.cases("Misses", report.misses)
    shown = [tables.measures(report), tables.stages(report), tables.confusions(report), misses, tables.cost(report)]
    for table in [*shown, *tables.against_baseline(report)]:
        if not table.rows:
            continue
        columns = [Column(printable(column), overflow="fold") for column in table.columns]
        drawn = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for row in table.rows[:_ROWS_IN_TERMINAL]:
            drawn.add_row(*(printable(cell[:_CELL_CHARS]) for cell in row))
        console.print(f"\n{table.title}", style="bold")
        console.print(drawn)
        if len(table.rows) > _ROWS_IN_TERMINAL:
            console.print(f"and {len(table.rows) - _ROWS_IN_TERMINAL:,} more in the report", style="dim")


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise RequestError(f"{path}: cannot be written: {error.strerror}; choose another --out") from error
    print(f"Wrote {path}", file=sys.stderr)
