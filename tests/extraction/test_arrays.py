"""Lists of values, and lists of objects."""

import pytest

from tests.support.extraction import COUNT, DATE, TEXT, make_tool, read


def array_of(properties):
    return {"type": "array", "items": {"properties": properties, "required": list(properties)[:2]}}


DRINK = {"enum": ["latte", "tea"], "x-labels": {"latte": {"ar": ["لاتيه"]}, "tea": {"ar": ["شاي"]}}}
CAFE = make_tool(
    "Order drinks.",
    {"items": array_of({"drink": DRINK, "quantity": COUNT, "size": {"enum": ["small", "large"]}}), "table": COUNT},
)
GROCER = make_tool("Order groceries.", {"items": array_of({"name": TEXT, "quantity": COUNT}), "date": DATE})
PIZZA = make_tool(
    "Order a pizza.",
    {"toppings": {"type": "array", "items": {"enum": ["ham", "onion"]}}, "seats": {"type": "array", "items": COUNT}},
)


def lines(found):
    return [" ".join(str(item[name]) for name in sorted(item)) for item in found.arguments.get("items", ())]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["two lattes and a tea"], ["latte 2", "tea 1"]),
        (["اثنين لاتيه وشاي"], ["latte 2", "tea 1"]),
        (["2 latte w wa7ed shay"], ["latte 2", "tea 1"]),
        (["latte x2, one small tea for table 4"], ["latte 2", "tea 1 small"]),
        (["a large latte and a small latte"], ["latte 1 large", "latte 1 small"]),
        (["a latte, no tea"], ["latte 1"]),
        (["a latte, no sorry, two teas"], ["tea 2"]),
        (["two lattes", "and a tea"], ["latte 2", "tea 1"]),
        (["two lattes and a tea", "make it three lattes"], ["latte 3", "tea 1"]),
        (["two lattes and a tea", "the lattes large"], ["latte 2 large", "tea 1"]),
        (["two lattes and a tea", "no tea"], ["latte 2"]),
        (["what do you have?"], []),
    ],
)
def test_an_element_for_each_thing_that_is_named(texts, expected):
    assert lines(read(CAFE, *texts)) == expected


def test_elements_named_in_free_text():
    found = read(GROCER, "order 2 apples, a loaf of bread and three cans of tuna tomorrow")
    assert (lines(found), found.arguments["date"]) == (["apples 2", "loaf of bread 1", "cans of tuna 3"], "2027-01-12")
    assert lines(read(GROCER, "I'd like to place an order")) == []


def test_a_count_that_is_in_doubt_is_asked_for():
    found = read(CAFE, "2-3 lattes")
    assert (found.arguments, found.unclear) == ({}, ["items"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ham and onion", {"toppings": ["ham", "onion"]}),
        ("ham but no onion", {"toppings": ["ham"]}),
        ("seats 4,5,6", {"seats": [4, 5, 6]}),
        ("seats 4-6", {}),
    ],
)
def test_plain_lists(text, expected):
    assert read(PIZZA, text).arguments == expected
