"""Measures a set of labelled messages once, into the evidence that the tools' formulas weigh."""

import asyncio
import random
from contextlib import aclosing
from dataclasses import dataclass, replace

import numpy as np

from turnout.catalog.lessons import Lessons, taught
from turnout.evaluation.cases import read_cases
from turnout.routing.history import RecentHistory, Topic
from turnout.routing.index import ToolIndex
from turnout.routing.route import PastTurn
from turnout.routing.router import load_catalog
from turnout.routing.scoring import best_of
from turnout.routing.weights import weigh

from .caching import RememberingEncoder

KEPT = 16  # The best tools by each of three scores. One that is behind in all three would not lead after a fit.
LABELLED, DRAWS = 100, 2


@dataclass(frozen=True)
class Measured:
    """One message, against the few tools that could lead."""

    evidence: dict
    right: np.ndarray
    refusals: np.ndarray
    """Which rows are messages of `no_tool`."""
    has_tool: bool
    topic: Topic | None
    continued: bool


@dataclass(frozen=True)
class MeasuredSet:
    name: str
    tools: frozenset
    cases: list
    orphans: list
    """Messages whose tool was taken away, which makes near misses of them."""
    taught: list
    """The other messages, after some became examples or `no_tool`. Only where near misses are judged and occur."""


async def gather(folder):
    catalog, encoder = await load_catalog(folder / "tools.json"), RememberingEncoder()
    cases = read_cases(folder / "dev.jsonl", catalog, labelled=True)
    measured = await measure(catalog, encoder, cases)
    judged = [case for case, one in zip(cases, measured, strict=True) if np.any(one.evidence.get("judged"))]
    others = [
        case.model_copy(update={"tools": [], "candidates": sorted(catalog.tools.keys() - case.tools)})
        for case in judged[::2]
        if case.tools
    ]
    after = []
    for draw in range(DRAWS if len(cases) > 2 * LABELLED and any(not case.tools for case in judged) else 0):
        shuffled = random.Random(draw).sample(cases, len(cases))
        after += await measure(taught(catalog, lessons_of(shuffled[:LABELLED])), encoder, shuffled[LABELLED:])
    orphans = await measure(catalog, encoder, others) if others else []
    return MeasuredSet(folder.name, frozenset(catalog.tools), measured, orphans, after)


def lessons_of(cases):
    examples = {}
    for case in cases:
        examples.setdefault(case.tools[0] if case.tools else None, []).append(case.message)
    no_tool = examples.pop(None, [])
    return Lessons.model_validate({"examples": examples, "no_tool": no_tool})


async def measure(catalog, encoder, cases):
    async with aclosing(ToolIndex(catalog, encoder)) as index:
        return await asyncio.gather(*(measure_one(index, case) for case in cases))


async def measure_one(index, case):
    layout = index.layout
    context = RecentHistory.of([PastTurn(turn.role, turn.text or "", turn.tool) for turn in case.history])
    message, *earlier = await index.read([case.message, *context.texts], list)
    permitted = None if case.candidates is None else frozenset(case.candidates)
    allowed, topic = layout.rivals(permitted), index.topic(context, earlier, permitted)
    pull = topic.pull / 2 if topic else 0.0
    evidence = index.scorer.evidence(message, allowed, favour=pull)
    right = [layout.places[tool] for tool in case.tools]
    best = (
        best_of(weigh(formula, evidence) + pull, allowed, KEPT) for formula in ("word_score", "first_score", "score")
    )
    rows = np.array(sorted({*right}.union(*best)))
    return Measured(
        evidence={name: values[rows] if np.ndim(values) else values for name, values in evidence.items()},
        right=np.isin(rows, right),
        refusals=rows >= layout.refusals.start,
        has_tool=bool(right),
        topic=topic and replace(topic, pull=topic.pull[rows], confidence=topic.confidence[rows]),
        continued=context.is_continued_by(message.text),
    )
