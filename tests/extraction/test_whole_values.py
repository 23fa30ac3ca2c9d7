"""A value is taken whole or asked for, never in part."""

import random

import pytest

from tests.support.extraction import COUNT, DATE, NOW, TEXT, TIME, VISIT, make_tool, read
from turnout.language import cues
from turnout.records import Message

ASKED = None
NAME = {**TEXT, "description": "The customer's name"}
PAY = make_tool(
    "Send money.",
    {"amount": {"type": "number"}, "recipient": TEXT},
    required=["amount", "recipient"],
    examples={
        "send 50 riyals to Omar": {"amount": 50, "recipient": "Omar"},
        "حول 100 ريال لسارة": {"amount": 100, "recipient": "سارة"},
        "pay Lina 20": {"amount": 20, "recipient": "Lina"},
    },
)
ROOM = make_tool("Book a room.", {"minutes": COUNT, "date": DATE, "time": TIME, "people": COUNT}, required=["minutes"])
COURT = make_tool("Book a court.", {"start_time": TIME, "end_time": TIME})
STAY = make_tool("Book a stay.", {"check_in": DATE, "check_out": DATE})
CALL = make_tool("Call back.", {"phone": TEXT, "time": TIME, "email": TEXT, "name": NAME}, required=["phone", "name"])
SHIP = make_tool("Deliver an order.", {"address": TEXT, "order_id": TEXT, "date": DATE}, required=["address"])
TABLE = make_tool(
    "Book a table.",
    {"name": TEXT, "guests": COUNT},
    required=["name"],
    examples={
        "a table for 2 under the name Omar": {"name": "Omar", "guests": 2},
        "book for Sara": {"name": "Sara"},
        "طاولة باسم خالد": {"name": "خالد"},
        "my name is Lina": {"name": "Lina"},
    },
)

