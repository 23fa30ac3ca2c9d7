import pytest

from turnout.deciders.selection import pick
from turnout.records import Option

OPTIONS = [
    Option("B-11", "Haircut, Tuesday 10:00"),
    Option("B-12", "Massage, Tuesday 15:00"),
    Option("B-13", "استشارة، الخميس 09:00"),
]
CHOICES = {
    "B-11": ["1", "one", "the first one", "number one", "الأول", "the haircut one", "haircut please"],
    "B-12": ["2", "٢", "2.", "#2", "option 2", "the second one", "2nd", "الثاني", "رقم ٢", "b-١٢", "the 15:00 one"],
    "B-13": ["3", "the last one", "الأخير", "الثالثة لو سمحت", "الاستشارة", "حق الخميس", "استشارة، الخميس 09:00"],
    None: ["", "0", "4", "yes", "no", "Tuesday", "1 or 2", "not 2", "at 2", "how much is a massage?", "book 2 more"],
}


@pytest.mark.parametrize(("text", "chosen"), [(text, chosen) for chosen, texts in CHOICES.items() for text in texts])
def test_pick(text, chosen):
    option = pick(OPTIONS, text)
    assert (option and option.id) == chosen


def test_a_small_number_is_a_place_even_where_ids_are_numbers():
    options = [Option("2", "Lamp"), Option("70", "Desk")]
    assert [pick(options, text).label for text in ("2", "70", "1")] == ["Desk", "Desk", "Lamp"]
