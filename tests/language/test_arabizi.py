from datetime import datetime

import pytest

from tests.support.extraction import NOW, VISIT, read
from turnout.language import cues
from turnout.language.arabizi import Spellings, in_arabic, is_arabizi, sounds_like
from turnout.language.detect import detect_language
from turnout.language.moments import find_moments
from turnout.language.numbers import find_numbers


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("3ayez alghi el order", "عايز الغي the order"),
        ("baddi maw3ed yom el-khamis", "بدي موعد يوم الخميس"),
        ("fen talabi B-1042?", "فين طلبي B-1042?"),
        ("esmi hala, mail: 3ali@example.com", "اسمي hala, mail: 3ali@example.com"),
        ("see you bukra, we are the men in the hall", "see you بكره, we are the men in the hall"),
    ],
)
def test_arabizi_words_are_read_and_the_rest_is_left(text, reading):
    assert in_arabic(text) == reading


@pytest.mark.parametrize(
    "text",
    [
        "the 3rd at 5pm for 2days",
        "mp3 b2b web3 s3 7up",
        "flight to El Paso via LA",
        "code A7B3X9, id 3fa85f64",
        "72inch",
    ],
)
def test_english_is_no_arabizi(text):
    assert not is_arabizi(text)


def test_a_catalog_lends_its_words():
    known = Spellings(["كم سعر تنظيف الأسنان", "جدد اشتراك النادي", "Track a parcel"])
    assert in_arabic("3ayez tandeef asnan", known) == "عايز تنظيف اسنان"
    assert in_arabic("abgha ajadid eshteraki", known) == "ابغي اجدد اشتراكي"
    assert in_arabic("track a parcel", known) == "track a parcel"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("bokra el sa3a 5", "01-12 17:00"),
        ("ba3d bukra 3al 4 w nos", "01-13 16:30"),
        ("yom el 5amees elsa3a 10 el sob7", "01-14 10:00"),
        ("el gom3a 8 bel leil", "01-15 20:00"),
        ("el 7ad el gay sa3a khamsa ella rob3", "01-17 16:45"),
        ("elyom 7 el masa", "01-11 19:00"),
        ("ba3d sa3ten", "01-11 12:00"),
        ("yom el talat 2 el dohr", "01-12 14:00"),
        ("nhar el arb3a se3a 3", "01-13 15:00"),
        ("el sabt 3ala 6 pm", "01-16 18:00"),
        ("ba3d yomen el sa3a sab3a el maghreb", "01-13 19:00"),
        ("3ayza a7gez youm 20 fabrayer 11 saba7an", "02-20 11:00"),
    ],
)
def test_dates_and_times(text, expected):
    day, hour = (moment.value for moment in find_moments(text, NOW))
    assert f"{datetime.combine(day, hour):%m-%d %H:%M}" == expected


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3ayez 2 7aga sa23a", [2]),
        ("khamsa w 3eshreen geneh", [25]),
        ("7awel meya w khamseen", [150]),
        ("baddi tlete", [3]),
        ("3andi 3 3eyal", [3]),
    ],
)
def test_digits_that_are_letters_are_no_numbers(text, values):
    assert [number.value for number in find_numbers(text)] == values


@pytest.mark.parametrize(
    ("text", "language"),
    [("3ayez alghi el order", "ar"), ("tamam", None), ("yalla book it for me", "en"), ("wein talabi", "ar")],
)
def test_the_language(text, language):
    assert detect_language(text) == language


def test_cues_are_read():
    assert cues.is_question("emta el maw3ed")
    assert cues.corrects("la2 khaliha 6")
    assert cues.after_giving_up("khalas balash") == ""


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["3ayez fa7s bokra, esmi Karim Adel"], {"job": "inspection", "date": "2027-01-12", "name": "Karim Adel"}),
        (["baddi taghyeer zeit besm rana"], {"job": "oil_change", "name": "rana"}),
        (["mesh bokra, el khamis"], {"date": "2027-01-14"}),
        (["talmee3 el sa3a 5", "la2 6"], {"job": "polish", "time": "18:00"}),
    ],
)
def test_values_are_extracted(texts, expected):
    assert read(VISIT, *texts).arguments == expected


def test_a_label_by_its_sound_alone_counts_only_as_an_answer():
    assert read(VISIT, "fahs", asked=["job"]).arguments == {"job": "inspection"}
    assert read(VISIT, "fahs").arguments == {}


@pytest.mark.parametrize(
    ("latin", "written", "alike"),
    [
        ("huda", "هدى", True),
        ("kahraba", "الكهرباء", True),
        ("netflix", "نتفلكس", True),
        ("Mohammed", "محمد", True),
        ("omar", "عمر", True),
        ("mahmoud", "محمد", False),
        ("salma", "سلمان", False),
        ("hani", "هدى", False),
    ],
)
def test_sounds_across_scripts(latin, written, alike):
    assert sounds_like(latin, written) == sounds_like(written, latin) == alike