# What people write, and what it means.
AMOUNTS = {
    **{"خمسة وعشرين ريال": 25, "two thousand and fifty": 2050, "١،٢٥٠": 1250, "١٢,٥": 12.5, "$.50": 0.5, "2k": 2000},
    **{"20 dollars and 50 cents": 20.5, "1.250,50 euros": 1250.5, "1'250": 1250, "1,25,000": 125_000, "SAR500": 500},
    **{"two and a half thousand": 2500, "half a million": 500_000, "twenty point five": 20.5, "2 thousand 500": 2500},
    **{"ألف ونص": 1500, "٣ آلاف و٥٠٠": 3500, "عشرين ريال ونص": 20.5, "٢٠ ريال و٥٠ هللة": 20.5, "خمستلاف": 5000},
    **{"khamsa w 3eshreen rial": 25, "meya w khamseen geneh": 150, "one hundred fortyfive": 145, "50 cents": 0.5},
    **{"3\u202f250": 3250, "12 000": 12_000, "two dozen": 24},
    **dict.fromkeys(["3 250", "two fifty", "50-60", "1.5m", "1.250 euros", "10%", "a couple hundred", "2 x 50"], ASKED),
}
MINUTES = {
    **{"2 hours": 120, "1 hour 30 minutes": 90, "an hour and a half": 90, "half an hour": 30, "1.5h": 90, "1h30": 90},
    **{"two and a half hours": 150, "45 min": 45, "ساعتين": 120, "ساعة ونص": 90, "نص ساعة": 30, "ساعتين وربع": 135},
    **{"sa3a w nos": 90, "2-3 hours": ASKED, "a few hours": ASKED},
}
PHONES = {
    "\u202a+1\u00a0(202)\u00a0555\u20110143\u202c": "+1 (202) 555-0143",
    "٠٥٥ ٥٠١ ٠١٩٩": "055 501 0199",
    "966555010199+": "+966555010199",
    **{same: same for same in ("0555010199", "+966 55 501 0199", "202.555.0143", "+44 (0)20 7946 0958 ext 12")},
    "0555010199 0555010188": ASKED,
}
EMAILS = {
    **{same: same for same in ("o'neil@example.com", "dana.k+shop@mail.example.co.uk", "dana@exämple.com")},
    **{"dana.k @ example.com": "dana.k@example.com", "dana at example dot com": "dana@example.com"},
    **{"dana@example,com": ASKED, "dana dot k@example.com": ASKED},
}
NAMES = "Jan van der Berg|Abdul Rahman al-Farsi|Sara de la Cruz|Mary-Jane O'Neil|Mona El Sayed|عبد الله بن خالد"
NAMES += "|محمد بن عبد الله آل سعود|أبو بكر|maria del carmen"
ADDRESSES = "12 Main Street, Apt 4B, Springfield|flat 3, 221b baker street, london NW1 6XE|10 May Street"
ADDRESSES += "|14 Rue de la Paix 75002 Paris|PO Box 123, Doha|شارع الملك فهد، حي العليا، مبنى ١٢، الرياض"
ADDRESSES += "|٢٦ شارع ٢٦ يوليو الزمالك|villa 7 al wasl road dubai"
KINDS = [
    (PAY, "amount", AMOUNTS, ["send {}", "حول {}", "pay Omar {}", "I need to send {} to Omar", "7awel {}"]),
    (ROOM, "minutes", MINUTES, ["a room for {}", "غرفة لمدة {}", "tomorrow at 5pm for {}", "4 people, for {}"]),
    (CALL, "phone", PHONES, ["call me on {}", "رقمي {}", "{} 5 pm", "it's {}, my name is Dana", "ra2mi {}"]),
    (CALL, "email", EMAILS, ["my email is {}", "ايميلي {}", "write to {}"]),
    (CALL, "name", {name: name for name in NAMES.split("|")}, ["my name is {}", "اسمي {}", "under the name {} at 5pm"]),
    (TABLE, "name", {name: name for name in NAMES.split("|")}, ["under the name {}", "طاولة باسم {}", "book for {}"]),
    (
        SHIP,
        "address",
        {a: a for a in ADDRESSES.split("|")},
        ["deliver to {}", "العنوان {}", "order 1046 to {} tomorrow"],
    ),
]


