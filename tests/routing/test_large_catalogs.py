"""Catalogs in which many tools share a message's words."""

from itertools import islice, product

import pytest

from tests.support.ranking import WITH_ENCODER, WORDS_ONLY, configuration
from turnout import Router
from turnout.evaluation.cases import Case
from turnout.evaluation.prediction import load_catalog, open_predictor

VERBS = ["List", "Create", "Archive", "Export", "Approve", "Count"]
THINGS = ["lease", "invoice", "meter", "key", "deposit", "inspection", "repair", "parcel", "permit", "contract"]
PLACES = ["flat", "garage", "shop", "office", "garden"]


def others(size):
    made = islice(product(VERBS, THINGS, PLACES), size)
    return {f"{verb}_{place}_{thing}".lower(): f"{verb} the {thing} of a {place}." for verb, thing, place in made}


async def predicted(config, *texts):
    async with open_predictor(await load_catalog(config)) as predictor:
        return await predictor.predict_all([Case(id=1, message=text) for text in texts])


async def test_tools_that_are_named_are_offered_though_forty_repeat_the_message():
    alike = {f"report_{n}": "Run the weekly sales report and then send the summary to the team." for n in range(40)}
    tools = others(258) | alike | {"fx.q7": "Currency rates.", "pushNote": "Pin a memo."}
    async with Router.open(configuration(tools, WORDS_ONLY)) as router:
        route = await router.route("Run fx.q7 for the weekly sales report and then send the summary with pushNote")
    assert [(one.tool.id, one.reason) for one in route.candidates[:2]] == [("fx.q7", "named"), ("pushNote", "named")]


async def test_a_summary_finds_its_operation_among_shorter_ones_that_repeat_its_words():
    rules = "Anyone with access may do so. The record is kept for 30 days in the trash, and then removed for good. " * 3
    tools = others(40) | {
        "deleteTask": {"title": "Delete a task", "description": rules},
        "createTask": {"title": "Create a task", "description": rules},
        "deleteTaskTemplate": {"title": "Delete a task template", "description": "Delete a task template."},
        "createSubtaskForTask": {"title": "Create a subtask", "description": "Create a task under a task."},
    }
    found = await predicted(configuration(tools, WORDS_ONLY), "Delete a task", "please create the task")
    assert [one.tool for one in found] == ["deleteTask", "createTask"]


@pytest.mark.parametrize("routing", [WORDS_ONLY, WITH_ENCODER], ids=["words", "encoder"])
async def test_no_tool_sends_mail_though_twelve_are_about_addresses(routing):
    about = product(["Update", "Show", "Verify", "Remove"], ["tenant", "landlord", "contractor"])
    tools = others(288) | {f"{verb}_{who}_email".lower(): f"{verb} a {who}'s email address." for verb, who in about}
    texts = "Send an email to my landlord", "Update my landlord's email address"
    mail, change = await predicted(configuration(tools, routing), *texts)
    assert (mail.tool, change.tool) == (None, "update_landlord_email")


async def test_a_contraction_is_read_with_or_without_its_apostrophe():
    tools = {"cancel": {"description": "Call off a visit.", "examples": ["I can't come"]}, "book": "Come for a visit."}
    async with Router.open(configuration(tools, WORDS_ONLY)) as router:
        typed, proper = [(await router.route(text)).candidates for text in ("I CANT come", "I can't come")]
    assert typed == proper
