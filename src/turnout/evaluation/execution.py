"""Runs the calls that were routed rightly, to see whether the tools work."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from turnout.catalog import Catalog
from turnout.evaluation.judging import Judgement
from turnout.records import Sender
from turnout.runtime.runtime import Runtime


def runnable(judgements: Sequence[Judgement], catalog: Catalog, *, writes: bool) -> list[Judgement]:
    """A call that lacks an argument would be asked about, not run."""
    return [
        judgement
        for judgement in judgements
        if judgement.stage is None
        and (tool := catalog.tools.get(judgement.tool or ""))
        and (writes or tool.effect == "read")
        and all(name in judgement.arguments for name in tool.input.get("required", ()))
    ]


async def execute(
    config: Path,
    judgements: Sequence[Judgement],
    sender: Sender,
    advance: Callable[[], object],
    plugin: Mapping[str, Any],
) -> None:
    """One by one and in order, through the guard. Marks each judgement with what happened."""
    async with Runtime.open(config, **plugin) as runtime:
        for judgement in judgements:
            result = await runtime.invoke(judgement.tool or "", judgement.arguments, sender=sender)
            judgement.executed = True
            if result.error:
                judgement.stage, judgement.cause = "execution", f"{result.error.code}: {result.error.message}"
            advance()
