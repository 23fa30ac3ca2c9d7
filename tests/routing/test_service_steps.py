import random

import pytest

from tests.support.routing import FixedClassifier, office, shop
from turnout.errors import ConfigError
from turnout.routing.route import PastTurn
from turnout.routing.router import Router

RULES = [
    {"match": r"\bticket \d+", "unless": "closed", "services": ["help_desk"]},
    {"match": r"\bتذكره \d+\b", "services": ["help_desk"]},
    {"match": r"\bقاعة \w+", "services": ["decks"]},
]
USED = [{"role": "assistant", "text": "Done.", "services": ["wiki", "help_desk"]}]
STAFF = {"people": ["required by payroll"], "calendar": ["required by people"]}

STEPS = {
    "a chip": ("go", {"chips": ["IT"]}, [], {"help_desk": ["chip"]}),
    "an invalid chip": ("go", {"chips": ["nowhere"]}, ["wiki"], {"wiki": ["classifier"]}),
    "a mention": ("@slides go", {}, [], {"decks": ["mention"]}),
    "every reason is kept": ("@it ticket 7", {"chips": ["it"]}, [], {"help_desk": ["chip", "mention", "rule 0"]}),
    "a rule, in any case": ("TICKET 12", {}, [], {"help_desk": ["rule 0"]}),
    "a rule's unless": ("ticket 12 is Closed", {}, [], {"wiki": ["fallback"]}),
    "a rule on Arabic spelled another way": ("تَذكرة ١٢", {}, [], {"help_desk": ["rule 1"]}),
    "a rule reaches an opt-in service": ("قاعة النخيل", {}, [], {"decks": ["rule 2"]}),
    "an Arabic word's boundary": ("فقاعة كبيرة", {}, [], {"wiki": ["fallback"]}),
    "the classifier": ("go", {}, ["help_desk"], {"help_desk": ["classifier"]}),
    "opt-in and unknown choices": ("go", {}, ["decks", "nowhere"], {"wiki": ["fallback"]}),
    "only stateful services follow a new subject": (
        "قاعة النخيل",
        {"history": USED},
        [],
        {"decks": ["rule 2"], "wiki": ["stateful"]},
    ),
    "a vague follow-up": ("try again", {"history": USED}, [], {"wiki": ["stateful"], "help_desk": ["follow-up"]}),
    "a vague follow-up with a chip": (
        "try again",
        {"history": USED, "chips": ["decks"]},
        [],
        {"decks": ["chip"], "wiki": ["stateful"], "help_desk": ["follow-up"]},
    ),
    "a finding that repeats the chip is nothing new": (
        "try again",
        {"history": [PastTurn("assistant", "", services=("help_desk",))], "chips": ["wiki"]},
        ["wiki"],
        {"wiki": ["chip", "classifier"], "help_desk": ["follow-up"]},
    ),
    "a fork inherits": ("try again", {"parent_services": ["decks", "gone"]}, [], {"decks": ["follow-up"]}),
    "a fork's own calls end that": (
        "try again",
        {"parent_services": ["decks"], "history": USED},
        [],
        {"wiki": ["stateful"], "help_desk": ["follow-up"]},
    ),
    "requires, through a cycle": ("@payroll go", {}, [], {"payroll": ["mention"], **STAFF}),
}


@pytest.mark.parametrize(("text", "given", "classified", "services"), STEPS.values(), ids=STEPS)
async def test_each_step_adds_its_services(text, given, classified, services):
    async with Router.open(office(rules=RULES, fallback="wiki"), classifier=FixedClassifier(*classified)) as router:
        assert (await router.route(text, **given)).services == services
        assert await router.route_services(text, **given) == list(services)


@pytest.mark.parametrize(
    ("given", "services", "denied"),
    [
        ({"chips": ["it"], "permitted": ["wiki"]}, [], {"help_desk": ["chip"]}),
        ({"chips": ["payroll"], "permitted": ["payroll"]}, ["payroll"], STAFF),
        ({"history": USED, "permitted": ["help_desk"]}, ["help_desk"], {"wiki": ["stateful"]}),
        ({"permitted": []}, [], {"wiki": ["fallback"]}),
    ],
    ids=["a chip", "a dependency", "an earlier service", "the fallback"],
)
async def test_permissions_come_last(given, services, denied):
    async with Router.open(office(fallback="wiki")) as router:
        route = await router.route("try again", **given)
    assert (list(route.services), route.denied) == (services, denied)
    assert set(route.named) <= set(services)


