import pytest

from turnout.replies.plain import describe
from turnout.replies.templates import MAX_CHARS, render

ORDER = {"id": 7, "paid": False, "left": 0, "tags": ["a", "b"], "lines": [{"sku": "X", "n": 2}, {"sku": "Y", "n": 1}]}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("Order {id} for {shop}", "Order 7 for north"),
        ("{arguments.id} became {result.id}", "old became 7"),
        ("{lines.1.sku}", "Y"),
        ("{tags}", "a, b"),
        ("{#lines}{n} of {sku} in {id}; {/lines}", "2 of X in 7; 1 of Y in 7;"),
        ("{#tags}<{.}>{/tags}", "<a><b>"),
        ("{#paid}paid{/paid}{^paid}due{/paid}", "due"),
        ("{#left}{left} left{/left}", "0 left"),
        ("{#lines}{#note}{note}{/note}{^note}-{/note}{/lines}", "--"),
        ("{{id}} is {id}", "{id} is 7"),
    ],
)
def test_a_template_reads_the_result_and_then_the_arguments(template, expected):
    assert render(template, ORDER, "en", arguments={"shop": "north", "id": "old"}) == expected


@pytest.mark.parametrize(
    "template",
    ["{nope}", "{lines.9.sku}", "{#lines}{sku}", "{#lines}{/tags}", "{/lines}", "{id.__class__}", "{#paid}x{/paid}"],
)
def test_a_template_that_does_not_fit_gives_nothing(template):
    assert render(template, ORDER, "en") is None


@pytest.mark.parametrize("result", [[{"id": 1}], {"items": [{"id": 1}]}, "Two loans are overdue"])
def test_a_result_of_another_shape_is_never_called_empty(result):
    assert render("{#loans}{id}{/loans}{^loans}You have none.{/loans}", result, "en") is None


def test_data_is_never_expanded():
    assert render("Hi {name}", {"name": "{secret} %s \\1", "secret": "x"}, "en") == "Hi {secret} %s \\1"


def test_the_wording_and_the_labels_follow_the_language():
    fields = {"size": {"enum": ["s"], "x-labels": {"s": {"en": ["small", "tiny"], "ar": ["صغير"]}}}}
    template = {"en": "Sizes: {size}", "ar": "المقاسات: {size}"}
    assert render(template, {"size": ["s", "m"]}, "ar", fields=fields) == "المقاسات: صغير، m"
    assert render(template, {"size": "s"}, "en", fields=fields) == "Sizes: small"


def test_long_results_are_cut_and_say_so():
    rows = [{"n": number} for number in range(10_000)]
    assert render("{#result}{n} {/result}", rows, "en").endswith("29 … and 9970 more")
    assert len(render("{text}{text}", {"text": "x" * 100_000}, "en")) == MAX_CHARS
    assert describe(rows, "en", {}).splitlines()[-2:] == ["- N: 19", "… and 9980 more"]


def test_a_plain_rendering_has_no_json():
    assert describe(ORDER, "en", {}).splitlines() == [
        "ID: 7",
        "Paid: no",
        "Left: 0",
        "Tags: a, b",
        "Lines:",
        "- Sku: X, n: 2",
        "- Sku: Y, n: 1",
    ]


def test_deep_nesting_is_cut():
    nested = "core"
    for _ in range(5000):
        nested = {"in": [nested]}
    assert len(describe(nested, "en", {})) < 100
