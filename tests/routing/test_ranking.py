import json
from itertools import product

import pytest
import yaml

from tests.support.ranking import DATA, WITH_ENCODER, WORDS_ONLY, configuration, first, open_index
from turnout.catalog.routing import RoutingConfig
from turnout.routing.route import PastTurn

DEFAULTS = RoutingConfig()
both_ways = pytest.mark.parametrize("routing", [WORDS_ONLY, WITH_ENCODER], ids=["words", "encoder"])

TRAVEL = {
    "find_hotel": "Search for hotels in a city.",
    "find_train": "Search for trains between two stations.",
    "weather": "Get the weather forecast for a city.",
}


def shop(routing):
    return yaml.safe_load((DATA / "shop.yml").read_bytes()) | {"routing": routing}


def after(text, tool, reply="Here is what I found."):
    return [PastTurn("user", text), PastTurn("assistant", reply, tool)]


@pytest.mark.parametrize("text", ["الغاء حجز", "إِلْغَاءُ الحَجْزِ", "إلغـــاء الحجز", "وبالإلغاء"])
async def test_words_alone_read_arabic(text):
    tools = {"book": "إنشاء حجز جديد", "list": "عرض الحجوزات", "cancel": "إلغاء الحجز"}
    async with open_index(configuration(tools, WORDS_ONLY)) as index:
        assert (await first(index, text)).tool.id == "cancel"


@pytest.mark.parametrize(("routing", "floor"), [(WORDS_ONLY, 0.58), (WITH_ENCODER, 0.85)], ids=["words", "encoder"])
async def test_accuracy_on_the_model_labelled_cases(routing, floor):
    cases = [json.loads(line) for line in (DATA / "shop.jsonl").read_bytes().splitlines()]
    missed = []
    async with open_index(shop(routing)) as index:
        for case in cases:
            best = await first(index, case["message"])
            if ([best.tool.id] if best.confidence >= DEFAULTS.min_confidence else []) != case["tools"]:
                missed.append((case["message"], best.tool.id, best.confidence))
    assert 1 - len(missed) / len(cases) >= floor, missed


@both_ways
@pytest.mark.parametrize("heavier", ["refund", "complain"])
async def test_the_heavier_keyword_wins(routing, heavier):
    tools = {
        name: {"description": "Open a case.", "keywords": {"broken": 5 if name == heavier else 0.2}}
        for name in ("refund", "complain")
    }
    async with open_index(configuration(tools, routing)) as index:
        assert (await first(index, "broken")).tool.id == heavier


async def test_a_keyword_that_the_encoder_does_not_know_is_enough():
    tools = TRAVEL | {"renew": {"description": "Renew a plan.", "keywords": {"zorblax": 3}}}
    async with open_index(configuration(tools, WITH_ENCODER)) as index:
        best = await first(index, "zorblax please")
    assert best.tool.id == "renew"
    assert best.confidence >= DEFAULTS.min_confidence


async def test_parameters_and_their_labels_are_read():
    room = {"enum": ["sauna"], "x-labels": {"sauna": {"ar": ["حمام بخار"]}}, "description": "Which facility"}
    tools = {"pay": "Pay a bill.", "reserve": {"description": "Reserve.", "input": {"properties": {"room": room}}}}
    async with open_index(configuration(tools, WORDS_ONLY)) as index:
        for text in ("sauna", "حمام البخار", "facilities"):
            assert (await first(index, text)).tool.id == "reserve"


@both_ways
async def test_a_date_does_not_draw_a_message_to_the_example_that_has_it(routing):
    tools = {
        "move": {"description": "Move a lesson.", "examples": ["Move it to next Monday morning at 10 am"]},
        "book": {"description": "Book a lesson.", "examples": ["Book me in"]},
    }
    async with open_index(configuration(tools, routing)) as index:
        assert (await first(index, "book next Monday morning at 10 am")).tool.id == "book"


