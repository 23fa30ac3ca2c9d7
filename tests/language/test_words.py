import pytest

from turnout.language.dialects import standardize
from turnout.language.words import skeleton, spell_out, stems, words


@pytest.mark.parametrize(
    "forms",
    [
        "cancel cancels cancelled cancelling cancellation",
        "reserve reserved reservation reservations",
        "policy policies",
        "create creating creation",
        "حجز الحجز بالحجز والحجز للحجز حجزي الحَجْزِ",
        "بطاقة البطاقة بطاقتي بطاقات",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(stems(forms))) == 1


def test_short_words_and_codes_keep_their_letters():
    assert stems("bus red وقت ألم v2s") == ["bus", "red", "وقت", "الم", "v2s"]


@pytest.mark.parametrize("forms", ["سعر الأسعار", "موعدي مواعيد", "تفتحون فاتحين", "ألغي إلغاء", "احجزلي حجوزات"])
def test_broken_plurals_and_verb_forms_share_a_skeleton(forms):
    one, other = map(skeleton, words(forms))
    assert one == other != ""


def test_an_identifier_is_spelled_out():
    assert spell_out("orders.getHTTPStatus_by-id") == "orders get HTTP Status by id"


def test_dialect_words_are_replaced_and_the_rest_stays_as_typed():
    assert standardize("وين أَبغى أروح إلى الفرع؟ pls U-Haul") == "أين أريد أروح إلى الفرع؟ please U-Haul"
