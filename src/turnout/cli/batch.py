"""What `route`, `check` and `eval` share."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.console import Console

    from turnout.catalog import Catalog

CatalogArgument = Annotated[Path, typer.Argument(help="A configuration, or a JSON list of tools.", metavar="CATALOG")]
RoleOption = Annotated[
    list[str] | None, typer.Option("--role", help="Permit only what this role may use. May be repeated.")
]
CalibrateOption = Annotated[
    Path | None, typer.Option(help="Fit routing.min_confidence to these cases, and use it.", metavar="CASES")
]


def plain_console() -> "Console":
    """Takes no text for markup, since much of it is other people's."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(char if char.isprintable() else " " for char in text)


def print_json(value: Any, *, indent: int | None = None) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=indent))


def warn(message: str) -> None:
    print(f"warning: {printable(message)}", file=sys.stderr)


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[], object]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(title, total=total)
        yield lambda: progress.advance(task)


async def calibrated(catalog: "Catalog", path: Path | None, roles: Sequence[str]) -> "Catalog":
    from turnout.catalog.model import LOCAL
    from turnout.evaluation.calibration import calibrate, with_min_confidence
    from turnout.evaluation.cases import read_cases

    if path is None:
        return catalog
    cases = read_cases(path, catalog, labelled=True)
    with progress_bar("Calibrating", len(cases)) as advance:
        threshold = await calibrate(catalog, cases, roles, advance)
    print(f"routing.min_confidence: {threshold}", file=sys.stderr)
    if all(case.tools for case in cases):
        warn(f"{path}: every case expects a tool, so nothing shows what should be turned away")
    if catalog.config.model and catalog.config.model.name != LOCAL:
        warn("a model decides here, and only the local decider keeps to routing.min_confidence")
    return with_min_confidence(catalog, threshold)
