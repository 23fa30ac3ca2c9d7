"""What one message states, for each kind of parameter."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.extraction import CLOSE, COUNT, DATE, TEXT, TIME, VISIT, make_tool, read
from turnout.catalog.validation import check_schema

TRIP = make_tool(
    "Search for trips.",
    {
        "origin": TEXT,
        "destination": TEXT,
        "departure_date": DATE,
        "return_date": {"anyOf": [DATE, {"type": "null"}], "default": None},
        "adults": {**COUNT, "maximum": 6, "default": 1},
        "children": COUNT,
        "max_price": {"type": ["number", "null"]},
        "cabin": {"$ref": "#/$defs/Cabin"},
        "refundable": {"type": "boolean"},
    },
    required=["origin", "destination", "departure_date"],
    **{"$defs": {"Cabin": {"enum": ["economy", "premium economy", "business"]}}},
)
TABLE = make_tool("Reserve a table.", {"guests": COUNT}, required=["guests"])
PICKUP = make_tool("Book a pickup.", {"bags": {**COUNT, "x-title": {"en": "bags", "ar": "الأكياس"}}, "floor": COUNT})
MAIL = make_tool(
    "Send an email.",
    {
        "to": {"type": "array", "items": {"type": "string", "format": "email"}, "maxItems": 2},
        "subject": TEXT,
        "body": TEXT,
        "link": TEXT,
        "phone": TEXT,
        "api_key": TEXT,
    },
)
EVENT = make_tool(
    "Create an event.",
    {
        "title": TEXT,
        "start": {"type": "string", "format": "date-time"},
        "end": {"type": "string", "format": "date-time"},
        "tags": {"type": "array", "items": TEXT},
        "venue": {"type": "object", "properties": {"city": TEXT, "zip": {**TEXT, "pattern": r"^\d{5}$"}}},
    },
)


@pytest.mark.parametrize(
    ("tool", "text", "expected"),
    [
        (VISIT, "an oil change tomorrow at 5pm", {"job": "oil_change", "date": "2027-01-12", "time": "17:00"}),
        (VISIT, "فحص ٢٥/٣/٢٠٢٧ الساعة ١٤:٣٠", {"job": "inspection", "date": "2027-03-25", "time": "14:30"}),
        (VISIT, "a check up", {"job": "inspection"}),
        (VISIT, "an inspcetion", {"job": "inspection"}),
        (VISIT, "the police came", {}),
        (VISIT, "موعد للتلميع باسم عبد الله لو سمحت", {"job": "polish", "name": "عبد الله"}),
        (VISIT, "اسمي علي", {"name": "علي"}),
        (VISIT, "باسم أحمد فحص", {"name": "أحمد", "job": "inspection"}),
        (VISIT, "a polish, my name is lina haddad", {"job": "polish", "name": "lina haddad"}),
        (VISIT, "a polish with Samir at Falcon Motors", {"job": "polish"}),
        (VISIT, "a polish for my son, in my name", {"job": "polish"}),
        (VISIT, "move it from 3pm to 5pm", {"time": "17:00"}),
        (CLOSE, "close t-١٠٤٢", {"ticket_id": "T-1042"}),
        (CLOSE, "close T\u200f-77.", {"ticket_id": "T-77"}),
        (CLOSE, "close t 1042", {"ticket_id": "T-1042"}),
        (CLOSE, "close ticket 1042", {"ticket_id": "T-1042"}),
        (CLOSE, "close AT-1042 from 3 days ago", {}),
        (TRIP, "to paris from london", {"origin": "london", "destination": "paris"}),
        (TRIP, "رحلة من القاهرة للرياض لشخصين", {"origin": "القاهرة", "destination": "الرياض", "adults": 2}),
        (TRIP, "back on March 9, leaving March 3", {"departure_date": "2027-03-03", "return_date": "2027-03-09"}),
        (TRIP, "one child and 2 adults, under $499.50", {"children": 1, "adults": 2, "max_price": 499.5}),
        (TRIP, "premium economy, refundable", {"cabin": "premium economy", "refundable": True}),
        (TABLE, "2 adults and 3 kids", {"guests": 5}),
        (TABLE, "6 guests, 2 of them kids", {"guests": 6}),
        (PICKUP, "عندي كيسين", {"bags": 2}),
        (TRIP, "not refundable", {"refundable": False}),
        (TRIP, "I need to travel, find me one", {}),
        (MAIL, "write to a@example.com and B@example.org.", {"to": ["a@example.com", "B@example.org"]}),
        (MAIL, 'subject "Lunch" saying see you at 5, Sam', {"subject": "Lunch", "body": "see you at 5, Sam"}),
        (MAIL, "share https://example.com/a?b=1.", {"link": "https://example.com/a?b=1"}),
        (MAIL, "جوالي ٠٥٠١٢٣٤٥٦٧", {"phone": "0501234567"}),
        (MAIL, 'the api key is "abc123"', {}),
        (EVENT, "tags red, green and blue", {"tags": ["red", "green", "blue"]}),
        (EVENT, "in Berlin, zip 10115", {"venue": {"city": "Berlin", "zip": "10115"}}),
        (
            EVENT,
            "called Standup, tomorrow from 1pm to 2pm",
            {"title": "Standup", "start": "2027-01-12T13:00:00+03:00", "end": "2027-01-12T14:00:00+03:00"},
        ),
    ],
)
def test_stated_values(tool, text, expected):
    found = read(tool, text)
    assert (found.arguments, found.unclear, found.stated) == (expected, [], set(expected))


@pytest.mark.parametrize(
    ("tool", "text", "name"),
    [
        (VISIT, "a polish or an inspection", "job"),
        (VISIT, "at 9", "time"),
        (VISIT, "on 04/05", "date"),
        (CLOSE, "close T-1 and T-2", "ticket_id"),
        (TRIP, "12 adults", "adults"),
        (EVENT, "starting on Friday", "start"),
        (MAIL, "a@example.com, b@example.com, c@example.com", "to"),
    ],
)
def test_what_is_ambiguous_or_not_allowed_is_unclear(tool, text, name):
    found = read(tool, text)
    assert (found.arguments, found.unclear) == ({}, [name])


def test_the_schema_chooses_how_a_value_is_written():
    tool = make_tool(
        "Plan.",
        {
            "day": {**TEXT, "description": "As DD/MM/YYYY"},
            "at": {**TEXT, "pattern": r"^\d\d:\d\d:\d\d$"},
            "stars": {"enum": ["1", "2", "3"]},
            "size": {"oneOf": [{"const": "s", "title": "Small"}, {"const": "l", "title": "Large"}]},
        },
    )
    expected = {"day": "12/01/2027", "at": "17:00:00", "stars": "3", "size": "l"}
    assert read(tool, "a large one with three stars, tomorrow at 5pm").arguments == expected


def test_a_description_may_list_values():
    tool = make_tool("Pay.", {"how": {**TEXT, "description": "The means (e.g., cash, bank transfer)"}})
    assert read(tool, "settle it by Bank Transfer").arguments == {"how": "Bank Transfer"}


def test_examples_teach_free_text():
    examples = {
        "add buy milk to my list": {"task": "buy milk"},
        "remind me to call the bank": {"task": "call the bank"},
        "put water the plants on my list": {"task": "water the plants"},
    }
    properties = {"task": TEXT, "due": DATE}
    taught = make_tool("Add a task.", properties, examples=examples)
    assert read(taught, "add walk the dog to my list").arguments == {"task": "walk the dog"}
    assert read(taught, "remind me to pay rent tomorrow").arguments == {"task": "pay rent", "due": "2027-01-12"}
    assert read(taught, 'add "the rent, again" to my list').arguments == {"task": "the rent, again"}
    assert read(taught, "add a task").arguments == {}
    assert read(make_tool("Add a task.", properties), "add walk the dog to my list").arguments == {}


def test_examples_teach_arabic_text_in_the_persons_spelling():
    examples = {f"ذكرني أن {task}": {"task": task} for task in ("أشتري الحليب", "أتصل بالبنك", "أسقي الزرع")}
    tool = make_tool("Add a task.", {"task": TEXT}, examples=examples)
    assert read(tool, "ذكرني أن أدفع الإيجار").arguments == {"task": "أدفع الإيجار"}


def test_an_example_teaches_a_synonym():
    examples = {"order a huge pizza": {"size": "L"}, "order a tiny pizza": {"size": "S"}}
    tool = make_tool("Order a pizza.", {"size": {"enum": ["S", "L"]}}, examples=examples)
    assert read(tool, "make mine huge").arguments == {"size": "L"}


def test_a_runaway_pattern_gives_up():
    tool = make_tool("Look up.", {"code": {**TEXT, "pattern": r"^(\d|\d\d)+(\d|\d\d)+X$"}})
    assert read(tool, "code " + "1" * 2500).arguments == {}


def test_recursive_and_broken_references_leave_other_parameters_usable():
    node = {"type": "object", "properties": {"parent": {"$ref": "#/$defs/Node"}}}
    properties = {"node": {"$ref": "#/$defs/Node"}, "loop": {"$ref": "#/$defs/Loop"}, "lost": {"$ref": "#/no"}}
    definitions = {"Node": node, "Loop": {"$ref": "#/$defs/Loop"}}
    tool = make_tool("Plan.", {**properties, "time": TIME, "any": True}, **{"$defs": definitions})
    assert read(tool, 'at 5pm, loop "x", lost "y"').arguments == {"time": "17:00"}


PIECES = """from to at no not or and , . " ' ? : - 6 12 0 1e9 ٥ T-1 tomorrow Friday pm adults name is Dana من ل باسم
a@example.com tags zip saying subject polish refundable \u200f ـ ﷺ ½ ² 👍"""


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.sampled_from([VISIT, CLOSE, TRIP, MAIL, EVENT]),
    st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=12),
    st.sampled_from([" ", ""]),
    st.booleans(),
)
def test_no_text_gives_a_value_that_fails_the_schema(tool, pieces, joint, asking):
    found = read(tool, joint.join(pieces), asked=list(tool.input["properties"]) if asking else [])
    assert check_schema(tool, found.arguments)[1] == []
    assert "api_key" not in found.arguments
    assert found.arguments.keys().isdisjoint(found.unclear)


def test_a_long_message_is_read_at_its_ends():
    found = read(VISIT, "a polish " + "word " * 3000 + "on Friday " + "word " * 3000 + "at 5pm")
    assert found.arguments == {"job": "polish", "time": "17:00"}


def test_long_free_text_is_never_cut():
    text = "word " * 3000 + "end"
    found = read(MAIL, f"saying {text}")
    assert (found.arguments, found.unclear) == ({}, ["body"])
    assert read(MAIL, text, asked=["body"]).arguments == {"body": text}


@pytest.mark.parametrize("label", ["e-bike", "ebike", "e bike"])
@pytest.mark.parametrize("written", ["e-bike", "ebike", "e bike"])
def test_a_label_matches_with_or_without_its_hyphen(label, written):
    tool = make_tool("Rent.", {"kind": {"enum": ["city", "electric"], "x-labels": {"electric": {"en": [label]}}}})
    assert read(tool, f"i need an {written} for saturday").arguments == {"kind": "electric"}
