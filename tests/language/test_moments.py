from datetime import UTC, date, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnout.language.moments import find_moments
from turnout.language.negation import is_negated
from turnout.language.symbols import MEANINGS

RIYADH = ZoneInfo("Asia/Riyadh")
NOW = datetime(2027, 3, 17, 14, 30, tzinfo=RIYADH)


def read_cases():
    now = expecting = None
    for line in Path(__file__).with_name("moments.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@ "):
            now = datetime.fromisoformat(line[2:])
        elif line.startswith("expecting "):
            expecting = {"date": "date", "time": "time"}.get(line.split()[1])
        elif line and not line.startswith("#"):
            text, *expected = (field.strip() for field in line.split("|"))
            yield pytest.param(text, now, expecting, expected, id=text)


def stated(text, now, expecting=None):
    values = {"date": "", "time": ""}
    for moment in find_moments(text, now, expecting=expecting):
        if not is_negated(text, moment.start, moment.end):
            shape = "%Y-%m-%d" if moment.kind == "date" else "%H:%M"
            values[moment.kind] = "?" if moment.value is None else moment.value.strftime(shape)
    return list(values.values())


@pytest.mark.parametrize(("text", "now", "expecting", "expected"), list(read_cases()))
def test_cases(text, now, expecting, expected):
    assert stated(text, now, expecting) == expected


@pytest.mark.parametrize("digits", ["0123456789", "٠١٢٣٤٥٦٧٨٩", "۰۱۲۳۴۵۶۷۸۹"])
@pytest.mark.parametrize("slash", ["/", "\u200f/\u200e"])
def test_all_digits_are_digits(digits, slash):
    text = "احجز حلاقة 25/3/2027 الساعة 14:30".translate(str.maketrans("0123456789", digits)).replace("/", slash)
    assert stated(text, NOW) == ["2027-03-25", "14:30"]


def test_relative_dates_follow_the_zone_of_now():
    after_midnight = datetime(2027, 1, 31, 22, 30, tzinfo=UTC).astimezone(RIYADH)
    assert stated("today at 4pm", after_midnight) == ["2027-02-01", "16:00"]
    before_midnight = datetime(2027, 1, 31, 23, 50, tzinfo=RIYADH)
    assert stated("Friday", before_midnight) == ["2027-02-05", ""]
    assert stated("tomorrow", before_midnight) == ["2027-02-01", ""]


def test_an_hour_is_an_hour_when_the_clocks_change():
    assert stated("in 2 hours", datetime(2027, 3, 28, 0, 30, tzinfo=ZoneInfo("Europe/London")))[1] == "03:30"


def test_spans_index_the_raw_text():
    text = "اِحْجِزْ بكـــرةً السَّاعَةَ ٥ ونص please"
    assert [text[found.start : found.end] for found in find_moments(text, NOW)] == ["بكـــرةً", "السَّاعَةَ ٥ ونص"]


def test_an_open_moment_lists_its_readings():
    day, hour = find_moments("04/05 at 8", NOW)
    assert (day.value, day.readings) == (None, (date(2027, 4, 5), date(2027, 5, 4)))
    assert (hour.value, hour.readings) == (None, (time(8), time(20)))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("from April 15th to April 22nd 2023", "2023-04-15", "2023-04-22"),
        ("from April 15 to 22, 2023", "2023-04-15", "2023-04-22"),
        ("between April 15 and April 22 2023", "2023-04-15", "2023-04-22"),
        ("April 1-April 30 2023", "2023-04-01", "2023-04-30"),
        ("28 December to 3 January 2030", "2029-12-28", "2030-01-03"),
    ],
)
def test_a_range_is_two_dates_that_share_a_year(text, first, last):
    assert [str(moment.value) for moment in find_moments(text, NOW)] == [first, last]


def test_a_long_message_is_read_to_its_end():
    assert len(find_moments("tomorrow at 5pm. " * 1900, NOW)) == 3800


PIECES = [words.split(",")[0] for words in MEANINGS.values()] + [
    *["0", "5", "12", "31", "99", "0th", "3rd", "999", "9999", "1448", "2027", "1.5", "5:30", "99:99", "0/0", "4/5"],
    *["9999-12-31", "0001-01-01", "1499/13/40", "five", "الخامسة", "ساعة", "يوم", "شهر", ","],
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from([None, "date", "time"]))
def test_any_mix_of_words_gives_well_formed_moments(pieces, expecting):
    text = " ".join(pieces)
    moments = find_moments(text, NOW, expecting=expecting)
    assert [moment.start for moment in moments] == sorted(moment.start for moment in moments)
    for moment in moments:
        assert 0 <= moment.start < moment.end <= len(text)
        assert moment.value is None or moment.readings == (moment.value,)
        assert all(isinstance(each, date if moment.kind == "date" else time) for each in moment.readings)