@pytest.mark.parametrize(
    ("tool", "name", "text", "value"),
    [
        (tool, name, frames[0].format(text), value)
        for tool, name, values, frames in KINDS
        for text, value in values.items()
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_value_is_read_whole_or_asked_for(tool, name, text, value):
    found = read(tool, text)
    assert (found.arguments.get(name), name in found.unclear) == (value, value is ASKED)


def spelled_out(number):
    """In English words, written apart from the packs."""
    small = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    small = [*small.split(), "seventeen", "eighteen", "nineteen"]
    for size, word in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            return f"{spelled_out(number // size)} {word}" + (
                f" and {spelled_out(number % size)}" if number % size else ""
            )
    if number < len(small):
        return small[number]
    tens = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"][number // 10 - 2]
    return f"{tens} {small[number % 10]}" if number % 10 else tens


def invented(chance):
    """Values that no list above has."""
    whole, cents = (
        chance.choice([chance.randrange(1, 1000), chance.randrange(1000, 900_000)]),
        chance.randrange(10, 100),
    )
    grouped = f"{whole:,}".replace(",", chance.choice([",", " ", "\u00a0", "،", "٬", "'", ""]))
    hours, minutes = chance.randrange(1, 9), chance.randrange(5, 60, 5)
    groups = [f"{chance.randrange(10**size):0{size}}" for size in chance.choice([(1, 3, 4), (2, 2, 2, 2), (8,)])]
    phone = chance.choice(["05", "+9665", "+966 5"]) + chance.choice(" -").join(groups)
    return {
        "amount": {
            grouped: whole,
            spelled_out(whole): whole,
            f"{grouped}.{cents}": round(whole + cents / 100, 2),
            f"{spelled_out(whole)} dollars and {cents} cents": round(whole + cents / 100, 2),
        },
        "minutes": {
            f"{hours} hours and {minutes} minutes": hours * 60 + minutes,
            f"{hours} ساعات و{minutes} دقيقة": hours * 60 + minutes,
            f"{spelled_out(hours)} hours {spelled_out(minutes)} mins": hours * 60 + minutes,
        },
        "phone": {phone: phone},
    }


@pytest.mark.parametrize("seed", range(4))
def test_no_value_is_a_fragment_of_what_the_person_wrote(seed):
    chance, taken, rounds = random.Random(seed), 0, 150
    for _ in range(rounds):
        tool, name, values, frames = chance.choice(KINDS)
        written, value = chance.choice(list(chance.choice([values, invented(chance).get(name, values)]).items()))
        if name in ("amount", "minutes", "phone") and chance.random() < 0.3 and not written.startswith("khamsa"):
            written = written if "3a" in written else written.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
        answering = chance.random() < 0.3
        text = written if answering else chance.choice(frames).format(written)
        text = (
            chance.choice(["", "hi, ", "مرحبا، ", "\u200f"]) + text + chance.choice(["", ".", " please", "، شكرا", "!"])
        )
        found = read(tool, text, asked=[name] if answering else []).arguments.get(name)
        assert found in (value, ASKED), text
        taken += found is not ASKED
    assert taken > rounds / 2  # Asking for everything would pass too.


@pytest.mark.parametrize("text", ["حول خمسة وعشرين ريال", "send two thousand and fifty", "an hour and a half", "١،٢٥٠"])
def test_a_message_is_not_split_inside_a_value(text):
    assert cues.possible_requests(text) == cues.clauses(text) == [text]


@pytest.mark.parametrize(
    ("tool", "texts", "ends"),
    [
        (
            COURT,
            "from 2 to 4pm|2-4pm|between 2 and 4 pm|14:00-16:00|بين ٢ و ٤|من ٢ ل ٤|2pm for two hours",
            "14:00 16:00",
        ),
        (COURT, "from 9 to 5|9am-5", "09:00 17:00"),
        (COURT, "from 6 to 11am", "06:00 11:00"),
        (STAY, "3-7 March|March 3-7|from 3 to 7 March|من ٣ الى ٧ مارس|March 3 for 4 nights", "2027-03-03 2027-03-07"),
        (STAY, "from Friday to Tuesday|fri-tue|من الجمعة للثلاثاء", "2027-01-15 2027-01-19"),
    ],
)
def test_a_range_gives_both_its_ends(tool, texts, ends):
    for text in texts.split("|"):
        assert list(read(tool, text).arguments.values()) == ends.split(), text


def test_an_end_is_never_before_its_start():
    assert read(STAY, "from 28 March to 2 March").unclear == ["check_out"]
    found = read(STAY, "the 17th", known={"check_in": "2027-07-14"}, asked=["check_out"])
    assert found.arguments["check_out"] == "2027-07-17"


def test_a_range_with_no_parameter_for_its_end():
    assert read(ROOM, "from 2 to 4pm").arguments == {"time": "14:00", "minutes": 120}
    assert read(VISIT, "from 2 to 4pm").arguments == {"time": "14:00"}
    assert read(VISIT, "any time between 2 and 4pm").unclear == ["time"]


@pytest.mark.parametrize(
    ("name", "schema", "text", "value"),
    [
        ("nights", COUNT, "two weeks", 14),
        ("nights", COUNT, "a month", ASKED),
        ("weeks", COUNT, "اسبوعين", 2),
        ("duration", {"type": "number", "description": "In hours"}, "90 minutes", 1.5),
        ("duration", {**COUNT, "minimum": 15}, "2 hours", 120),
        ("duration", COUNT, "1 hour 30 minutes", ASKED),
        ("amount_cents", COUNT, "$20.50", 2050),
        ("amount", {**TEXT, "pattern": r"^\d+(\.\d+)?$"}, "two thousand and fifty", "2050"),
    ],
)
def test_the_schema_gives_the_unit(name, schema, text, value):
    found = read(make_tool("Do it.", {name: schema}, required=[name]), text)
    assert (found.arguments.get(name), name in found.unclear) == (value, value is ASKED)


@pytest.mark.parametrize(
    ("tool", "text", "expected"),
    [
        (CALL, "0555010199 5 pm", {"phone": "0555010199", "time": "17:00"}),
        (CALL, "Tariq is my name", {"name": "Tariq"}),
        (PAY, "حول 50 لعبد الرحمن بن سعيد", {"amount": 50, "recipient": "عبد الرحمن بن سعيد"}),
        (SHIP, "this is the 3rd time I'm writing", {}),
        (SHIP, "12 Oak Road, Apt 4B, order 1046", {"address": "12 Oak Road, Apt 4B", "order_id": "1046"}),
        (ROOM, "for 4 tomorrow 8pm", {"people": 4, "date": "2027-01-12", "time": "20:00"}),
    ],
)
def test_a_value_takes_in_nothing_else(tool, text, expected):
    assert read(tool, text).arguments == expected


@pytest.mark.parametrize("text", ["حول ١،٢٥٠ لعمر", "حول ١٢٥٠ ريال لعمر"])
def test_a_receiver_follows_the_amount_with_no_example_to_show_it(text):
    tool = make_tool("Send money.", {"amount": COUNT, "recipient": TEXT}, required=["amount", "recipient"])
    assert read(tool, text).arguments == {"amount": 1250, "recipient": "عمر"}


def test_a_phone_number_is_written_as_the_schema_wants():
    tool = make_tool("Call.", {"phone": {**TEXT, "pattern": r"^\+\d+$"}})
    assert read(tool, "0044 (0)20 7946 0958").arguments == {"phone": "+442079460958"}


def test_a_correction_keeps_the_half_of_the_day():
    assert read(VISIT, "no make it 6:30", known={"time": "06:00"}).arguments == {"time": "06:30"}


def test_a_timestamp_is_completed_by_a_second_message():
    tool = make_tool("Meet.", {"at": {"type": "string", "format": "date-time"}})
    found = read(tool, "10am", asked=["at"], asked_about=[Message("thursday", NOW)])
    assert found.arguments == {"at": "2027-01-14T10:00:00+03:00"}


def test_a_reason_and_a_search_text():
    reject = make_tool("Reject a claim.", {"reason": TEXT}, required=["reason"])
    assert read(reject, "decline the lunch because it is late, and dear").arguments == {
        "reason": "it is late, and dear"
    }
    search = make_tool("Search.", {"q": TEXT})
    assert read(search, "do you have wireless headphones?").arguments == {"q": "wireless headphones"}


@pytest.mark.parametrize(
    ("text", "value"),
    [("turn off roaming", False), ("switch it on", True), ("شغلولي التجوال", True), ("don't turn it off", ASKED)],
)
def test_a_switch_with_no_words_of_its_own(text, value):
    assert read(make_tool("Set roaming.", {"enabled": {"type": "boolean"}}), text).arguments.get("enabled") is value


@pytest.mark.parametrize("text", ["King Fahd road exit 5", "Olaya Plaza gate 3", "outside Carrefour parking level 2"])
def test_an_answer_to_a_question_about_free_text_is_taken_whole(text):
    tool = make_tool("Send a tow truck.", {"location": TEXT}, required=["location"])
    assert read(tool, f"{text} please", asked=["location"]).arguments == {"location": text}


def test_beside_a_city_a_street_is_one_part_of_the_address():
    tool = make_tool(
        "Deliver.", {"address": {"properties": dict.fromkeys(("city", "area", "street", "building"), TEXT)}}
    )
    found = read(tool, "Sharjah, Al Nahda, Ittihad Street, building 7, flat 302").arguments["address"]
    assert (found["street"], found["building"]) == ("Ittihad Street", "7")
