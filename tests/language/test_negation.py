import pytest

from turnout.language.negation import is_correction, is_negated, without_negated


def marked(text):
    """The text without its brackets, and the span that they held."""
    return text.replace("[", "").replace("]", ""), text.index("["), text.index("]") - 1


@pytest.mark.parametrize(
    "text",
    [
        *["not [tomorrow]", "a massage, not a [haircut]", "I can't make it on [Friday]", "instead of [5pm]"],
        *["[Friday] doesn't work", "مو [بكرة]", "مش يوم [الخميس]", "ما أبغى [مساج]", "[بكرة] ما يناسبني، السبت"],
    ],
)
def test_refused_values(text):
    assert is_negated(*marked(text))


@pytest.mark.parametrize(
    "text",
    ["not tomorrow but [Friday]", "no, [6]", "why not [Friday]", "if not, [Friday]", "لا [بكرة]", "مو بكرة، [السبت]"],
)
def test_values_that_stand(text):
    assert not is_negated(*marked(text))


@pytest.mark.parametrize(
    ("text", "corrects"),
    [
        ("Tuesday, no sorry, [Friday]", True),
        ("actually make it at [6]", True),
        ("الثلاثاء، لا قصدي يوم [السبت]", True),
        ("Tuesday and [Friday]", False),
        ("sorry to bother you, book [Friday]", False),
    ],
)
def test_corrections(text, corrects):
    assert is_correction(*marked(text)[:2]) is corrects


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("don't cancel B-1, just show my bookings", "just show my bookings"),
        ("I don't want to book but what does it cost?", "but what does it cost?"),
        ("a massage, not a haircut, on Friday", "a massage, on Friday"),
        ("I'm not booking yet. When do you open?", "When do you open?"),
        ("لا تلغي الحجز بس أجله", "بس أجله"),
        ("ما تلغيش، عايز أغير الميعاد", "عايز أغير الميعاد"),
        ("please don't cancel", ""),
    ],
)
def test_refused_clauses_are_dropped(text, kept):
    assert without_negated(text) == kept


@pytest.mark.parametrize(
    "text",
    [
        *["my card is not working", "I'm not getting the code", "don't forget to book", "I don't know my number"],
        *["ما تكلفة المساج؟", "لا تعمل البطاقة", "مش هقدر آجي"],
    ],
)
def test_a_complaint_is_no_refusal(text):
    assert without_negated(text) == text
