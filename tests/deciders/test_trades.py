"""Whole conversations with no model, as `turnout test` plays them. More are in benchmarks/trades."""

from pathlib import Path

import pytest

from turnout.testing import conversation_player, read_conversations

TRADES = Path(__file__).parent / "trades"


def conversations(trade):
    return pytest.mark.parametrize("conversation", read_conversations(TRADES / trade / "conversations.yml"), ids=str)


@pytest.fixture(scope="module")
def store():
    with conversation_player(TRADES / "store/turnout.yml") as player:
        yield player


@pytest.fixture(scope="module")
def vet():
    with conversation_player(TRADES / "vet/turnout.yml") as player:
        yield player


@conversations("store")
def test_a_store_routed_by_words(store, conversation):
    store.check(conversation)


@conversations("vet")
def test_a_vet_routed_by_the_encoder(vet, conversation):
    vet.check(conversation)