@both_ways
@pytest.mark.parametrize("others", [0, 3, 120])
async def test_the_default_confidence_serves_catalogs_of_any_size(routing, others):
    things = "invoice order coupon shipment contract campaign report vehicle survey budget asset playlist"
    acts = "create update delete archive list export import approve copy rename"
    tools = {
        f"{act}_{thing}": f"{act} the {thing} of an email account"
        for act, thing in product(acts.split(), things.split())
    }
    tools = dict(list(tools.items())[:others]) | {"cancel": "Cancel an existing booking."}
    async with open_index(configuration(tools, routing)) as index:
        fitting = await first(index, "Cancel B-1042")
        assert fitting.tool.id == "cancel"
        assert fitting.confidence >= DEFAULTS.min_confidence
        for text in ("How tall do giraffes grow?", "Send a letter to my landlord", "", "👍"):
            assert (await first(index, text)).confidence < DEFAULTS.min_confidence


@both_ways
async def test_permissions_hide_tools_without_lending_their_confidence(routing):
    async with open_index(configuration(TRAVEL, routing)) as index:
        ranking = await index.search("weather forecast", permitted=frozenset({"find_train", "gone"}))
        nothing = await index.search("weather forecast", permitted=frozenset())
    (only,) = ranking.best(8)
    assert only.tool.id == "find_train"
    assert only.confidence < DEFAULTS.min_confidence
    assert ranking.best_lexical == 0
    assert nothing.best(8) == []


@both_ways
async def test_two_requests_get_both_tools_though_one_has_many_neighbours(routing):
    kinds = "draft paid overdue monthly yearly scanned foreign disputed archived recurring signed open"
    tools = {
        f"export_{kind}_invoices": f"Export {kind} customer invoices as a spreadsheet file." for kind in kinds.split()
    }
    text = "Export all the customer invoices as a spreadsheet file, and also will it rain?"
    async with open_index(configuration(tools | {"forecast": "Say whether rain is coming."}, routing)) as index:
        found = [candidate.tool.id for candidate in (await index.search(text)).best(4)]
    assert found[0].startswith("export")
    assert "forecast" in found
    assert len(found) == 4


@both_ways
@pytest.mark.parametrize(
    ("earlier", "tool"), [("Search for hotels in Lyon", "find_hotel"), ("Search for trains to Lyon", "find_train")]
)
@pytest.mark.parametrize(("reply", "text"), [("Here they are.", "and on Sunday?"), ("For how many?", "Three adults")])
async def test_a_fragment_goes_on_with_the_conversation(routing, earlier, tool, reply, text):
    async with open_index(configuration(TRAVEL, routing)) as index:
        best = await first(index, text, history=after(earlier, tool, reply))
    assert best.tool.id == tool
    assert best.confidence >= DEFAULTS.min_confidence


@both_ways
async def test_a_change_of_subject_beats_the_history(routing):
    history = after("Search for hotels in Lyon", "find_hotel", "I found three hotels. Anything else?") * 3
    async with open_index(configuration(TRAVEL, routing)) as index:
        assert (await first(index, "What's the weather in Lyon?", history=history)).tool.id == "weather"
        assert (await first(index, "Who wrote Hamlet?", history=history)).confidence < DEFAULTS.min_confidence


@both_ways
async def test_a_service_without_tools_is_found_by_its_description(routing):
    bare = {
        "slides": {"description": "Generate slide presentations."},
        "rooms": {"description": "Find what a meeting is about."},
    }
    async with open_index(configuration({}, routing, **bare)) as index:
        ranking = await index.search("make a slide presentation")
        assert (await index.search("and what about tomorrow?")).services(bare) == []
    assert ranking.services(bare) == ["slides"]
    assert ranking.services(["rooms"]) == ranking.best(8) == []


@both_ways
async def test_an_empty_catalog_has_no_candidates(routing):
    async with open_index({"version": 1, "routing": routing}) as index:
        assert (await index.search("hello and goodbye", history=after("hi", "gone"))).best(8) == []


async def test_the_request_after_a_long_paste_is_read():
    async with open_index(configuration(TRAVEL, WORDS_ONLY)) as index:
        assert (await first(index, "lorem ipsum " * 2500 + "weather forecast")).tool.id == "weather"


async def test_lookalikes_are_described_alike_or_share_an_example():
    tools = TRAVEL | {
        "hotels": "Searches a city for a hotel",
        "createUser": "Needs a login.",
        "deleteUser": "Needs a login.",
        "rain": {"description": "Rain radar.", "examples": ["Is it wet?"]},
        "damp": {"description": "Humidity.", "examples": ["is it wet"]},
    }
    async with open_index(configuration(tools, WORDS_ONLY)) as index:
        assert index.lookalikes() == [("find_hotel", "hotels"), ("rain", "damp")]
