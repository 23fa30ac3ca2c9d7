import pytest

from tests.support.routing import office
from turnout.errors import ConfigError
from turnout.routing.router import Router


@pytest.fixture
async def router():
    config = office()
    config["services"]["salon"] = {"aliases": ["صالون", "salon.app"]}
    config["services"]["fleetOps"] = {}
    async with Router.open(config) as router:
        yield router


@pytest.mark.parametrize(
    ("handles", "services"),
    [
        (["help_desk"], ["help_desk"]),
        (["HELP-DESK", "It", " service  desk "], ["help_desk"]),
        (["fleet-ops"], ["fleetOps"]),
        (["@wiki", "nowhere", "", "دَعْم"], ["wiki", "help_desk"]),
        ("wiki", ["wiki"]),
    ],
)
def test_handles_resolve_in_any_spelling(router, handles, services):
    assert router.resolve_handles(handles) == services


@pytest.mark.parametrize(
    ("text", "services", "stripped"),
    [
        ("@salon prices", ["salon"], "prices"),
        ("(@salon) prices", ["salon"], "() prices"),
        ("@salon، كم السعر؟", ["salon"], "، كم السعر؟"),
        ("@صالون كم السعر؟", ["salon"], "كم السعر؟"),
        ("اسأل @صَالُون و@دعم اليوم", ["salon", "help_desk"], "اسأل و اليوم"),
        ("@دعم فني الطابعة", ["help_desk"], "الطابعة"),
        ("@salon.app prices", ["salon"], "prices"),
        ("make it with @Slides.App.", ["decks"], "make it with."),
        ("ask @service desk today", ["help_desk"], "ask today"),
        ("ask @wiki @it @wiki now", ["wiki", "help_desk"], "ask now"),
        ("ask @wiki @it", ["wiki", "help_desk"], "ask"),
        ("ask @nobody and @wiki, please", ["wiki"], "ask @nobody and, please"),
        ("list:  @wiki\n    @it one\n\n\ttwo  words ", ["wiki", "help_desk"], "list:\n    one\n\n\ttwo  words "),
        ("https://example.com/a @wiki", ["wiki"], "https://example.com/a"),
        ("@wiki", ["wiki"], ""),
    ],
)
def test_mentions_are_found_and_their_gaps_closed(router, text, services, stripped):
    assert router.mentioned_services(text) == services
    assert router.strip_mentions(text) == stripped


@pytest.mark.parametrize(
    "text",
    [
        "Write to desk@salon.example",
        "write to desk@salon",
        "راسل مكتب@صالون",
        "see https://example.com/@salon/offers",
        "see example.com/@salon",
        "see www.example.com?by=@salon.app",
        "@salons",
        "@صالونات",
        "@salon-offers",
        "@salon.application",
        "@salon@social.example",
        "@ salon",
        "@service\ndesk",
        "@" * 32_000,
    ],
    ids=lambda text: text[:40],
)
def test_addresses_links_and_longer_words_are_not_mentions(router, text):
    assert router.mentioned_services(text) == []
    assert router.strip_mentions(text) == text


def test_a_prefix_completes_to_permitted_handles_only(router):
    def completions(prefix, permitted=None):
        return [(found.handle, found.service) for found in router.complete(prefix, permitted)]

    assert completions("@S") == [("salon", "salon"), ("Service Desk", "help_desk"), ("slides", "decks")]
    assert completions("s", ["decks", "wiki"]) == [("slides", "decks")]
    assert completions("@", ["wiki"]) == [("wiki", "wiki")]
    assert completions("دع") == [("دعم", "help_desk")]


@pytest.mark.parametrize("alias", ["IT", "help-desk"])
async def test_two_services_cannot_share_a_handle(alias):
    config = office()
    config["services"]["decks"]["aliases"] = [alias]
    with pytest.raises(ConfigError, match=rf"services\.decks.*'{alias}'.*'help_desk'"):
        async with Router.open(config):
            pass
