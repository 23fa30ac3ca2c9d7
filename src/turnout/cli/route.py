"""`turnout route`: shows where messages would go."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from turnout.cli.batch import (
    CalibrateOption,
    CatalogArgument,
    RoleOption,
    calibrated,
    plain_console,
    print_json,
    printable,
    progress_bar,
    warn,
)
from turnout.cli.plugin import Plugin, load_plugin
from turnout.errors import RequestError

if TYPE_CHECKING:
    from turnout.evaluation.cases import Case
    from turnout.evaluation.prediction import Prediction


def route_command(
    catalog: CatalogArgument,
    message: Annotated[str | None, typer.Argument(help="The message to explain.", metavar="[MESSAGE]")] = None,
    batch: Annotated[
        Path | None, typer.Option(help="Route these cases, and print one line of JSON for each.", metavar="CASES")
    ] = None,
    calibrate: CalibrateOption = None,
    roles: RoleOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    plugin: Plugin = None,
) -> None:
    """Explain which services and tool a message reaches. Nothing is called."""
    import asyncio

    if (message is None) == (batch is None):
        raise RequestError("give either a MESSAGE or --batch CASES")
    predicting = _predict(catalog, batch or message or "", calibrate, roles or [], load_plugin(plugin))
    for case, prediction in asyncio.run(predicting):
        if batch:
            print_json({"id": case.id} | _explanation(prediction))
        elif as_json:
            print_json(_explanation(prediction), indent=2)
        else:
            _show(prediction)
        if prediction.error:
            warn(f"case {case.id}: {prediction.error}" if batch else prediction.error)


async def _predict(
    source: Path, subject: Path | str, calibrate: Path | None, roles: list[str], plugin: dict[str, Any]
) -> list[tuple["Case", "Prediction"]]:
    from turnout.evaluation.cases import Case, check_message, read_cases
    from turnout.evaluation.prediction import load_catalog, open_predictor

    catalog = await load_catalog(source, functions=plugin.get("tools", ()))
    for warning in catalog.warnings:
        warn(warning)
    if isinstance(subject, Path):
        cases = read_cases(subject, catalog, labelled=False)
    else:
        check_message(subject, catalog)
        cases = [Case(id=1, message=subject)]
    async with open_predictor(await calibrated(catalog, calibrate, roles), roles, plugin) as predictor:
        with progress_bar("Routing", len(cases)) as advance:
            return list(zip(cases, await predictor.predict_all(cases, advance), strict=True))


def _explanation(prediction: "Prediction") -> dict[str, Any]:
    route = prediction.route
    scores = {
        candidate.tool.id: {
            "score": round(candidate.score, 4),
            "confidence": round(candidate.confidence, 4),
            "lexical": round(candidate.lexical, 4),
            "reason": candidate.reason,
        }
        for candidate in route.candidates
    }
    trace = {
        "text": route.text,
        "services": route.services,
        "denied": route.denied,
        "candidates": scores,
        "options": prediction.options,
        "notes": [*route.notes, *filter(None, [prediction.error])],
    }
    meta = {"model_calls": prediction.model_calls, "recall_calls": route.recall_calls}
    return prediction.summary() | {"meta": meta, "trace": trace}


def _show(prediction: "Prediction") -> None:
    from rich.table import Column, Table

    console, route = plain_console(), prediction.route
    services = Table(Column("Service", overflow="fold"), "Why", box=None, pad_edge=False)
    for name, reasons in route.services.items():
        services.add_row(name, ", ".join(reasons))
    for name, reasons in route.denied.items():
        services.add_row(name, f"denied ({', '.join(reasons)})", style="red")
    console.print(services if services.rows else "No service is active.")
    console.print()

    figures = [Column(title, justify="right") for title in ("Score", "Confidence", "Lexical")]
    tools = Table(Column("Candidate", overflow="fold"), *figures, "Why", box=None, pad_edge=False)
    for candidate in route.candidates:
        scores = [f"{value:.2f}" for value in (candidate.score, candidate.confidence, candidate.lexical)]
        chosen = candidate.tool.id == prediction.tool
        tools.add_row(printable(candidate.tool.id), *scores, candidate.reason, style="green" if chosen else None)
    console.print(tools if tools.rows else "No tool is a candidate.")
    console.print()

    if prediction.options:
        console.print(printable(f"Asks which is meant: {', '.join(prediction.options)}"))
    elif prediction.tool:
        console.print(printable(f"Tool: {prediction.tool} {json.dumps(prediction.arguments, ensure_ascii=False)}"))
    else:
        console.print("Tool: none")
    for argument, lookup in prediction.lookups.items():
        console.print(printable(f"Looks up: {argument}, with {lookup}"))
    for note in route.notes:
        console.print(printable(f"Note: {note}"))
