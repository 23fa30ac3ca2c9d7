"""Whole conversations with no model, as `turnout test` plays them. More are in benchmarks/trades."""

from pathlib import Path

import pytest

from turnout.testing import conversation_player, read_conversations

TRADES = Path(__file__).parent / "trades"


def conversations(trade):
    return pytest.mark.parametrize("conversation", read_conversations(TRADES / trade / "conversations.yml"), ids=str)


def player_of(trade):
    @pytest.fixture(scope="module")
    def playing():
        with conversation_player(TRADES / trade / "turnout.yml") as player:
            yield player

    return playing


store, tutor, vet = map(player_of, ["store", "tutor", "vet"])


@conversations("store")
def test_a_store_routed_by_words(store, conversation):
    store.check(conversation)


@conversations("tutor")
def test_a_tutor_routed_by_words(tutor, conversation):
    tutor.check(conversation)


@conversations("vet")
def test_a_vet_routed_by_the_encoder(vet, conversation):
    vet.check(conversation)
