import pytest

from turnout.language.numbers import find_numbers


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2 adults and ٣ kids", [2, 3]),
        ("1,250.50 or ١٢٫٥", [1250.5, 12.5]),
        ("1,2,3", [1, 2, 3]),
        ("-4 degrees, 3-5 days", [-4, 3, 5]),
        ("twenty-five", [25]),
        ("two hundred and five", [205]),
        ("three thousand four hundred twenty one", [3421]),
        ("a hundred", [100]),
        ("1.5 million", [1_500_000]),
        ("two and three", [2, 3]),
        ("five thirty", [5, 30]),
        ("خمسة وعشرين", [25]),
        ("ثلاثة عشر", [13]),
        ("مية وخمسين", [150]),
        ("ثلاثة آلاف وخمسمئة وواحد وعشرين", [3521]),
        ("بخمسين ريال لثلاثة", [50, 3]),
        ("اتناشر", [12]),
        ("B-1042 A4 17:00 25/3/2027", []),
        ("the one on الاثنين", []),
        ("9" * 5000, []),
    ],
    ids=lambda case: str(case)[:40],
)
def test_values(text, values):
    assert [number.value for number in find_numbers(text)] == values


def test_ordinals_and_their_spans():
    text = "the 3rd, twenty-first, الخَامِس والعشرين, 7"
    assert [(text[each.start : each.end], each.value, each.ordinal) for each in find_numbers(text)] == [
        ("3rd", 3, True),
        ("twenty-first", 21, True),
        ("الخَامِس والعشرين", 25, True),
        ("7", 7, False),
    ]