async def test_an_always_on_service_does_not_replace_the_fallback():
    config = office(fallback="wiki")
    config["services"]["help_desk"]["always_on"] = True
    async with Router.open(config) as router:
        assert (await router.route("hmm")).services == {"wiki": ["fallback"], "help_desk": ["always on"]}
        assert await router.route_services("hmm", permitted=["wiki"]) == ["wiki"]


@pytest.mark.parametrize(("name", "services"), [("wiki", ["wiki"]), ("decks", [])])
async def test_a_lone_service_is_active_unless_it_is_opt_in(name, services):
    config = office()
    config["services"] = {name: config["services"][name]}
    async with Router.open(config) as router:
        assert await router.route_services("hmm") == services
        assert await router.route_services("hmm", permitted=[]) == []


@pytest.mark.parametrize(
    ("text", "services"), [("printer faults again", ["help_desk"]), ("slide presentations", []), ("hmm", [])]
)
async def test_the_local_classifier_reads_descriptions(text, services):
    async with Router.open(office()) as router:
        assert await router.route_services(text) == services


async def test_a_vague_follow_up_carries_the_services_of_called_tools():
    history = [
        {"role": "user", "text": "How many lamps are left?", "tool": "count_stock"},
        *[{"role": "user", "text": "Where is order K-4?", "tool": "track_order"}] * 5,
        {"role": "assistant", "text": "Order K-4 has left. Anything else?"},
    ]
    async with Router.open(shop()) as router:
        assert set(await router.route_services("try again", history=history)) == {"stock", "orders"}


async def test_a_failed_classifier_adds_the_fallback_and_the_local_answer():
    class Broken:
        async def classify(self, text, services, history):
            raise RuntimeError("key sk-123 was refused")

    earlier = [{"role": "assistant", "text": "", "services": ["decks"]}]
    async with Router.open(office(fallback="wiki"), classifier=Broken()) as router:
        placed = await router.route("printer faults", history=earlier)
        vague = await router.route("try again", history=earlier)
    assert placed.services == {"help_desk": ["classifier"], "wiki": ["fallback"]}
    assert vague.services == {"wiki": ["fallback"], "decks": ["follow-up"]}
    assert vague.notes == ["the classifier failed: RuntimeError"]


async def test_a_runaway_rule_is_skipped_and_the_next_still_runs():
    rules = [{"match": "^(a|aa)+$", "services": ["wiki"]}, {"match": "!", "services": ["help_desk"]}]
    async with Router.open(office(rules=rules)) as router:
        route = await router.route("a" * 200 + "!")
    assert list(route.services) == ["help_desk"]
    assert route.notes == ["routing.rules.0 ran out of time and was skipped"]


@pytest.mark.parametrize(("expression", "problem"), [("(open", "not a valid regular"), ("\bword", "single quotes")])
async def test_a_bad_expression_is_refused_by_its_path(expression, problem):
    with pytest.raises(ConfigError, match=rf"routing\.rules\.0\.unless: .*{problem}"):
        async with Router.open(office(rules=[{"match": "a", "unless": expression, "services": ["wiki"]}])):
            pass


async def test_whatever_is_asked_the_route_stays_within_the_permissions():
    config = shop(rules=[{"match": "profit", "services": ["ledger", "exports"]}], fallback="ledger", candidates=3)
    config["services"]["orders"] |= {"requires": ["ledger"], "stateful": True}
    config["services"]["stock"]["always_on"] = True
    homes = {tool: name for name, service in config["services"].items() for tool in service["tools"]}
    names = [*config["services"], *homes, "nowhere"]
    words = ["profit", "order K-1", "lamps", "export", "طلبي", "again", *(f"@{name}" for name in names)]
    rng = random.Random(4)

    def some(items):
        return rng.sample(items, rng.randint(0, 4))

    class Anything:
        async def classify(self, text, services, history):
            return some(names) if rng.random() < 0.9 else None

        async def retrieve(self, text, permitted, limit):
            return dict.fromkeys(some(names), 1.0)

    reached = set()
    async with Router.open(config, classifier=Anything(), retriever=Anything()) as router:
        for _ in range(500):
            permitted = some(names)
            tools = {tool for tool, home in homes.items() if tool in permitted or home in permitted}
            route = await router.route(
                " ".join(some(words)),
                chips=some(names),
                history=[PastTurn("user", "profit", rng.choice(names), tuple(some(names)))],
                parent_services=some(names),
                pending=some(names),
                permitted=permitted,
            )
            offered = [candidate.tool.id for candidate in route.candidates]
            assert set(route.services) <= {homes[tool] for tool in tools}
            assert set(offered) <= {tool for tool in tools if homes[tool] in route.services}
            assert len(offered) == len(set(offered)) <= 3
            reached.update(offered)
    assert reached == set(homes)
