import pytest

from tests.support.ranking import WITH_ENCODER, WORDS_ONLY, configuration
from turnout import Router

BOTH = pytest.mark.parametrize("routing", [WORDS_ONLY, WITH_ENCODER], ids=["words", "encoder"])
TOOLS = {"pay": "Pay a bill."}


@BOTH
async def test_messages_that_ask_the_same_are_grouped(routing):
    texts = [
        "Do you sell gift cards?",
        "is there parking",
        "gift cards?",
        "?",
        "Is there any parking?",
        "?",
        "sell car",
    ]
    async with Router.open(configuration(TOOLS, routing)) as router:
        assert await router.groups(texts) == [[0, 2], [1, 4], [3, 5], [6]]
        assert await router.groups(["?"]) == [[0]]
        assert await router.groups([]) == []


@BOTH
async def test_the_closest_examples_come_first(routing):
    examples = ["Order a taxi", "Pay my water bill", "Pay my phone bill"]
    async with Router.open(configuration(TOOLS, routing)) as router:
        assert await router.closest("I want to pay the phone bill", examples, 2) == [2, 1]
        assert await router.closest("anything", [], 2) == []
